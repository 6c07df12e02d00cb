import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import type { Item, View } from "vega";
import { displayCell, recordsIn } from "../../wasm/src/output/cells.ts";
import { chartView } from "../../wasm/src/output/chart.ts";
import { original } from "../../wasm/src/output/layout.ts";
import type { Cell, Figure } from "../../wasm/src/presentation.ts";
import { announce, define, messageOf, watchNearness } from "../elements.ts";
import { basics } from "../styles.ts";

/** Past this many marks, SVG makes scrolling stutter. */
const mostSvgMarks = 3000;
const darkness = matchMedia("(prefers-color-scheme: dark)");

/** Charts are drawn one at a time, so that the page answers clicks between them. */
let turn: Promise<unknown> = Promise.resolve();

/** Draws a figure's chart at its own width, once it is near the screen. Announces `holdfast-select`. */
export class Chart extends LitElement {
  static override properties = { figure: { attribute: false }, tip: { state: true }, failure: { state: true } };
  static override styles = [
    basics,
    css`
      :host { position: relative; }
      .stage { display: grid; grid-template-columns: minmax(0, 1fr); justify-items: center; }
      .stage:empty { min-height: 260px; }
      .stage > div { grid-area: 1 / 1; max-width: 100%; }
      svg { max-width: 100%; height: auto; }
      .tip {
        position: absolute;
        z-index: 2;
        width: max-content;
        max-width: min(22em, 60%);
        padding: 0.4em 0.7em;
        font-size: 0.82em;
        box-shadow: 0 4px 14px #0003;
        pointer-events: none;
      }
      .tip span { color: var(--muted); }
    `,
  ];
  declare figure: Figure;
  declare tip: [string, Cell][] | undefined;
  declare failure: string | undefined;
  #view: View | undefined;
  #drawn = "";
  #isNear = false;
  #isQueued = false;
  #observers: { disconnect(): void }[] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    const sizes = new ResizeObserver(this.#schedule);
    sizes.observe(this);
    const nearness = watchNearness(this, (isNear) => {
      this.#isNear = isNear;
      this.#schedule();
    });
    this.#observers = [sizes, nearness];
    darkness.addEventListener("change", this.#schedule);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const observer of this.#observers) observer.disconnect();
    darkness.removeEventListener("change", this.#schedule);
    this.#view?.finalize();
    this.#drawn = "";
  }

  override updated(changed: PropertyValues): void {
    if (changed.has("figure")) this.#schedule();
  }

  #schedule = (): void => {
    // A small chart is drawn wherever it is, so that the page does not shift under a reader, and prints whole.
    if (this.#isQueued || (!this.#isNear && this.#marks() > mostSvgMarks / 3)) return;
    this.#isQueued = true;
    this.setAttribute("aria-busy", "true");
    turn = turn.then(async () => {
      await new Promise((resolve) => setTimeout(resolve));
      this.#isQueued = false;
      await this.#draw().catch((failure) => {
        this.failure = messageOf(failure);
      });
      if (!this.#isQueued) this.removeAttribute("aria-busy");
    });
  };

  #marks(): number {
    return recordsIn(this.figure.spec).reduce((sum, records) => sum + records.length, 0);
  }

  async #draw(): Promise<void> {
    const { figure, clientWidth: width } = this;
    const stage = this.renderRoot.querySelector(".stage");
    const renderer = this.#marks() > mostSvgMarks ? "canvas" : "svg";
    const ink = renderer === "canvas" ? getComputedStyle(this).color : "currentColor";
    const wanted = `${width} ${ink} ${JSON.stringify(figure.spec)}`;
    if (!stage || width === 0 || wanted === this.#drawn) return;
    const container = stage.appendChild(document.createElement("div"));
    container.ariaHidden = "true";
    try {
      const view = chartView(
        figure.spec,
        { width, ink },
        {
          container,
          renderer,
          tooltip: (_handler, event, _item, value) => this.#showTip(event, value),
        },
      );
      view.addEventListener("click", (_event, item) => this.#select(item));
      view.addEventListener("pointermove", (_event, item) => {
        container.style.cursor = this.#selectable(item) === undefined ? "" : "pointer";
      });
      await view.runAsync();
      this.#view?.finalize();
      this.#view = view;
      this.#drawn = wanted;
      Object.assign(this, { failure: undefined, tip: undefined });
    } finally {
      stage.replaceChildren(container);
    }
  }

  #selectable(item: Item | null | undefined): string | number | undefined {
    const { selects } = this.figure;
    return selects ? original(item?.datum?.[selects] ?? undefined) : undefined;
  }

  #select(item: Item | null | undefined): void {
    const value = this.#selectable(item);
    if (value !== undefined) announce(this, "holdfast-select", { [String(this.figure.selects)]: value });
  }

  /** Vega calls this with no event when a view is finalized. */
  #showTip(event: MouseEvent | null, value: unknown): void {
    const isRecord = typeof value === "object" && value !== null;
    this.tip = isRecord ? Object.entries(value) : value ? [["", String(value)]] : undefined;
    if (!event || !this.tip) return;
    const { clientX, clientY } = event;
    const { left, top, width } = this.getBoundingClientRect();
    const { style } = this.renderRoot.querySelector(".tip") as HTMLElement;
    style.left = `${clientX - left}px`;
    style.top = `${clientY - top + 14}px`;
    style.translate = clientX - left > width / 2 ? "calc(-100% - 10px)" : "10px";
  }

  override render(): TemplateResult {
    return html`
      <div class="stage" role="img" aria-label=${this.figure.spec.description ?? this.figure.title}></div>
      <div class="tip card" ?hidden=${!this.tip} aria-hidden="true">
        ${this.tip?.map(([name, value]) => html`<div><span>${name}</span> ${displayCell(value)}</div>`)}
      </div>
      ${this.failure ? html`<p class="problem">This chart could not be drawn: ${this.failure}</p>` : nothing}`;
  }
}

define("holdfast-chart", Chart);
