import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { figureNumbers } from "../../wasm/src/output/cells.ts";
import { chartSvg } from "../../wasm/src/output/chart.ts";
import { toCsv } from "../../wasm/src/output/csv.ts";
import type { Figure, Grid, Selection } from "../../wasm/src/presentation.ts";
import { announce, define, messageOf } from "../elements.ts";
import { basics } from "../styles.ts";
import "./chart.ts";
import { download, pngOf } from "./download.ts";
import "./grid.ts";

const formats: Record<string, (figure: Figure, name: string) => Promise<BlobPart>> = {
  svg: chartSvg,
  png: async (figure, name) => pngOf(await chartSvg(figure, name)),
  csv: async (figure) => toCsv(figureNumbers(figure)),
};

/** A chart with its title, caption, numbers and downloads. */
export class FigureCard extends LitElement {
  static override properties = {
    figure: { attribute: false },
    selection: { attribute: false },
    command: {},
    showsNumbers: { state: true },
  };
  static override styles = [
    basics,
    css`
      figure { display: flex; flex-direction: column; gap: 0.7em; height: 100%; padding: 1em clamp(0.6em, 2cqi, 1.2em) 0.6em; }
      figcaption b { display: block; margin-bottom: 0.15em; }
      figcaption .quiet { display: block; max-width: 60em; line-height: 1.45; }
      holdfast-chart { margin-block: auto; }
      .row { gap: 0; margin-inline: -0.4em; font-size: 0.8em; }
    `,
  ];
  declare figure: Figure;
  declare selection: Selection | undefined;
  /** Starts the names of its files. */
  declare command: string | undefined;
  declare showsNumbers: boolean;
  #numbers: Grid | undefined;

  override willUpdate(changed: PropertyValues): void {
    if (changed.has("figure")) this.#numbers = undefined;
    if (this.showsNumbers) this.#numbers ??= figureNumbers(this.figure);
  }

  async #download(format: string): Promise<void> {
    const name = `${this.command ?? "holdfast"}-${this.figure.id}`;
    try {
      download(`${name}.${format}`, (await formats[format]?.(this.figure, name)) ?? "");
    } catch (failure) {
      announce(this, "holdfast-problem", `The chart could not be exported: ${messageOf(failure)}`);
    }
  }

  #toggleNumbers(): void {
    this.showsNumbers = !this.showsNumbers;
  }

  override render(): TemplateResult {
    const { title, caption, selects } = this.figure;
    const column = this.#numbers?.columns.findIndex((name) => name.toLowerCase() === selects?.toLowerCase()) ?? -1;
    const formatButton = (format: string, i: number): TemplateResult =>
      html`<button class="plain ${i === 0 ? "push" : ""}" aria-label="${format.toUpperCase()} of ${title}"
        @click=${() => this.#download(format)}>${format.toUpperCase()}</button>`;
    const numbers = html`<holdfast-grid .grid=${this.#numbers} .label=${title} .selects=${column < 0 ? undefined : selects}
      .keyColumn=${column} .selection=${this.selection}></holdfast-grid>`;
    return html`<figure class="card">
      <figcaption><b>${title}</b><span class="quiet">${caption}</span></figcaption>
      <holdfast-chart .figure=${this.figure}></holdfast-chart>
      <div class="row">
        <button class="plain" aria-label="Numbers of ${title}" aria-expanded=${Boolean(this.showsNumbers)} @click=${this.#toggleNumbers}>Numbers</button>
        ${Object.keys(formats).map(formatButton)}
      </div>
      ${this.showsNumbers ? numbers : nothing}
    </figure>`;
  }
}

define("holdfast-figure", FigureCard);
