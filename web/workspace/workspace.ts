import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import type { Selection } from "../../wasm/src/presentation.ts";
import { announce, define, messageOf, tell } from "../elements.ts";
import { basics } from "../styles.ts";
import "../views/answers.ts";
import { inPageTerms } from "../views/wording.ts";
import { downloadReport, downloadSaved, downloadZip } from "./downloads.ts";
import type { Opening, Options } from "./opening.ts";
import { progressStyles, progressTemplate } from "./progress.ts";
import { type Outcome, Session } from "./session.ts";
import "./setup.ts";

const words = (text: string | undefined): string[] | undefined => text?.split(/[\s,]+/);

/** Everything after the first screen. Tells `choose` when other data are wanted, and `refused` if it is left with none. */
export class Workspace extends LitElement {
  static override properties = { controls: {}, figures: {}, choosing: { type: Boolean }, exporting: { state: true } };
  static override styles = [
    basics,
    progressStyles,
    css`
      :host { display: flex; flex-direction: column; gap: 1.2em; }
      .notice { padding: 0.6em 1.1em; border-radius: 8px; background: var(--wash); font-size: 0.93em; }
      .exports, .use { font-size: 0.9em; }
      .busy button { opacity: 0.5; cursor: progress; }
    `,
  ];
  declare controls: string | undefined;
  declare figures: string | undefined;
  declare choosing: boolean;
  declare exporting: boolean;
  readonly session = new Session();

  constructor() {
    super();
    this.session.addEventListener("change", () => this.requestUpdate());
    this.session.addEventListener("result", async (event) => {
      await this.updateComplete;
      announce(this, "holdfast-result", (event as CustomEvent).detail);
    });
    this.addEventListener("holdfast-select", (event) => {
      this.session.change({ selection: { ...this.session.selection, ...(event as CustomEvent<Selection>).detail } });
    });
    this.addEventListener("holdfast-problem", (event) =>
      this.session.change({ problem: (event as CustomEvent).detail }),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.cancel();
  }

  async open(opening: Opening): Promise<void> {
    await this.session.open(opening);
    const { data, draft, activity } = this.session;
    if (!data && !draft && !activity && this.#shows("data")) tell(this, "refused", this.session.problem);
  }

  #shows = (control: string): boolean => words(this.controls)?.includes(control) ?? true;

  async #export(write: (outcome: Outcome, selection: Selection) => Promise<void>): Promise<void> {
    const { outcome, selection } = this.session;
    if (!outcome || this.exporting) return;
    this.exporting = true;
    // Drawing every chart holds the thread, so the page first gets a moment to say so.
    await new Promise((resolve) => setTimeout(resolve, 30));
    await write(outcome, selection).catch((failure) => this.session.change({ problem: messageOf(failure) }));
    this.exporting = false;
  }

  #exports(): TemplateResult {
    return html`<div slot="actions" class="exports row ${this.exporting ? "busy" : ""}" role="group" aria-label="Downloads">
      <button title="One HTML file to read, print or send" @click=${() => this.#export(downloadReport)}>Report</button>
      <button title="The report, with every table and chart as a file" @click=${() => this.#export(downloadZip)}>All files</button>
      <button title="The data and the settings, to reopen here" @click=${() => this.#export(downloadSaved)}>Save analysis</button>
      <span class="unseen" role="status">${this.exporting ? "Preparing the download" : ""}</span>
    </div>`;
  }

  /** Says so when the result is not that of the data and options above it. */
  #staleness({ data, result, isComplete }: Outcome): string | undefined {
    const { session } = this;
    if (session.activity || session.isCurrent) return undefined;
    if (data.file !== session.data?.file) return `The result below is for ${data.file.name}, which was open before.`;
    if (data !== session.data) return "The file has been read in another way since the result below. Run to update it.";
    if (result.command !== session.command)
      return "The result below answers the earlier question. Run to answer this one.";
    return isComplete
      ? "The options have changed since the result below. Run to update it."
      : "The result below is unfinished. Run to finish it.";
  }

  /** Offers to put an audit's later questions to the K that the reader is looking at. */
  #useK({ result }: Outcome): unknown {
    const { session } = this;
    const { k } = session.selection;
    const differs = k !== undefined && k !== (result.options as Options).k;
    if (session.command !== "audit" || !session.isCurrent || !differs || !this.#shows("options")) return nothing;
    const use = (): void => {
      session.setOptions({ k });
      void session.run();
    };
    return html`<button slot="choices" class="use" @click=${use}>Use K = ${k} for the other answers</button>`;
  }

  #outcome(outcome: Outcome): TemplateResult {
    const stale = this.#staleness(outcome);
    return html`${stale ? html`<p class="notice">${stale}</p>` : nothing}
      <holdfast-answers .result=${outcome.result} .selection=${this.session.selection} .results=${this.session.activity ? undefined : outcome.data.results}
        .figures=${this.figures} .working=${Boolean(this.session.activity)}>
        ${this.#shows("export") && outcome.isComplete ? this.#exports() : nothing} ${this.#useK(outcome)}
      </holdfast-answers>`;
  }

  override render(): TemplateResult {
    const { session } = this;
    const { activity, problem, notice, outcome } = session;
    const hasSetup = session.draft || (session.data && ["data", "question", "options"].some(this.#shows));
    return html`
      ${hasSetup ? html`<holdfast-setup .session=${session} .shows=${this.#shows} .choosing=${this.choosing} @choose=${() => tell(this, "choose")}></holdfast-setup>` : nothing}
      ${activity ? progressTemplate(activity, () => session.cancel()) : nothing}
      ${problem ? html`<p class="problem" role="alert">${inPageTerms(problem, session.command)}</p>` : nothing}
      ${notice ? html`<p class="notice" role="status">${notice}</p>` : nothing}
      ${outcome ? this.#outcome(outcome) : nothing}`;
  }
}

define("holdfast-workspace", Workspace);
