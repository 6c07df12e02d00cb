import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { counted } from "../../wasm/src/format.ts";
import { displayCell, numericColumns } from "../../wasm/src/output/cells.ts";
import type { Cell, Grid, Selection } from "../../wasm/src/presentation.ts";
import { announce, define } from "../elements.ts";
import { basics } from "../styles.ts";
import { arranged, type Sorting } from "./rows.ts";

const rowHeight = 30;
const rowsInView = 12;
const spareRows = 10;
/** A table this short is in the page whole, where the browser's own search and a screen reader find all of it. */
const mostPlainRows = 100;
const mostColumns = 50;
const steps: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: rowsInView,
  PageUp: -rowsInView,
  End: 1e9,
  Home: -1e9,
};

/** A sortable, searchable table that keeps only the rows in view in the page. Announces `holdfast-select`. */
export class GridView extends LitElement {
  static override properties = {
    ...Object.fromEntries(
      ["grid", "label", "selects", "keyColumn", "selection"].map((name) => [name, { attribute: false }]),
    ),
    ...Object.fromEntries(["search", "sorting", "topRow", "cursor"].map((name) => [name, { state: true }])),
  };
  static override styles = [
    basics,
    css`
      :host { font-size: 0.87em; }
      .row { margin-bottom: 0.5em; }
      .scroll { position: relative; max-height: ${(rowsInView + 1.5) * rowHeight}px; overflow: auto; overflow-anchor: none; scroll-padding-top: 3.5em; }
      /* A shadow at the right edge says that there is more, where the system hides scroll bars. */
      .scroll { background: linear-gradient(to left, var(--card) 16px, transparent) right / 40px 100% no-repeat local, linear-gradient(to left, #8886, transparent) right / 12px 100% no-repeat; }
      table { min-width: min(100%, var(--columns) * 10em); border-spacing: 0; font-variant-numeric: tabular-nums; }
      th { position: sticky; top: 0; z-index: 1; padding: 0; background: var(--card); border-bottom: 1px solid var(--edge); vertical-align: bottom; }
      th, td { text-align: start; }
      td { max-width: 34em; height: ${rowHeight}px; padding: 0 0.7em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; box-shadow: inset 0 -1px var(--line); }
      .short td { padding-block: 0.2em; }
      .short td.prose { min-width: 18em; max-width: 60em; white-space: normal; }
      .number { text-align: end; }
      th button, td button { border: 0; border-radius: 3px; background: none; text-align: inherit; outline-offset: -2px; }
      th > * { display: block; }
      th button, th > span { width: 100%; padding: 0.4em 0.7em; font-weight: 600; line-height: 1.25; }
      th button:hover { color: var(--accent); }
      th[aria-sort="ascending"] button::after { content: "\\a0↑"; }
      th[aria-sort="descending"] button::after { content: "\\a0↓"; }
      td button { margin-inline: -0.3em; padding: 0.15em 0.3em; color: var(--accent); }
      .selectable tbody tr { cursor: pointer; }
      tbody tr:hover { background: var(--wash); }
      tbody tr.selected { background: var(--tint); font-weight: 600; }
      .gap td { height: 0; padding: 0; box-shadow: none; }
    `,
  ];
  declare grid: Grid;
  declare label: string;
  /** The key of the selection that a row sets, to its cell in `keyColumn`. */
  declare selects: string | undefined;
  declare keyColumn: number | undefined;
  declare selection: Selection | undefined;
  declare search: string | undefined;
  declare sorting: Sorting | undefined;
  declare topRow: number | undefined;
  /** The one row that Tab reaches. Arrow keys move it. */
  declare cursor: number | undefined;
  #rows: Cell[][] = [];
  #numeric: boolean[] = [];

  get #scroller(): HTMLElement {
    return this.renderRoot.querySelector(".scroll") as HTMLElement;
  }

  /** The range of rows that is in the page. */
  get #window(): [number, number] {
    const count = this.#rows.length;
    if (count <= mostPlainRows) return [0, count];
    const first = Math.max(0, Math.min(this.topRow ?? 0, count - rowsInView) - spareRows);
    return [first, Math.min(count, first + rowsInView + 2 * spareRows)];
  }

  override willUpdate(changed: PropertyValues): void {
    if (!["grid", "search", "sorting"].some((name) => changed.has(name))) return;
    this.#rows = arranged(this.grid.rows, this.search ?? "", this.sorting);
    this.#numeric = numericColumns(this.grid);
  }

  override updated(changed: PropertyValues): void {
    // The policy forbids style attributes, but not this way of setting them.
    this.style.setProperty("--columns", String(this.grid.columns.length));
    const [first, last] = this.#window;
    const [above, below] = this.renderRoot.querySelectorAll<HTMLElement>(".gap td");
    if (above) above.style.height = `${first * rowHeight}px`;
    if (below) below.style.height = `${(this.#rows.length - last) * rowHeight}px`;
    if (changed.has("search") || changed.has("sorting")) this.#scroller.scrollTop = 0;
  }

  #scrolled(): void {
    if (this.#rows.length <= mostPlainRows) return;
    // Columns keep their widths while other rows pass through them.
    const headers = [...this.renderRoot.querySelectorAll("th")].filter(({ style }) => !style.width);
    for (const [header, width] of headers.map((th) => [th, th.offsetWidth] as const)) header.style.width = `${width}px`;
    this.topRow = Math.floor(this.#scroller.scrollTop / rowHeight);
  }

  async #moveFrom(index: number, event: KeyboardEvent): Promise<void> {
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    this.cursor = Math.max(0, Math.min(index + step, this.#rows.length - 1));
    const [first, last] = this.#window;
    if (this.cursor < first || this.cursor >= last) {
      this.#scroller.scrollTop = this.cursor * rowHeight;
      this.#scrolled();
    }
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('td button[tabindex="0"]')?.focus();
  }

  #header(name: string, column: number): TemplateResult {
    // A number that is shown only as a warning must not rank anything.
    if (name.endsWith("(invalid)")) return html`<th scope="col" class="number"><span>${name}</span></th>`;
    const descending = this.sorting?.column === column ? this.sorting.descending : undefined;
    const sort = (): void => {
      this.sorting = descending ? undefined : { column, descending: descending === false };
    };
    const order = descending === undefined ? nothing : descending ? "descending" : "ascending";
    return html`<th scope="col" class=${this.#numeric[column] ? "number" : ""} aria-sort=${order}>
      <button @click=${sort}>${name || html`<span class="unseen">Column ${column + 1}</span>`}</button></th>`;
  }

  #row(index: number, tabbable: number): TemplateResult {
    const { selects, keyColumn = 0 } = this;
    const row = this.#rows[index] ?? [];
    const isSelected = selects !== undefined && this.selection?.[selects] === row[keyColumn];
    const select = (): void => {
      this.cursor = index;
      if (selects) announce(this, "holdfast-select", { [selects]: row[keyColumn] ?? undefined });
    };
    const button = (
      text: string,
    ): TemplateResult => html`<button tabindex=${index === tabbable ? 0 : -1} aria-pressed=${isSelected}
      @keydown=${(event: KeyboardEvent) => this.#moveFrom(index, event)}>${text}</button>`;
    const cell = (
      value: Cell,
      c: number,
    ): TemplateResult => html`<td class=${this.#numeric[c] ? "number" : String(value).length > 40 ? "prose" : ""}
      title=${value === null ? nothing : value}>${selects && c === keyColumn ? button(displayCell(value)) : displayCell(value)}</td>`;
    return html`<tr class=${isSelected ? "selected" : ""} aria-rowindex=${index + 2} @click=${select}>${row.slice(0, mostColumns).map(cell)}</tr>`;
  }

  #searchBox(): TemplateResult {
    const typed = ({ target }: Event): void => {
      this.search = (target as HTMLInputElement).value;
    };
    return html`<div class="row">
      <input type="search" placeholder="Search" aria-label="Search ${this.label}" autocomplete="off" @input=${typed} />
      <span class="quiet" role="status">${this.search ? `${counted(this.#rows.length, "row")} found` : ""}</span>
    </div>`;
  }

  override render(): TemplateResult {
    const { columns, rows } = this.grid;
    const [first, last] = this.#window;
    const indices = Array.from({ length: last - first }, (_, i) => first + i);
    const tabbable =
      indices.find((index) => index === this.cursor) ?? Math.min(Math.max(first, this.topRow ?? 0), last - 1);
    const gap = html`<tr class="gap" aria-hidden="true"><td></td></tr>`;
    return html`
      ${(rows.length > rowsInView && !this.#numeric.every(Boolean)) || this.search ? this.#searchBox() : nothing}
      <div class="scroll" tabindex="0" role="group" aria-label=${this.label} @scroll=${this.#scrolled}>
        <table class="${this.selects ? "selectable" : ""} ${this.#rows.length <= mostPlainRows ? "short" : ""}" aria-rowcount=${this.#rows.length + 1}>
          <thead><tr aria-rowindex="1">${columns.slice(0, mostColumns).map((name, c) => this.#header(name, c))}</tr></thead>
          <tbody>${gap}${repeat(
            indices,
            (index) => index,
            (index) => this.#row(index, tabbable),
          )}${gap}</tbody>
        </table>
      </div>
      ${columns.length > mostColumns ? html`<p class="quiet">The first ${mostColumns} of ${counted(columns.length, "column")}. The CSV has them all.</p>` : nothing}`;
  }
}

define("holdfast-grid", GridView);
