import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { findAnalysis, present } from "../../wasm/src/analyses/registry.ts";
import type { Envelope } from "../../wasm/src/analysis.ts";
import { type Setting, settingsOf } from "../../wasm/src/output/settings.ts";
import type { Figure, Presentation, Selection } from "../../wasm/src/presentation.ts";
import { announce, define } from "../elements.ts";
import { basics } from "../styles.ts";
import type { Results } from "../workspace/results.ts";
import { choiceTemplate } from "./choices.ts";
import "./figure.ts";
import "./follow-up.ts";
import "./tables.ts";
import { verdictStyles, verdictTemplate } from "./verdict.ts";
import { inPageTerms } from "./wording.ts";

/** Keys of the selection that mark something, and can be let go of. */
const marks = ["sample", "feature"];

/** One analysis's result: the answer first, then its charts, tables and methods. */
export class ResultView extends LitElement {
  static override properties = {
    ...Object.fromEntries(["result", "selection", "results", "figures"].map((name) => [name, { attribute: false }])),
    minor: { type: Boolean },
  };
  static override styles = [
    basics,
    verdictStyles,
    css`
      :host { display: flex; flex-direction: column; gap: 1.2em; }
      .story { display: grid; gap: 1.2em 3.5em; }
      .story > * { display: grid; gap: 0.7em; align-content: start; min-width: 0; }
      .aside { font-size: 0.87em; color: var(--muted); }
      .aside h3 { color: var(--ink); font-size: 1em; }
      .aside ul { padding-left: 1.1em; }
      .bar { gap: 0.4em 1.6em; padding: 0.5em 0; background: var(--paper); }
      .figures { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1em; grid-auto-flow: dense; }
      .wide { grid-column: 1 / -1; }
      @container (min-width: 760px) {
        .story { grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); }
        .figures { grid-template-columns: repeat(2, minmax(0, 1fr)); }
        .bar { position: sticky; top: 0; z-index: 2; }
      }
      .methods p { max-width: 55em; margin-top: 0.5em; }
      .methods summary { color: var(--accent); }
    `,
  ];
  declare result: Envelope;
  declare selection: Selection;
  /** Runs the follow-up, on the table that gave the result. */
  declare results: Results | undefined;
  /** The ids of the only charts and tables to show. */
  declare figures: string | undefined;
  /** It is the follow-up of another result. */
  declare minor: boolean;
  #presentation!: Presentation;
  #settings: Setting[] = [];
  #awaitsDetail = false;

  override willUpdate(changed: PropertyValues): void {
    if (!changed.has("result") && !changed.has("selection")) return;
    this.#presentation = present(this.result, this.selection);
    if (changed.has("result")) this.#settings = settingsOf(this.result);
  }

  override updated(changed: PropertyValues): void {
    // The detail of a feature that has just been picked is what the reader is waiting for.
    const before = changed.get("selection") as Selection | undefined;
    const { feature } = this.selection;
    this.#awaitsDetail = before
      ? before.feature !== feature && this.#presentation.followUp?.options.feature === feature
      : false;
  }

  #detailShown({ target }: Event): void {
    if (this.#awaitsDetail) (target as Element).scrollIntoView();
    this.#awaitsDetail = false;
  }

  #select = (change: Selection): void => announce(this, "holdfast-select", change);

  #aside(): TemplateResult {
    const { command, notes } = this.result;
    const { limits } = this.#presentation;
    const settings = (notable: boolean): string =>
      this.#settings.flatMap(({ text, isNotable }) => (isNotable === notable ? text : [])).join(" · ");
    const others = settings(false)
      ? html`<details><summary>Other settings</summary>${settings(false)}</details>`
      : nothing;
    const noteItems = notes.map((note) => html`<li>${inPageTerms(note, command)}</li>`);
    return html`<div class="aside">
      ${limits ? html`<div><h3>What this does not show</h3><p>${limits}</p></div>` : nothing}
      ${this.minor || this.#settings.length === 0 ? nothing : html`<div class="settings"><h3>Settings</h3>${settings(true)}${others}</div>`}
      ${this.minor || notes.length === 0 ? nothing : html`<div><h3>Notes</h3><ul>${noteItems}</ul></div>`}
    </div>`;
  }

  #story(): TemplateResult {
    const paragraphs = this.#presentation.paragraphs.map(
      (text) => html`<p>${inPageTerms(text, this.result.command)}</p>`,
    );
    return html`<div class="story"><div>${paragraphs}</div>${this.#aside()}</div>`;
  }

  #bar(): unknown {
    const { choices } = this.#presentation;
    const marked = marks.filter((key) => !this.minor && this.selection[key] !== undefined);
    if (choices.length + marked.length === 0) return nothing;
    const release = (
      key: string,
    ): TemplateResult => html`<button class="plain" aria-label="Clear ${key} ${this.selection[key]}"
      @click=${() => this.#select({ [key]: undefined })}>${choices.some((choice) => choice.key === key) ? "Clear" : `${this.selection[key]} ×`}</button>`;
    return html`<div class="bar row">${choices.map((choice) => choiceTemplate(choice, this.result.command, this.#select))}
      <slot name="choices"></slot>${marked.map(release)}</div>`;
  }

  #figures(figures: Figure[]): unknown {
    const { command } = this.result;
    const halves = figures.filter(({ wide }) => !wide);
    const unpaired = halves.length % 2 === 1 ? halves.at(-1) : undefined;
    const card = (
      figure: Figure,
    ): TemplateResult => html`<holdfast-figure class=${figure.wide || figure === unpaired ? "wide" : ""}
      data-id=${figure.id} .figure=${figure} .command=${command} .selection=${this.selection}></holdfast-figure>`;
    return figures.length > 0
      ? html`<div class="figures">${repeat(figures, ({ id }) => command + id, card)}</div>`
      : nothing;
  }

  #followUp(): unknown {
    const { followUp } = this.#presentation;
    if (!followUp || this.figures !== undefined) return nothing;
    return html`<holdfast-follow-up .request=${followUp} .results=${this.results} .selection=${this.selection}
      @shown=${this.#detailShown}></holdfast-follow-up>`;
  }

  override render(): TemplateResult {
    const { command } = this.result;
    const { figures, tables, methods } = this.#presentation;
    const isWanted = ({ id }: { id: string }): boolean => this.figures?.split(/[\s,]+/).includes(id) ?? true;
    const filled = tables.filter((table) => table.rows.length > 0 && isWanted(table));
    return html`
      ${verdictTemplate(findAnalysis(command).question, this.#presentation)}
      ${this.#story()} ${this.#bar()} ${this.#figures(figures.filter(isWanted))} ${this.#followUp()}
      ${filled.length > 0 ? html`<holdfast-tables .tables=${filled} .command=${command} .selection=${this.selection}></holdfast-tables>` : nothing}
      ${methods && !this.minor ? html`<details class="methods"><summary>Methods, for a paper</summary><p>${methods}</p></details>` : nothing}`;
  }
}

define("holdfast-result", ResultView);
