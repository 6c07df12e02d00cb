import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { displayCell } from "../../wasm/src/output/cells.ts";
import { announce, define } from "../elements.ts";
import { Newest, type Settled } from "../newest.ts";
import { ask } from "../studio/client.ts";
import type { Drawing, Picked } from "../studio/drawing.ts";
import { basics } from "../styles.ts";
import type { ShownFigure } from "./shown.ts";

const darkness = matchMedia("(prefers-color-scheme: dark)");
/** A chart that would have to shrink further scrolls sideways, so that its labels can still be read. */
const leastScale = 0.7;
let charts = 0;

/** Charts are asked for one at a time, so that the studio answers clicks between them. */
let turn: Promise<unknown> = Promise.resolve();

/** Shows a figure's chart, which the studio draws at this element's width. Announces `holdfast-select`. */
export class Chart extends LitElement {
  static override properties = { figure: { attribute: false }, picked: { state: true }, problem: { state: true } };
  static override styles = [
    basics,
    css`
      :host { position: relative; }
      .stage { display: grid; grid-template-columns: minmax(0, 1fr); justify-items: safe center; contain: content; overflow: auto hidden; }
      .stage:empty { min-height: 260px; }
      .stage > * { max-width: 100%; height: auto; }
      .pointing { cursor: pointer; }
      image { image-rendering: pixelated; }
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
  declare figure: ShownFigure;
  declare picked: Picked | undefined;
  declare problem: string | undefined;
  readonly #chart = charts++;
  readonly #drawings = new Newest<Drawing | undefined>((outcome) => this.#show(outcome), this);
  readonly #picks = new Newest<Picked | undefined>(({ value }) => Object.assign(this, { picked: value }));
  readonly #sizes = new ResizeObserver(() => this.clientWidth !== this.#askedWidth && this.#redraw());
  #askedWidth = 0;
  /** `width` is in the chart's own pixels. The page shrinks a chart that cannot be laid out narrower. */
  #shown: { version: number; width: number } | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#sizes.observe(this);
    darkness.addEventListener("change", this.#redraw);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#sizes.disconnect();
    darkness.removeEventListener("change", this.#redraw);
    this.#askedWidth = 0;
    turn = turn.then(() => ask("erase", { chart: this.#chart })).catch(() => undefined);
  }

  override updated(changed: PropertyValues): void {
    if (changed.has("figure")) this.#redraw();
  }

  #redraw = (): void =>
    this.#drawings.run(() => {
      const drawing = turn.then(() => this.#draw());
      turn = drawing.catch(() => undefined);
      return drawing;
    });

  async #draw(): Promise<Drawing | undefined> {
    // Reading a width lays the page out, which should happen once, after all of its elements have been updated.
    await new Promise((resolve) => setTimeout(resolve));
    const width = this.clientWidth;
    this.#askedWidth = width;
    if (width === 0) return undefined;
    const look = { width, ink: getComputedStyle(this).color, pixelRatio: devicePixelRatio };
    return ask("draw", { ...this.figure.source, ...look, chart: this.#chart, shown: this.#shown?.version });
  }

  #show({ value: drawing, problem }: Settled<Drawing | undefined>): void {
    const stage = this.renderRoot.querySelector(".stage") as HTMLElement;
    this.problem = problem;
    if (problem) {
      this.#shown = undefined;
      stage.replaceChildren();
    }
    if (!drawing) return;
    if ("svg" in drawing) stage.innerHTML = drawing.svg;
    else stage.replaceChildren(canvasWith(drawing.bitmap, drawing.width));
    const picture = stage.firstElementChild as SVGElement | HTMLElement;
    picture.ariaHidden = "true";
    const width = "svg" in drawing ? Number(picture.getAttribute("width")) : drawing.width;
    picture.style.minWidth = `${leastScale * width}px`;
    if (leastScale * width > this.#askedWidth) stage.tabIndex = 0;
    else stage.removeAttribute("tabindex");
    this.#shown = { version: drawing.version, width };
    this.picked = undefined;
  }

  async #pick({ clientX, clientY }: MouseEvent): Promise<Picked | undefined> {
    const box = this.renderRoot.querySelector(".stage > *")?.getBoundingClientRect();
    if (!box || !this.#shown) return undefined;
    const scale = this.#shown.width / box.width;
    return ask("pick", { chart: this.#chart, x: scale * (clientX - box.left), y: scale * (clientY - box.top) });
  }

  async #clicked(event: MouseEvent): Promise<void> {
    const value = (await this.#pick(event))?.value;
    if (value !== undefined) announce(this, "holdfast-select", { [String(this.figure.selects)]: value });
  }

  #pointed(event: PointerEvent): void {
    const { left, top, width } = this.getBoundingClientRect();
    const { style } = this.renderRoot.querySelector(".tip") as HTMLElement;
    style.left = `${event.clientX - left}px`;
    style.top = `${event.clientY - top + 14}px`;
    style.translate = event.clientX - left > width / 2 ? "calc(-100% - 10px)" : "10px";
    this.#picks.run(() => this.#pick(event));
  }

  #left(): void {
    this.#picks.drop();
    this.picked = undefined;
  }

  override render(): TemplateResult {
    const { tip, value } = this.picked ?? {};
    return html`
      <div class="stage ${value === undefined ? "" : "pointing"}" role="img" aria-label=${this.figure.description ?? this.figure.title}
        @click=${this.#clicked} @pointermove=${this.#pointed} @pointerleave=${this.#left}></div>
      <div class="tip card" ?hidden=${!tip} aria-hidden="true">
        ${tip?.map(([name, cell]) => html`<div><span>${name}</span> ${displayCell(cell)}</div>`)}
      </div>
      ${this.problem ? html`<p class="problem">This chart could not be drawn: ${this.problem}</p>` : nothing}`;
  }
}

function canvasWith(bitmap: ImageBitmap, width: number): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
  canvas.style.width = `${width}px`;
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
  return canvas;
}

define("holdfast-chart", Chart);
