import { css, html, type TemplateResult } from "lit";
import type { Presentation, Tone } from "../../wasm/src/presentation.ts";

const glyphs: Record<Tone, string> = {
  positive: "m5.5 10.3 3 3 6-6.3",
  caution: "M10 5.3v5.6m0 3.4v.2",
  neutral: "M6 10h8",
};

export const verdictStyles = css`
  .verdict { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.5em 1em; padding-top: 0.8em; }
  @container (min-width: 760px) {
    .verdict { grid-template-columns: minmax(0, 1fr) auto; row-gap: 0.3em; }
    .verdict h2 { grid-column: 1 / -1; }
    .verdict .actions { grid-area: 1 / 2; }
  }
  .verdict h2 { max-width: 34em; font-size: clamp(1.5em, 2.9cqi, 2.1em); text-wrap: pretty; }
  .verdict h2.long { max-width: 42em; font-size: clamp(1.25em, 2.2cqi, 1.6em); }
  .verdict .eyebrow { display: flex; align-items: center; gap: 0.6em; }
  :host([minor]) .verdict h2 { font-size: 1.25em; }
  .tone { flex: none; width: 20px; height: 20px; border-radius: 50%; background: var(--muted); }
  .tone path { fill: none; stroke: var(--paper); stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
  .tone.positive { background: var(--accent); }
  .tone.caution { background: var(--caution); }
`;

/** Shape as well as colour tells the tones apart. The words beside it carry the meaning. */
export const toneIcon = (tone: Tone): TemplateResult =>
  html`<svg class="tone ${tone}" viewBox="0 0 20 20" aria-hidden="true"><path d=${glyphs[tone]} /></svg>`;

export function verdictTemplate(
  question: string,
  { headline, tone }: Pick<Presentation, "headline" | "tone">,
): TemplateResult {
  return html`<div class="verdict">
    <p class="eyebrow">${toneIcon(tone)}${question}</p>
    <h2 class="serif ${headline.length > 85 ? "long" : ""}" aria-live="polite">${headline}</h2>
    <div class="actions"><slot name="actions"></slot></div>
  </div>`;
}
