import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import type { Selection } from "../../wasm/src/presentation.ts";
import { define } from "../elements.ts";
import { ask } from "../studio/client.ts";
import { basics } from "../styles.ts";
import "./chart.ts";
import { download } from "./download.ts";
import "./grid.ts";
import type { ShownFigure } from "./shown.ts";

const formats = ["svg", "png", "csv"] as const;
type Format = (typeof formats)[number];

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
  declare figure: ShownFigure;
  declare selection: Selection | undefined;
  /** Starts the names of its files. */
  declare command: string | undefined;
  declare showsNumbers: boolean;

  #download(event: Event, format: Format): void {
    const name = `${this.command ?? "holdfast"}-${this.figure.id}`;
    void download(event, `${name}.${format}`, () => ask(format, { ...this.figure.source, name }));
  }

  #toggleNumbers(): void {
    this.showsNumbers = !this.showsNumbers;
  }

  override render(): TemplateResult {
    const { title, caption, selects, source } = this.figure;
    const formatButton = (format: Format, i: number): TemplateResult =>
      html`<button class="plain ${i === 0 ? "push" : ""}" aria-label="${format.toUpperCase()} of ${title}"
        @click=${(event: Event) => this.#download(event, format)}>${format.toUpperCase()}</button>`;
    const numbers = html`<holdfast-grid .source=${source} .label=${title} .selects=${selects} .selection=${this.selection}></holdfast-grid>`;
    return html`<figure class="card">
      <figcaption><b>${title}</b><span class="quiet">${caption}</span></figcaption>
      <holdfast-chart .figure=${this.figure}></holdfast-chart>
      <div class="row">
        <button class="plain" aria-label="Numbers of ${title}" aria-expanded=${Boolean(this.showsNumbers)} @click=${this.#toggleNumbers}>Numbers</button>
        ${formats.map(formatButton)}
      </div>
      ${this.showsNumbers ? numbers : nothing}
    </figure>`;
  }
}

define("holdfast-figure", FigureCard);
