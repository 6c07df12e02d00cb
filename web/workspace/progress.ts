import { css, html, type TemplateResult } from "lit";
import { threadsFor } from "../../wasm/src/engine/client.ts";
import { counted } from "../../wasm/src/format.ts";
import type { Activity } from "./session.ts";

export const progressStyles = css`
  .activity {
    position: sticky;
    z-index: 3;
    bottom: 0.8em;
    order: 1;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.4em 1.2em;
    align-items: center;
    padding: 0.7em 1.2em 0.9em;
    box-shadow: 0 4px 18px #0002;
    font-variant-numeric: tabular-nums;
  }
  .activity button { grid-area: 1 / 2 / 3; }
  progress { appearance: none; width: 100%; height: 5px; overflow: hidden; border: 0; border-radius: 3px; background: var(--wash); }
  progress::-webkit-progress-bar { background: var(--wash); }
  progress::-webkit-progress-value { background: var(--accent); }
  progress::-moz-progress-bar { background: var(--accent); }
`;

function timeLeft(seconds: number): string {
  if (seconds < 90)
    return `about ${Math.max(1, seconds < 15 ? Math.ceil(seconds) : 5 * Math.round(seconds / 5))} s left`;
  return seconds < 5400
    ? `about ${Math.round(seconds / 60)} min left`
    : `about ${(seconds / 3600).toFixed(1)} hours left`;
}

export function progressTemplate({ label, progress }: Activity, cancel: () => void): TemplateResult {
  const details = [
    progress?.stage,
    progress && `${Math.floor(100 * progress.done)}%`,
    progress?.secondsLeft !== undefined && timeLeft(progress.secondsLeft),
    progress && counted(threadsFor(), "thread"),
  ];
  return html`<div class="activity card">
    <p><b role="status">${label}</b>&ensp;<span class="quiet">${details.filter(Boolean).join(" · ")}</span></p>
    <progress aria-label=${label} .value=${progress?.done ?? 0}></progress>
    <button @click=${cancel}>Cancel</button>
  </div>`;
}
