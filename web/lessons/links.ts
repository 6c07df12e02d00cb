import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { define } from "../elements.ts";
import { basics, tokens } from "../styles.ts";
import { titles } from "./catalogue.ts";

/** Links to the lessons on Holdfast's own page. Beside the `current` lesson, it also links back. */
export class LessonLinks extends LitElement {
  static override properties = { current: {} };
  static override styles = [
    tokens,
    basics,
    css`
      :host([current]) { margin-top: 2.2em; }
      ol { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 12em), 1fr)); gap: 0.8em; margin: 0.7em 0 0; padding: 0; list-style: none; }
      li a { display: flex; gap: 0.6em; height: 100%; padding: 0.75em 0.9em; color: inherit; line-height: 1.35; text-decoration: none; }
      li a:hover, li a[aria-current] { border-color: var(--accent); }
      li a[aria-current] { background: var(--tint); }
      b { color: var(--accent); }
      nav > p { margin-top: 1.2em; }
    `,
  ];
  declare current: string | undefined;

  override render(): TemplateResult {
    const link = ([name, title]: [string, string], i: number): TemplateResult =>
      html`<li><a class="card" href="#lesson=${name}" aria-current=${name === this.current ? "page" : nothing}><b>${i + 1}</b> ${title}</a></li>`;
    return html`<nav aria-labelledby="heading">
      <h2 class="eyebrow" id="heading">${this.current ? "All lessons" : "Or take a five-minute lesson"}</h2>
      <ol>${Object.entries(titles).map(link)}</ol>
      ${this.current ? html`<p><a href="#">Analyse your own data</a></p>` : nothing}
    </nav>`;
  }
}

define("holdfast-lesson-links", LessonLinks);
