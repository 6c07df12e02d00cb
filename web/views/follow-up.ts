import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { findAnalysis } from "../../wasm/src/analyses/registry.ts";
import type { Envelope } from "../../wasm/src/analysis.ts";
import type { Presentation, Selection } from "../../wasm/src/presentation.ts";
import { define, messageOf, tell } from "../elements.ts";
import { Newest } from "../newest.ts";
import { basics } from "../styles.ts";
import { optionsKey, type Results } from "../workspace/results.ts";
import { type Shown, shownResult } from "./shown.ts";

/** Computes and shows the detail that a result asks for. It gives way whenever `results` is taken from it. Tells `shown`. */
export class FollowUp extends LitElement {
  static override properties = {
    request: { attribute: false },
    results: { attribute: false },
    selection: { attribute: false },
    detail: { state: true },
    waiting: { state: true },
  };
  static override styles = [
    basics,
    css`
      :host { padding: 0 0 0.3em clamp(0.6em, 2cqi, 1.2em); border-left: 3px solid var(--accent); }
      .outdated { opacity: 0.45; }
    `,
  ];
  declare request: NonNullable<Presentation["followUp"]>;
  declare results: Results | undefined;
  declare selection: Selection;
  /** The result, or why there is none. */
  declare detail: Shown | string | undefined;
  declare waiting: boolean;
  #result: Envelope | undefined;
  readonly #details = new Newest<Shown>(({ value, problem }) => void this.#show(value ?? problem), this);
  #key = "";
  #controller = new AbortController();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#controller.abort();
  }

  override willUpdate(changed: PropertyValues): void {
    const { command, options } = this.request;
    const key = command + optionsKey(options);
    if (key === this.#key && !changed.has("results")) {
      if (changed.has("selection")) this.#present();
      return;
    }
    this.#key = key;
    this.#controller.abort();
    this.#controller = new AbortController();
    void this.#compute(this.#controller.signal);
  }

  async #compute(signal: AbortSignal): Promise<void> {
    this.waiting = true;
    this.#result = undefined;
    this.#details.drop();
    const found = await this.results?.of(this.request.command, this.request.options, { signal }).catch(messageOf);
    if (!found || signal.aborted) return;
    if (typeof found === "string") return this.#show(found);
    this.#result = found;
    this.#present();
  }

  #present(): void {
    const result = this.#result;
    if (result) this.#details.run(() => shownResult(result, this.selection));
  }

  async #show(detail: Shown | string): Promise<void> {
    Object.assign(this, { detail, waiting: false });
    await this.updateComplete;
    requestAnimationFrame(() => tell(this, "shown"));
  }

  override render(): unknown {
    const { detail, waiting } = this;
    const { question } = findAnalysis(this.request.command);
    if (!detail || typeof detail === "string") {
      return html`<p class="eyebrow">${question}</p><p class="quiet" role="status">${waiting ? "Working…" : detail}</p>`;
    }
    return html`<holdfast-result minor class=${waiting ? "outdated" : nothing} .shown=${detail} .selection=${this.selection}></holdfast-result>`;
  }
}

define("holdfast-follow-up", FollowUp);
