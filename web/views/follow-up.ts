import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { findAnalysis } from "../../wasm/src/analyses/registry.ts";
import type { Presentation, Selection } from "../../wasm/src/presentation.ts";
import { define, tell } from "../elements.ts";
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
  readonly #details = new Newest<Shown>(({ value, problem }) => void this.#show(value ?? problem), this);
  #key = "";
  #controller = new AbortController();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#details.drop();
    this.#controller.abort();
  }

  override willUpdate(changed: PropertyValues): void {
    const { command, options } = this.request;
    const key = command + optionsKey(options);
    const isOther = key !== this.#key || changed.has("results");
    if (isOther) {
      this.#key = key;
      this.#controller.abort();
      this.#controller = new AbortController();
      this.waiting = true;
    } else if (!changed.has("selection")) return;
    const { results, selection } = this;
    const { signal } = this.#controller;
    if (results) this.#details.run(async () => shownResult(await results.of(command, options, { signal }), selection));
    else this.#details.drop();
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
