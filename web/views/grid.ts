import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { counted } from "../../wasm/src/format.ts";
import { displayCell } from "../../wasm/src/output/cells.ts";
import type { Cell, Selection } from "../../wasm/src/presentation.ts";
import { announce, define } from "../elements.ts";
import { Newest } from "../newest.ts";
import { ask } from "../studio/client.ts";
import type { Source } from "../studio/protocol.ts";
import type { Rows, Sorting } from "../studio/rows.ts";
import { basics } from "../styles.ts";

const rowHeight = 30;
const rowsInView = 12;
const spareRows = 10;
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
    ...Object.fromEntries(["source", "label", "selects", "selection"].map((name) => [name, { attribute: false }])),
    ...Object.fromEntries(
      ["search", "sorting", "topRow", "cursor", "view", "problem"].map((name) => [name, { state: true }]),
    ),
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
  declare source: Source;
  declare label: string;
  /** The key of the selection that a row sets: to its first cell, or in a figure's numbers to the cell of that name. */
  declare selects: string | undefined;
  declare selection: Selection | undefined;
  declare search: string | undefined;
  declare sorting: Sorting | undefined;
  declare topRow: number | undefined;
  /** The one row that Tab reaches. Arrow keys move it. */
  declare cursor: number | undefined;
  /** The rows that are in the page. */
  declare view: Rows | undefined;
  declare problem: string | undefined;
  readonly #views = new Newest<Rows>(({ value, problem }) => Object.assign(this, { view: value, problem }), this);

  get #scroller(): HTMLElement {
    return this.renderRoot.querySelector(".scroll") as HTMLElement;
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.has("search") || changed.has("sorting")) {
      this.#scroller.scrollTop = 0;
      this.topRow = 0;
    }
    if (!["source", "search", "sorting", "topRow"].some((name) => changed.has(name))) return;
    const { source, search = "", sorting, topRow = 0 } = this;
    const range = { from: topRow - spareRows, count: rowsInView + 2 * spareRows };
    this.#views.run(() => ask("rows", { ...source, search, sorting, ...range }));
  }

  override updated(): void {
    if (!this.view) return;
    const { columnCount, first, rows, found } = this.view;
    // The policy forbids style attributes, but not this way of setting them.
    this.style.setProperty("--columns", String(columnCount));
    const [above, below] = this.renderRoot.querySelectorAll<HTMLElement>(".gap td");
    if (above) above.style.height = `${first * rowHeight}px`;
    if (below) below.style.height = `${(found - first - rows.length) * rowHeight}px`;
  }

  #scrolled(): void {
    if (this.view?.rows.length === this.view?.found) return;
    // Columns keep their widths while other rows pass through them.
    const headers = [...this.renderRoot.querySelectorAll("th")].filter(({ style }) => !style.width);
    for (const [header, width] of headers.map((th) => [th, th.offsetWidth] as const)) header.style.width = `${width}px`;
    this.topRow = Math.floor(this.#scroller.scrollTop / rowHeight);
  }

  async #moveFrom(index: number, { first, rows, found }: Rows, event: KeyboardEvent): Promise<void> {
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    this.cursor = Math.max(0, Math.min(index + step, found - 1));
    if (this.cursor < first || this.cursor >= first + rows.length) {
      this.#scroller.scrollTop = this.cursor * rowHeight;
      this.#scrolled();
      await this.updateComplete;
      await this.#views.idle;
    }
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('td button[tabindex="0"]')?.focus();
  }

  /** The column whose cells select, or -1. */
  #keyColumn({ columns }: Rows): number {
    const { selects, source } = this;
    if (selects === undefined) return -1;
    return source.kind === "tables" ? 0 : columns.findIndex((name) => name.toLowerCase() === selects.toLowerCase());
  }

  #header(name: string, column: number, { numeric }: Rows): TemplateResult {
    // A number that is shown only as a warning must not rank anything.
    if (name.endsWith("(invalid)")) return html`<th scope="col" class="number"><span>${name}</span></th>`;
    const descending = this.sorting?.column === column ? this.sorting.descending : undefined;
    const sort = (): void => {
      this.sorting = descending ? undefined : { column, descending: descending === false };
    };
    const order = descending === undefined ? nothing : descending ? "descending" : "ascending";
    return html`<th scope="col" class=${numeric[column] ? "number" : ""} aria-sort=${order}>
      <button @click=${sort}>${name || html`<span class="unseen">Column ${column + 1}</span>`}</button></th>`;
  }

  #row(view: Rows, index: number, tabbable: number): TemplateResult {
    const keyColumn = this.#keyColumn(view);
    const selects = keyColumn < 0 ? undefined : this.selects;
    const row = view.rows[index - view.first] ?? [];
    const isSelected = selects !== undefined && this.selection?.[selects] === row[keyColumn];
    const select = (): void => {
      this.cursor = index;
      if (selects) announce(this, "holdfast-select", { [selects]: row[keyColumn] ?? undefined });
    };
    const button = (
      text: string,
    ): TemplateResult => html`<button tabindex=${index === tabbable ? 0 : -1} aria-pressed=${isSelected}
      @keydown=${(event: KeyboardEvent) => this.#moveFrom(index, view, event)}>${text}</button>`;
    const cell = (
      value: Cell,
      c: number,
    ): TemplateResult => html`<td class=${view.numeric[c] ? "number" : String(value).length > 40 ? "prose" : ""}
      title=${value === null ? nothing : value}>${c === keyColumn ? button(displayCell(value)) : displayCell(value)}</td>`;
    return html`<tr class=${isSelected ? "selected" : ""} aria-rowindex=${index + 2} @click=${select}>${row.map(cell)}</tr>`;
  }

  #searchBox({ found }: Rows): TemplateResult {
    const typed = ({ target }: Event): void => {
      this.search = (target as HTMLInputElement).value;
    };
    return html`<div class="row">
      <input type="search" placeholder="Search" aria-label="Search ${this.label}" autocomplete="off" @input=${typed} />
      <span class="quiet" role="status">${this.search ? `${counted(found, "row")} found` : ""}</span>
    </div>`;
  }

  override render(): unknown {
    const { view, problem } = this;
    if (!view) return problem ? html`<p class="problem">This table could not be shown: ${problem}</p>` : nothing;
    const { columns, numeric, first, rows, found, rowCount, columnCount } = view;
    const indices = rows.map((_, i) => first + i);
    const tabbable =
      indices.find((index) => index === this.cursor) ??
      Math.min(Math.max(first, this.topRow ?? 0), first + rows.length - 1);
    const gap = html`<tr class="gap" aria-hidden="true"><td></td></tr>`;
    return html`
      ${(rowCount > rowsInView && !numeric.every(Boolean)) || this.search ? this.#searchBox(view) : nothing}
      <div class="scroll" tabindex="0" role="group" aria-label=${this.label} @scroll=${this.#scrolled}>
        <table class="${this.#keyColumn(view) < 0 ? "" : "selectable"} ${rows.length === found ? "short" : ""}" aria-rowcount=${found + 1}>
          <thead><tr aria-rowindex="1">${columns.map((name, c) => this.#header(name, c, view))}</tr></thead>
          <tbody>${gap}${repeat(
            indices,
            (index) => index,
            (index) => this.#row(view, index, tabbable),
          )}${gap}</tbody>
        </table>
      </div>
      ${columns.length < columnCount ? html`<p class="quiet">The first ${columns.length} of ${counted(columnCount, "column")}. The CSV has them all.</p>` : nothing}`;
  }
}

define("holdfast-grid", GridView);
