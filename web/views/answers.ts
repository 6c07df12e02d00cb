import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { findAnalysis } from "../../wasm/src/analyses/registry.ts";
import type { Envelope } from "../../wasm/src/analysis.ts";
import type { Selection } from "../../wasm/src/presentation.ts";
import { define } from "../elements.ts";
import { Newest } from "../newest.ts";
import { basics } from "../styles.ts";
import type { Results } from "../workspace/results.ts";
import "./result.ts";
import { type Shown, type ShownPart, shownResult } from "./shown.ts";
import { toneIcon, verdictStyles } from "./verdict.ts";

/** `current` is the result itself, or the open tab of the `whole` that it is part of. */
interface Views {
  whole: Shown | undefined;
  current: Shown;
}

const resultsIn = (whole: Shown | undefined): Envelope[] => whole?.parts?.flatMap(({ result }) => result ?? []) ?? [];

/** Any result. One that is made of parts gets a summary of their answers, and a tab for each. */
export class Answers extends LitElement {
  static override properties = {
    ...Object.fromEntries(
      ["result", "selection", "results", "figures", "working"].map((name) => [name, { attribute: false }]),
    ),
    ...Object.fromEntries(["tab", "views", "problem"].map((name) => [name, { state: true }])),
  };
  static override styles = [
    basics,
    verdictStyles,
    css`
      :host { display: flex; flex-direction: column; gap: 1.2em; }
      :host([aria-busy]) { cursor: progress; }
      ul { padding: 0; overflow: hidden; list-style: none; }
      li + li { border-top: 1px solid var(--line); }
      li > * { display: grid; grid-template-columns: 20px minmax(0, 1fr); gap: 0.1em 0.8em; width: 100%; padding: 0.7em clamp(0.8em, 2cqi, 1.3em); }
      li button { border: 0; border-radius: 0; background: none; text-align: start; outline-offset: -3px; }
      li button:hover { background: var(--wash); }
      li .tone { margin-top: 0.1em; }
      li .answer { grid-column: 2; }
      li div { color: var(--muted); }
      li:first-child > * { padding-block: 1em; align-items: center; }
      li:first-child .answer { font: clamp(1.35em, 2.6cqi, 1.9em) / 1.25 var(--serif); }
      .summary { margin: 0.4em 0 -0.5em; align-items: end; }
      .waiting { border: 2px dotted var(--edge); background: none; }
      @container (min-width: 760px) {
        li > * { grid-template-columns: 20px 16.5em minmax(0, 1fr); }
        li .answer { grid-column: 3; }
      }
      [role="tablist"] { display: flex; flex-wrap: wrap; gap: 0 clamp(0em, 0.4cqi, 0.3em); margin-top: 0.4em; font-size: clamp(0.85em, 3.7cqi, 1em); border-bottom: 1px solid var(--line); scroll-margin-top: 0.5em; }
      [role="tablist"] button, [role="tablist"] button:hover:enabled { margin-bottom: -1px; padding: 0.6em clamp(0.2em, 1.1cqi, 0.8em); border: 0; border-bottom: 3px solid transparent; border-radius: 0; background: none; color: var(--muted); }
      [role="tablist"] button:hover:enabled { color: var(--ink); }
      [role="tablist"] button[aria-selected="true"]:enabled { border-color: var(--accent); color: var(--ink); font-weight: 600; }
    `,
  ];
  declare result: Envelope;
  declare selection: Selection;
  declare results: Results | undefined;
  declare figures: string | undefined;
  /** More parts are on their way. */
  declare working: boolean;
  declare tab: string | undefined;
  declare views: Views | undefined;
  declare problem: string | undefined;
  readonly #asking = new Newest<Views>(({ value, problem }) => {
    // After a failure, the controls of the same result stay, as the way back.
    const isSame = (this.views?.whole ?? this.views?.current)?.result === this.result;
    Object.assign(this, { views: value ?? (isSame ? this.views : undefined), problem });
  }, this);

  override willUpdate(changed: PropertyValues): void {
    if (["result", "selection", "tab"].some((name) => changed.has(name))) this.#asking.run(() => this.#ask());
  }

  /** An update ends when the studio's answer is in the page. */
  override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await this.#asking.idle;
    return super.getUpdateComplete();
  }

  async #ask(): Promise<Views> {
    const { result, selection, tab, views } = this;
    const known = views?.whole?.result === result ? views.whole : undefined;
    const whole = result.command === "audit" ? (known ?? (await shownResult(result, {}))) : undefined;
    const inner = resultsIn(whole);
    const open = inner.find(({ command }) => command === tab) ?? inner[0] ?? result;
    const isSame = views?.current.result === open && views.current.selection === selection;
    return { whole, current: isSame ? views.current : await shownResult(open, selection) };
  }

  async #goTo(command: string): Promise<void> {
    this.tab = command;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('[aria-selected="true"]')?.focus({ preventScroll: true });
  }

  #answer({ command, question, answer, tone, result }: ShownPart): TemplateResult {
    const icon = answer ? toneIcon(tone) : html`<span class="tone waiting"></span>`;
    const line = html`${icon}<b>${question}</b><span class="answer">${answer || (this.working ? "Still to come…" : "Not run.")}</span>`;
    const show = async (): Promise<void> => {
      await this.#goTo(command);
      this.renderRoot.querySelector('[role="tablist"]')?.scrollIntoView();
    };
    return html`<li>${result ? html`<button @click=${show}>${line}</button>` : html`<div>${line}</div>`}</li>`;
  }

  #tabs(results: Envelope[], shown: Shown): TemplateResult {
    const current = shown.result;
    const moved = (event: KeyboardEvent): void => {
      const at = results.findIndex(({ command }) => command === (this.tab ?? current.command));
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      void this.#goTo(results.at(to % results.length)?.command ?? "");
    };
    const tab = ({ command }: Envelope): TemplateResult => html`<button role="tab" id=${command} aria-controls="panel"
      aria-selected=${command === current.command} tabindex=${command === current.command ? 0 : -1}
      @click=${() => this.#goTo(command)}>${findAnalysis(command).title}</button>`;
    return html`<div role="tablist" aria-label="Evidence" @keydown=${moved}>${results.map(tab)}</div>
      <div id="panel" role="tabpanel" aria-labelledby=${current.command}>
        ${this.#view(shown, current === results[0] ? html`<slot name="choices" slot="choices"></slot>` : nothing)}
      </div>`;
  }

  #view(shown: Shown, slots: unknown): unknown {
    return keyed(
      shown.result.command,
      html`<holdfast-result .shown=${shown} .selection=${this.selection} .results=${this.results} .figures=${this.figures}>${slots}</holdfast-result>`,
    );
  }

  override render(): TemplateResult {
    const { views, problem } = this;
    return html`${problem ? html`<p class="problem" role="alert">The result could not be shown: ${problem}</p>` : nothing}
      ${views ? this.#all(views) : nothing}`;
  }

  #all({ whole, current }: Views): unknown {
    if (!whole?.parts) return this.#view(current, html`<slot name="actions" slot="actions"></slot>`);
    return html`
      <div class="row summary"><h2 class="eyebrow">Summary</h2><div class="push"><slot name="actions"></slot></div></div>
      <ul class="card" aria-live="polite">${whole.parts.map((part) => this.#answer(part))}</ul>
      <p class="quiet">${[...whole.paragraphs, whole.limits].join(" ")}</p>
      ${whole.tables.length > 0 ? html`<holdfast-tables folded .tables=${whole.tables} .command=${whole.result.command} .selection=${this.selection}></holdfast-tables>` : nothing}
      ${this.#tabs(resultsIn(whole), current)}`;
  }
}

define("holdfast-answers", Answers);
