import { css } from "lit";

/** Colours and type, for an outermost element. They follow the `color-scheme` of the page around it. */
export const tokens = css`
  :host {
    --paper: light-dark(#faf9f5, #13171c);
    --card: light-dark(#ffffff, #1a2027);
    --wash: light-dark(#f1efe8, #232b34);
    --ink: light-dark(#1d2430, #e9e7e1);
    --muted: light-dark(#565e6b, #a5adb8);
    --line: light-dark(#e1ded5, #2f3842);
    --edge: light-dark(#8d929a, #6b7683);
    --accent: var(--holdfast-accent, light-dark(#0b6470, #72c9d1));
    --on-accent: light-dark(#ffffff, #0d1f22);
    --tint: light-dark(#e4f1f1, #1b343a);
    --caution: light-dark(#9a5200, #f0b45c);
    --caution-tint: light-dark(#fcf2e1, #352a17);
    --serif: Charter, "Iowan Old Style", "Sitka Text", Cambria, Georgia, "DejaVu Serif Condensed", serif;
    color: var(--ink);
    scrollbar-color: var(--edge) transparent;
    font: 15px/1.55 system-ui, sans-serif;
    text-align: start;
  }
`;

/** Text and controls, for every element. */
export const basics = css`
  :host { display: block; min-width: 0; overflow-wrap: break-word; }
  :host([hidden]), [hidden] { display: none !important; }
  *, *::before, *::after { box-sizing: border-box; }
  h1, h2, h3, h4, p, ul, dl, dd, figure { margin: 0; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
  [tabindex="-1"]:not(button):focus { outline: none; }
  a { color: var(--accent); }
  button, input, select, textarea { font: inherit; color: inherit; accent-color: var(--accent); }
  button {
    padding: 0.45em 0.95em;
    border: 1px solid var(--edge);
    border-radius: 6px;
    background: var(--card);
    cursor: pointer;
  }
  button:hover:enabled { border-color: var(--accent); }
  button:disabled { opacity: 0.5; cursor: default; }
  button[aria-busy] { opacity: 0.5; cursor: progress; }
  button.primary { background: var(--accent); border-color: var(--accent); color: var(--on-accent); font-weight: 600; }
  button.primary:hover:enabled { filter: brightness(1.12); }
  button.plain { padding: 0.25em 0.5em; border-color: transparent; background: none; color: var(--accent); }
  button.plain:hover:enabled, button.plain[aria-expanded="true"] { border-color: transparent; background: var(--tint); }
  input:not([type="checkbox"], [type="radio"], [type="range"], [type="file"]), select, textarea {
    max-width: 100%;
    min-height: 2.4em;
    padding: 0.35em 0.6em;
    border: 1px solid var(--edge);
    border-radius: 6px;
    background: var(--card);
  }
  ::placeholder { color: var(--muted); opacity: 1; }
  summary { cursor: pointer; width: fit-content; }
  .card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5em 0.6em; }
  .push { margin-inline-start: auto; }
  .quiet { color: var(--muted); font-size: 0.87em; }
  .eyebrow { color: var(--muted); font-size: 0.75em; font-weight: 600; letter-spacing: 0.07em; text-transform: uppercase; }
  .serif { font-family: var(--serif); font-weight: 400; line-height: 1.25; }
  .segments { display: inline-flex; flex-wrap: wrap; gap: 2px; padding: 2px; border-radius: 8px; background: var(--wash); }
  .segments button { min-width: 2.2em; padding: 0.25em 0.65em; border-color: transparent; background: none; }
  .segments button[aria-pressed="true"] { background: var(--accent); color: var(--on-accent); font-weight: 600; }
  .problem { padding: 0.8em 1.1em; border-radius: 8px; border-left: 4px solid var(--caution); background: var(--caution-tint); }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  @media (forced-colors: active) { button[aria-pressed="true"] { outline: 2px solid; } }
`;
