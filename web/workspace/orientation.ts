import { css, html, type TemplateResult } from "lit";
import { counted, listed } from "../../wasm/src/format.ts";
import type { Orientation, Table } from "../../wasm/src/table/table.ts";

export const orientationStyles = css`
  .orientation { display: grid; gap: 0.7em; padding: 1em 1.1em; border-radius: 8px; background: var(--tint); }
  .orientation div { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 16em), 1fr)); gap: 0.7em; }
  .orientation button { display: grid; align-content: start; min-width: 0; padding: 0.7em 1em; text-align: start; overflow-wrap: anywhere; }
  .orientation button b { color: var(--accent); }
`;

export function needsOrientation(table: Table | undefined): boolean {
  return Boolean(table?.reading?.problem && table.reading.settledBy === null && table.samples.length > 0);
}

export function orientationQuestion(
  { samples, features, samplesIn }: Table,
  choose: (samplesIn: Orientation) => void,
): TemplateResult {
  const answer = (side: Orientation): TemplateResult => {
    const ids = side === samplesIn ? samples : features;
    return html`<button @click=${() => choose(side)}><b>The ${counted(ids.length, side.slice(0, -1))}</b>
      <span class="quiet">${listed(ids, 3)}</span></button>`;
  };
  return html`<div class="orientation" role="group" aria-labelledby="which">
    <p id="which"><b>Which are your samples?</b> These are the patients, cells or other things to be grouped. The file does not say.</p>
    <div>${answer("rows")}${answer("columns")}</div>
  </div>`;
}
