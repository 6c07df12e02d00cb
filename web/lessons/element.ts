// <holdfast-lesson> holds its place, and loads the lesson and the engine once it nears the screen.
import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { define, messageOf, watchNearness } from "../elements.ts";
import { loadTools } from "../shell/tools.ts";
import { basics, tokens } from "../styles.ts";

export class LessonElement extends LitElement {
  static override properties = {
    name: {},
    values: {},
    parts: {},
    standalone: { type: Boolean },
    isLoaded: { state: true },
    problem: { state: true },
  };
  static override styles = [
    tokens,
    basics,
    css`
      :host { container-type: inline-size; }
      .lesson { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1.5em; }
      :host(:not([standalone])) .lesson { padding: clamp(0.6em, 2cqi, 1.4em); background: var(--paper); border: 1px solid var(--line); border-radius: 12px; }
      /* About a lesson's height, so that those further down a page are not all near at once. */
      .waiting { min-height: 50em; }
    `,
  ];
  declare name: string | undefined;
  declare values: string | undefined;
  declare parts: string | undefined;
  /** It is the whole page, so it has no frame of its own. */
  declare standalone: boolean;
  declare isLoaded: boolean;
  declare problem: string | undefined;
  #nearness: IntersectionObserver | undefined;

  constructor() {
    super();
    this.addEventListener("holdfast-problem", (event) => {
      this.problem = (event as CustomEvent<string>).detail;
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#nearness = watchNearness(this, (isNear) => isNear && this.#load());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#nearness?.disconnect();
  }

  async #load(): Promise<void> {
    this.#nearness?.disconnect();
    try {
      await loadTools();
      this.isLoaded = true;
    } catch (failure) {
      this.problem = messageOf(failure);
    }
  }

  override render(): TemplateResult {
    const body = html`<holdfast-lesson-body .name=${this.name ?? ""} .values=${this.values ?? undefined}
      .parts=${this.parts ?? undefined}></holdfast-lesson-body>`;
    const waiting = this.problem ? nothing : html`<p class="quiet waiting">Loading the lesson…</p>`;
    return html`<div class="lesson">
      ${this.problem ? html`<p class="problem" role="alert">${this.problem}</p>` : nothing}
      ${this.isLoaded ? body : waiting}
    </div>`;
  }
}

define("holdfast-lesson", LessonElement);
