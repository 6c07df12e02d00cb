import { html, nothing, type TemplateResult } from "lit";
import type { Choice, Selection } from "../../wasm/src/presentation.ts";
import { fieldsFor } from "./wording.ts";

const mostButtons = 12;
const mostInMenu = 1000;

/** Buttons for a few short values, a menu for more, and a box to type in for thousands. */
export function choiceTemplate(
  { key, label, values, selected }: Choice,
  command: string,
  select: (change: Selection) => void,
): TemplateResult {
  const names = fieldsFor(command).find((field) => field.key === key)?.choices ?? [];
  const nameOf = (value: string | number) => names.find((name) => name.value === value)?.label ?? value;
  if (values.length <= mostButtons && values.join("").length <= 70) {
    const button = (value: string | number): TemplateResult =>
      html`<button aria-pressed=${value === selected} @click=${() => select({ [key]: value })}>${nameOf(value)}</button>`;
    return html`<div class="row" role="group" aria-label=${label}><span class="quiet">${label}</span>
      <div class="segments">${values.map(button)}</div></div>`;
  }
  const chosen = ({ target }: Event): void => {
    const { value } = target as HTMLInputElement;
    const match = values.find((candidate) => String(candidate) === value);
    if (match !== undefined || value === "") select({ [key]: match });
  };
  const option = (value: string | number): TemplateResult =>
    html`<option value=${value} .selected=${value === selected}>${nameOf(value)}</option>`;
  const control =
    values.length <= mostInMenu
      ? html`<select @change=${chosen}>${selected === undefined ? html`<option value="" selected>None</option>` : nothing}${values.map(option)}</select>`
      : html`<input type="text" autocomplete="off" placeholder="Type a name" .value=${String(selected ?? "")} @change=${chosen} />`;
  return html`<label class="row"><span class="quiet">${label}</span>${control}</label>`;
}
