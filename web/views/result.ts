import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { findAnalysis } from "../../wasm/src/analyses/registry.ts";
import { type Setting, settingsOf } from "../../wasm/src/output/settings.ts";
import type { Selection } from "../../wasm/src/presentation.ts";
import { announce, define } from "../elements.ts";
import { basics } from "../styles.ts";
import type { Results } from "../workspace/results.ts";
import { choiceTemplate } from "./choices.ts";
import "./figure.ts";
import "./follow-up.ts";
import type { Shown, ShownFigure } from "./shown.ts";
import "./tables.ts";
import { verdictStyles, verdictTemplate } from "./verdict.ts";
import { inPageTerms } from "./wording.ts";

/** Keys of the selection that mark something, and can be let go of. */
const marks = ["sample", "feature"];

/** One analysis's result: the answer first, then its charts, tables and methods. */
export class ResultView extends LitElement {
  static override properties = {
    ...Object.fromEntries(["shown", "selection", "results", "figures"].map((name) => [name, { attribute: false }])),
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
  declare shown: Shown;
  /** It may be a moment ahead of `shown`. */
  declare selection: Selection;
  /** Runs the follow-up, on the table that gave the result. */
  declare results: Results | undefined;
  /** The ids of the only charts and tables to show. */
  declare figures: string | undefined;
  /** It is the follow-up of another result. */
  declare minor: boolean;
  #settings: Setting[] = [];
  #awaitsDetail = false;

  override willUpdate(changed: PropertyValues): void {
    const before = changed.get("shown") as Shown | undefined;
    const { result, selection, followUp } = this.shown;
    if (changed.has("shown") && result !== before?.result) this.#settings = settingsOf(result);
    // The detail of a feature that has just been picked is what the reader is waiting for.
    const { feature } = selection;
    if (before) this.#awaitsDetail = before.selection.feature !== feature && followUp?.options.feature === feature;
  }

  #detailShown({ target }: Event): void {
    if (this.#awaitsDetail) (target as Element).scrollIntoView();
    this.#awaitsDetail = false;
  }

  #select = (change: Selection): void => announce(this, "holdfast-select", change);

  #aside(): TemplateResult {
    const { command, notes } = this.shown.result;
    const { limits } = this.shown;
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
    const paragraphs = this.shown.paragraphs.map(
      (text) => html`<p>${inPageTerms(text, this.shown.result.command)}</p>`,
    );
    return html`<div class="story">${paragraphs.length > 0 ? html`<div>${paragraphs}</div>` : nothing}${this.#aside()}</div>`;
  }

  #bar(): unknown {
    const { choices } = this.shown;
    const marked = marks.filter((key) => !this.minor && this.selection[key] !== undefined);
    if (choices.length + marked.length === 0) return nothing;
    const release = (
      key: string,
    ): TemplateResult => html`<button class="plain" aria-label="Clear ${key} ${this.selection[key]}"
      @click=${() => this.#select({ [key]: undefined })}>${choices.some((choice) => choice.key === key) ? "Clear" : `${this.selection[key]} ×`}</button>`;
    return html`<div class="bar row">${choices.map((choice) => choiceTemplate(choice, this.shown.result.command, this.#select))}
      <slot name="choices"></slot>${marked.map(release)}</div>`;
  }

  #figures(figures: ShownFigure[]): unknown {
    const { command } = this.shown.result;
    const halves = figures.filter(({ wide }) => !wide);
    const unpaired = halves.length % 2 === 1 ? halves.at(-1) : undefined;
    const card = (
      figure: ShownFigure,
    ): TemplateResult => html`<holdfast-figure class=${figure.wide || figure === unpaired ? "wide" : ""}
      data-id=${figure.id} .figure=${figure} .command=${command} .selection=${this.selection}></holdfast-figure>`;
    return figures.length > 0
      ? html`<div class="figures">${repeat(figures, ({ id }) => command + id, card)}</div>`
      : nothing;
  }

  #followUp(): unknown {
    const { followUp } = this.shown;
    if (!followUp || this.figures !== undefined) return nothing;
    return html`<holdfast-follow-up .request=${followUp} .results=${this.results} .selection=${this.selection}
      @shown=${this.#detailShown}></holdfast-follow-up>`;
  }

  override render(): TemplateResult {
    const { command } = this.shown.result;
    const { figures, tables, methods } = this.shown;
    const isWanted = ({ id }: { id: string }): boolean => this.figures?.split(/[\s,]+/).includes(id) ?? true;
    const filled = tables.filter((table) => table.rowCount > 0 && isWanted(table));
    return html`
      ${verdictTemplate(findAnalysis(command).question, this.shown)}
      ${this.#story()} ${this.#bar()} ${this.#figures(figures.filter(isWanted))} ${this.#followUp()}
      ${filled.length > 0 ? html`<holdfast-tables .tables=${filled} .command=${command} .selection=${this.selection}></holdfast-tables>` : nothing}
      ${methods && !this.minor ? html`<details class="methods"><summary>Methods, for a paper</summary><p>${methods}</p></details>` : nothing}`;
  }
}

define("holdfast-result", ResultView);
