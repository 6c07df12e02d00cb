import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { define, tell } from "../elements.ts";
import { type Example, examples } from "../examples.ts";
import "../lessons/links.ts";
import { basics } from "../styles.ts";
import { illustration } from "./illustration.ts";
import "./picker.ts";

/** The first screen. Tells `pick` with files, or `example` with a name. */
export class Start extends LitElement {
  static override properties = { introduced: { type: Boolean } };
  static override styles = [
    basics,
    css`
      :host { display: grid; gap: 2em; }
      .hero { display: grid; gap: 1.5em 4em; align-items: center; padding-top: clamp(0.5em, 3cqi, 2.2em); }
      h2.serif { font-size: clamp(2em, 4.6cqi, 3.2em); line-height: 1.1; letter-spacing: -0.015em; text-wrap: balance; }
      .lede { margin-top: 0.9em; max-width: 36em; color: var(--muted); font-size: 1.1em; }
      figure { display: none; text-align: center; }
      @container (min-width: 780px) {
        .hero { grid-template-columns: 3fr 2fr; }
        figure { display: block; }
      }
      .drop { display: grid; gap: 0.9em; padding: 1.8em 1.2em 1.5em; text-align: center; border: 1.5px dashed var(--edge); }
      .drop .serif { font-size: 1.35em; }
      .drop .quiet { max-width: 50em; margin-inline: auto; }
      ul { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 19em), 1fr)); gap: 0.8em; margin-top: 0.7em; padding: 0; list-style: none; }
      li button { display: grid; align-content: start; gap: 0.2em; width: 100%; height: 100%; padding: 0.9em 1.1em; border-color: var(--line); border-radius: 10px; text-align: start; }
      li .serif { font-size: 1.2em; color: var(--accent); }
      li .summary { font-size: 0.93em; }
      li .quiet { font-size: 0.78em; }
    `,
  ];
  /** Whether to say what Holdfast is for. */
  declare introduced: boolean;

  #example({ name, title, summary, credit }: Example): TemplateResult {
    return html`<li><button data-example=${name} @click=${() => tell(this, "example", name)}>
      <span class="serif">${title}</span><span class="summary">${summary}</span><span class="quiet">${credit}</span>
    </button></li>`;
  }

  override render(): TemplateResult {
    const hero = html`
      <div class="hero">
        <div>
          <h2 class="serif">Are the groups in your data real?</h2>
          <p class="lede">Holdfast tests whether your samples form groups at all, how many, and how well they hold.
            Then it finds the markers that survive a fair test, and checks whether it is all just batch.</p>
        </div>
        ${illustration}
      </div>`;
    return html`
      ${this.introduced ? hero : nothing}
      <div class="drop card">
        <p class="serif">Drop a table here</p>
        <holdfast-picker main noun="table" label="Choose a file"
          @pick=${({ detail }: CustomEvent) => tell(this, "pick", detail)}></holdfast-picker>
        <p class="quiet">CSV, TSV, Excel, GCT, a GEO series matrix, a distance matrix or a saved analysis, with sample
          metadata if you have it. Everything runs in this browser: nothing is uploaded.</p>
      </div>
      <div>
        <h2 class="eyebrow">Or try an example</h2>
        <ul>${examples.map((example) => this.#example(example))}</ul>
      </div>
      ${this.introduced ? html`<holdfast-lesson-links></holdfast-lesson-links>` : nothing}`;
  }
}

define("holdfast-start", Start);
