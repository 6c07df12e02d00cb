// <holdfast-app> shows the first screen by itself, and loads the workspace and the engine when they are needed.
import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { define, messageOf, watchNearness } from "../elements.ts";
import { basics, tokens } from "../styles.ts";
import type { Opening } from "../workspace/opening.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { loadTools } from "./tools.ts";
import "./start.ts";

const openingAttributes = ["example", "data", "metadata", "analysis", "options"] as const;

export class App extends LitElement {
  static override properties = {
    ...Object.fromEntries([...openingAttributes, "controls", "figures"].map((name) => [name, {}])),
    standalone: { type: Boolean },
    ...Object.fromEntries(["near", "opened", "choosing", "dragging", "problem"].map((name) => [name, { state: true }])),
  };
  static override styles = [
    tokens,
    basics,
    css`
      :host { container-type: inline-size; }
      .app { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1.5em; border-radius: 12px; }
      :host(:not([standalone])) .app { padding: clamp(0.6em, 2cqi, 1.4em); background: var(--paper); border: 1px solid var(--line); }
      .dragging { outline: 2px solid var(--accent); outline-offset: 6px; }
    `,
  ];
  declare example: string | undefined;
  declare data: string | undefined;
  declare metadata: string | undefined;
  declare analysis: string | undefined;
  declare options: string | undefined;
  declare controls: string | undefined;
  declare figures: string | undefined;
  /** It is the whole page, so it introduces itself and loads everything at once. */
  declare standalone: boolean;
  declare near: boolean;
  declare opened: boolean;
  declare choosing: boolean;
  declare dragging: boolean;
  declare problem: string | undefined;
  #nearness: IntersectionObserver | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#nearness = watchNearness(this, (isNear) => {
      this.near ||= isNear;
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#nearness?.disconnect();
  }

  /** Opens a table, a table with its metadata, or a saved analysis. */
  open(files: File[]): Promise<void> {
    return this.#open({ files });
  }

  async #open(source: Pick<Opening, "files" | "example" | "data" | "metadata">): Promise<void> {
    try {
      await loadTools();
      Object.assign(this, { opened: true, choosing: false, problem: undefined });
      await this.updateComplete;
      const workspace = this.renderRoot.querySelector<Workspace>("holdfast-workspace");
      await workspace?.open({ analysis: this.analysis, options: this.options, ...source });
    } catch (failure) {
      this.problem = messageOf(failure);
    }
  }

  override updated(changed: PropertyValues): void {
    const { example, data, metadata } = this;
    const wasReconfigured = ["near", ...openingAttributes].some((name) => changed.has(name));
    if (wasReconfigured && this.near && (example || data)) void this.#open({ example, data, metadata });
  }

  #dragged(event: DragEvent): void {
    const takesFiles = this.controls?.split(/\s+/).includes("data") ?? true;
    if (!takesFiles || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.dragging = event.type === "dragover";
    if (event.type === "drop") void this.open([...event.dataTransfer.files]);
  }

  #endDrag = {
    capture: true,
    handleEvent: (): void => {
      this.dragging = false;
    },
  };

  #startOver({ detail }: CustomEvent<string | undefined>): void {
    Object.assign(this, { opened: false, problem: detail ?? "Cancelled." });
  }

  #toggleChoosing(): void {
    this.choosing = !this.choosing;
  }

  override render(): TemplateResult {
    const isWaiting = !this.opened && !this.problem && Boolean(this.example || this.data);
    const start = html`<holdfast-start ?introduced=${this.standalone && !this.opened}
      @pick=${({ detail }: CustomEvent<File[]>) => this.open(detail)}
      @example=${({ detail }: CustomEvent<string>) => this.#open({ example: detail })}></holdfast-start>`;
    const workspace = html`<holdfast-workspace .controls=${this.controls} .figures=${this.figures}
      .choosing=${this.choosing} @choose=${this.#toggleChoosing} @refused=${this.#startOver}></holdfast-workspace>`;
    return html`
      <div class="app ${this.dragging ? "dragging" : ""}" @dragover=${this.#dragged} @drop=${this.#dragged}
        @dragleave=${this.#endDrag}>
        ${this.problem ? html`<p class="problem" role="alert">${this.problem}</p>` : nothing}
        ${isWaiting ? html`<p class="quiet" role="status">Loading Holdfast…</p>` : nothing}
        ${(this.opened ? this.choosing : !isWaiting) ? start : nothing}
        ${this.opened ? workspace : nothing}
      </div>`;
  }
}

define("holdfast-app", App);
