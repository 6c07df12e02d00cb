// The first cells of a file as they stand, with what each column was taken for.
import { css, html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { counted } from "../../wasm/src/format.ts";
import type { Reading, Role, Table } from "../../wasm/src/table/table.ts";
import type { Options } from "./opening.ts";

const listOptions = { measurement: "measurementColumns", annotation: "annotationColumns", skipped: "skipColumns" };
const mostListed = 30;

export const cornerStyles = css`
  .corner { overflow-x: auto; border: 1px solid var(--line); border-radius: 8px; }
  .corner table { width: 100%; border-collapse: collapse; font-size: 0.84em; font-variant-numeric: tabular-nums; }
  .corner :is(th, td) { max-width: 12em; padding: 0.3em 0.7em; overflow: hidden; text-align: start; text-overflow: ellipsis; white-space: nowrap; }
  .corner thead th { padding: 0.4em 0.3em; font-weight: 400; border-bottom: 1px solid var(--line); }
  .corner select { min-height: 0; padding: 0.15em 0.2em; border-color: var(--line); color: var(--muted); }
  .corner .line { width: 2em; color: var(--muted); text-align: end; }
  .corner .sample { background: var(--tint); font-weight: 600; }
  .corner .feature { background: var(--wash); }
  .corner .annotation { font-style: italic; }
  .corner .skipped { color: var(--muted); text-decoration: line-through; }
  .key { padding: 0.1em 0.5em; border-radius: 4px; color: var(--ink); background: var(--wash); }
  .key.sample { background: var(--tint); font-weight: 600; }
`;

/** The options that give one column another role. */
function withRole(options: Options, name: string, role: Role): Options {
  const changes: Options = {
    idColumn: role === "id" ? name : options.idColumn === name ? undefined : options.idColumn,
  };
  for (const [listed, key] of Object.entries(listOptions)) {
    const others = ((options[key] ?? []) as string[]).filter((other) => other !== name);
    const names = listed === role ? [...others, name] : others;
    changes[key] = names.length > 0 ? names : undefined;
  }
  return changes;
}

export function cornerTemplate(
  table: Table,
  reading: Reading,
  options: Options,
  reread: (changes: Options) => void,
): TemplateResult {
  const { corner, columns } = reading;
  const [across, down] = table.samplesIn === "rows" ? ["feature", "sample"] : ["sample", "feature"];
  const roleNames = {
    id: "Ids",
    measurement: across === "sample" ? "Sample" : "Feature",
    annotation: "Annotation",
    skipped: "Skip",
  };
  const roleSelect = ({ name, role }: Reading["columns"][number], c: number): TemplateResult => html`
    <select aria-label="Role of column ${name || c + 1}"
      @change=${({ target }: Event) => reread(withRole(options, name, (target as HTMLSelectElement).value as Role))}>
      ${Object.entries(roleNames).map(([value, label]) => html`<option value=${value} .selected=${live(value === role)}>${label}</option>`)}
    </select>`;
  const width = Math.max(...corner.map(({ cells }) => cells.length));
  const hasHeader = options.headerLine !== 0;
  const look = (r: number, c: number): string => {
    const role = columns[c]?.role ?? (c === 0 ? "id" : "measurement");
    if (r === 0 && hasHeader) return role === "measurement" ? (table.kind === "distances" ? "sample" : across) : role;
    return role === "id" ? down : role;
  };
  const beyond = columns
    .map((column, c) => ({ column, c }))
    .filter(({ column, c }) => c >= width && column.role !== "measurement");
  const roles = html`<thead><tr><td></td>${columns.slice(0, width).map((column, c) => html`<th scope="col">${roleSelect(column, c)}</th>`)}</tr></thead>`;
  return html`
    <div class="corner" tabindex="0" role="group" aria-label="The first cells of the file">
      <table>
        ${columns.length > 0 ? roles : nothing}
        <tbody>${corner.map(
          ({ line, cells }, r) => html`<tr><td class="line">${line}</td>
            ${cells.map((cell, c) => html`<td class=${look(r, c)} title=${cell}>${cell}</td>`)}</tr>`,
        )}</tbody>
      </table>
    </div>
    <p class="quiet">The first cells of the file${columns.length > width ? `, which has ${counted(columns.length, "column")}` : ""}.
      <span class="key sample">Samples</span> ${table.kind === "distances" ? nothing : html`<span class="key">Features</span>`}</p>
    ${
      beyond.length > 0
        ? html`<div class="row quiet">Further right:
            ${beyond.slice(0, mostListed).map(({ column, c }) => html`<span>${column.name} ${roleSelect(column, c)}</span>`)}
            ${beyond.length > mostListed ? `and ${beyond.length - mostListed} more` : nothing}</div>`
        : nothing
    }`;
}
