import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import type { Selection } from "../../wasm/src/presentation.ts";
import { announce, define, tell } from "../elements.ts";
import { basics } from "../styles.ts";
import "../views/answers.ts";
import type { Answers } from "../views/answers.ts";
import { inPageTerms } from "../views/wording.ts";
import { downloadsTemplate } from "./downloads.ts";
import type { Opening, Options } from "./opening.ts";
import type { Outcome } from "./outcomes.ts";
import { progressStyles, progressTemplate } from "./progress.ts";
import { Session } from "./session.ts";
import "./setup.ts";

const words = (text: string | undefined): string[] | undefined => text?.split(/[\s,]+/);

/** Everything after the first screen. Tells `choose` when other data are wanted, and `refused` if it is left with none. */
export class Workspace extends LitElement {
  static override properties = { controls: {}, figures: {}, choosing: { type: Boolean } };
  static override styles = [
    basics,
    progressStyles,
    css`
      :host { display: flex; flex-direction: column; gap: 1.2em; }
      .notice { padding: 0.6em 1.1em; border-radius: 8px; background: var(--wash); font-size: 0.93em; }
      .exports, .use { font-size: 0.9em; }
    `,
  ];
  declare controls: string | undefined;
  declare figures: string | undefined;
  declare choosing: boolean;
  readonly session = new Session();

  constructor() {
    super();
    this.session.addEventListener("change", () => this.requestUpdate());
    this.session.addEventListener("result", async (event) => {
      await this.updateComplete;
      await this.renderRoot.querySelector<Answers>("holdfast-answers")?.updateComplete;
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

  /** Says so when the result is not that of the data and options above it. */
  #staleness({ data, result, state }: Outcome): string | undefined {
    const { session } = this;
    const saved = `The result below is the saved one, as Holdfast ${result.version} computed it.`;
    if (state === "saved" && data === session.data)
      return session.activity ? saved : `${saved} Run to get this version’s numbers.`;
    if (session.activity || session.isCurrent) return undefined;
    if (data.file !== session.data?.file) return `The result below is for ${data.file.name}, which was open before.`;
    if (data !== session.data) return "The file has been read in another way since the result below. Run to update it.";
    if (result.command !== session.command)
      return "The result below answers the earlier question. Run to answer this one.";
    return state === "complete"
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
        ${this.#shows("export") && outcome.state !== "partial" ? downloadsTemplate(outcome, this.session.selection) : nothing} ${this.#useK(outcome)}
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
