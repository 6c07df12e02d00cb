import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { type Field, valueFromText } from "../../wasm/src/options.ts";
import { settingText } from "../../wasm/src/output/settings.ts";
import { define, tell } from "../elements.ts";
import { basics } from "../styles.ts";
import type { Options } from "./opening.ts";

type Choices = Field["choices"];

/** A control for each field. Tells `option` with the one option that changed; undefined restores its default. */
export class OptionsForm extends LitElement {
  static override properties = {
    fields: { attribute: false },
    values: { attribute: false },
    columns: { attribute: false },
  };
  static override styles = [
    basics,
    css`
      :host { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 15em), 1fr)); gap: 1.1em 1.6em; }
      .field { display: grid; align-content: start; gap: 0.25em; min-width: 0; margin: 0; padding: 0; border: 0; }
      .title { padding: 0; font-size: 0.9em; font-weight: 600; }
      .quiet { font-size: 0.8em; line-height: 1.4; }
      select, input[type="text"] { width: 100%; }
      .ticks { display: flex; flex-wrap: wrap; gap: 0.2em 1em; max-height: 12em; padding: 4px; overflow-y: auto; }
      .ticks label, .flag { display: flex; align-items: center; gap: 0.4em; }
      input[type="checkbox"] { flex: none; width: 1.1em; height: 1.1em; margin: 0; }
    `,
  ];
  declare fields: Field[];
  declare values: Options;
  /** The names of the metadata's columns. */
  declare columns: string[];

  #set({ key, fallback }: Field, value: unknown): void {
    tell(this, "option", { [key]: JSON.stringify(value) === JSON.stringify(fallback) ? undefined : value });
  }

  #typed(field: Field): (event: Event) => void {
    return ({ target }) => {
      const { value } = target as HTMLInputElement;
      if (value === "") this.#set(field, undefined);
      else this.#set(field, field.role === "column" ? value : valueFromText(field, value));
    };
  }

  #select(field: Field, choices: Choices, value: unknown): TemplateResult {
    const unset = field.fallback === undefined ? [{ value: "", label: field.role ? "Not set" : "Automatic" }] : [];
    return html`<select id=${field.key} aria-describedby="${field.key}-help" @change=${this.#typed(field)}>
      ${[...unset, ...choices].map(
        (choice) =>
          html`<option value=${choice.value} .selected=${live(choice.value === String(value ?? ""))}>${choice.label}</option>`,
      )}
    </select>`;
  }

  #text(field: Field): TemplateResult {
    const { key, fallback, choices, numbers, isList } = field;
    const hint = fallback === undefined ? "" : [fallback].flat().join(", ");
    const isNumber = numbers && !isList && choices.length === 0;
    return html`<input id=${key} type="text" inputmode=${isNumber ? "decimal" : "text"} autocomplete="off" spellcheck="false"
        list=${choices.length > 0 ? `${key}-choices` : nothing} aria-describedby="${key}-help" placeholder=${hint}
        .value=${[this.values[key] ?? []].flat().join(", ")} @change=${this.#typed(field)} />
      <datalist id="${key}-choices">${choices.map(({ value, label }) => html`<option value=${value}>${label}</option>`)}</datalist>`;
  }

  #file(field: Field, file: unknown): TemplateResult {
    const chosen = ({ target }: Event): void => this.#set(field, (target as HTMLInputElement).files?.[0]);
    if (!(file instanceof File))
      return html`<input id=${field.key} type="file" aria-describedby="${field.key}-help" @change=${chosen} />`;
    return html`<div class="row">${file.name}
      <button class="plain" aria-label="Remove ${file.name}" @click=${() => this.#set(field, undefined)}>Remove</button></div>`;
  }

  #ticks(field: Field, offered: Choices, value: unknown): TemplateResult {
    const ticked = [value ?? []].flat().map(String);
    const others = ticked.filter((name) => !offered.some((choice) => choice.value === name));
    const toggle = (name: string): void => {
      const next = ticked.includes(name) ? ticked.filter((other) => other !== name) : [...ticked, name];
      this.#set(field, next.length === 0 && field.fallback === undefined ? undefined : next);
    };
    const tick = ({ value: name, label }: Choices[number]): TemplateResult =>
      html`<label><input type="checkbox" name=${field.key} value=${name} .checked=${live(ticked.includes(name))}
        @change=${() => toggle(name)} />${label}</label>`;
    const all = [...offered, ...others.map((name) => ({ value: name, label: settingText(field, name) }))];
    if (all.length === 0) return html`<p>Add metadata to choose columns.</p>`;
    const add = ({ target }: Event): void => {
      const box = target as HTMLInputElement;
      if (box.value.trim() && !ticked.includes(box.value.trim())) toggle(box.value.trim());
      box.value = "";
    };
    const other = html`<input type="text" autocomplete="off" placeholder="Type another" aria-label="Add to ${field.title}" @change=${add} />`;
    return html`<div class="ticks">${all.map(tick)}</div>${field.role ? other : nothing}`;
  }

  #field(field: Field): TemplateResult {
    const { key, title, role, isList, numbers } = field;
    const value = this.values[key] ?? field.fallback;
    const help = html`<p class="quiet" id="${key}-help">${field.description}</p>`;
    const choices = role ? this.columns.map((name) => ({ value: name, label: name })) : field.choices;
    const isChoice = Boolean(role) || (choices.length > 0 && !numbers);
    if (field.isFlag) {
      return html`<div class="field"><label class="title flag"><input id=${key} type="checkbox" aria-describedby="${key}-help"
        .checked=${live(Boolean(value))} @change=${() => this.#set(field, !value)} />${title}</label>${help}</div>`;
    }
    if (isChoice && isList) {
      return html`<fieldset class="field" aria-describedby="${key}-help"><legend class="title">${title}</legend>
        ${this.#ticks(field, choices, value)}${help}</fieldset>`;
    }
    const control =
      role === "file" ? this.#file(field, value) : isChoice ? this.#select(field, choices, value) : this.#text(field);
    return html`<div class="field"><label class="title" for=${key}>${title}</label>${control}${help}</div>`;
  }

  override render(): unknown {
    return repeat(
      this.fields,
      ({ key }) => key,
      (field) => this.#field(field),
    );
  }
}

define("holdfast-options", OptionsForm);
