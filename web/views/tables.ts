import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { counted } from "../../wasm/src/format.ts";
import type { Selection } from "../../wasm/src/presentation.ts";
import { define } from "../elements.ts";
import { ask } from "../studio/client.ts";
import { basics } from "../styles.ts";
import { download } from "./download.ts";
import "./grid.ts";
import type { ShownTable } from "./shown.ts";

/** A result's tables, each of which opens by its title. The first starts open, unless all are `folded`. */
export class Tables extends LitElement {
  static override properties = {
    tables: { attribute: false },
    selection: { attribute: false },
    command: {},
    folded: { type: Boolean },
    toggled: { state: true },
  };
  static override styles = [
    basics,
    css`
      .table { padding: 0 clamp(0.6em, 2cqi, 1.2em); }
      .table + .table { border-top: 1px solid var(--line); }
      .row { flex-wrap: nowrap; }
      h3 { flex: 1; font-size: 1em; }
      :host([folded]) h3 { font-size: 0.9em; font-weight: 400; }
      h3 button { display: flex; align-items: baseline; gap: 0.7em; width: 100%; padding: 0.7em 0; border: 0; background: none; text-align: start; }
      h3 button:hover { color: var(--accent); }
      h3 button::before { content: ""; flex: none; width: 0.45em; height: 0.45em; border: solid var(--accent); border-width: 0 2px 2px 0; rotate: -45deg; translate: 0 -0.12em; }
      h3 button[aria-expanded="true"]::before { rotate: 45deg; translate: 0 -0.25em; }
      h3 .quiet { font-weight: 400; white-space: nowrap; }
      .plain { font-size: 0.8em; }
      p { max-width: 60em; margin-bottom: 0.6em; }
      holdfast-grid { padding-bottom: 1.1em; }
    `,
  ];
  declare tables: ShownTable[];
  declare selection: Selection;
  /** Starts the names of their files. */
  declare command: string;
  declare folded: boolean;
  declare toggled: Record<string, boolean> | undefined;

  #table(table: ShownTable, index: number): TemplateResult {
    const { id, title, caption, rowCount, selects, source } = table;
    const isOpen = this.toggled?.[id] ?? (index === 0 && !this.folded);
    const toggle = (): void => {
      this.toggled = { ...this.toggled, [id]: !isOpen };
    };
    const contents = html`${caption ? html`<p class="quiet">${caption}</p>` : nothing}
      <holdfast-grid .source=${source} .label=${title} .selects=${selects} .selection=${this.selection}></holdfast-grid>`;
    return html`<div class="table" data-id=${id}>
      <div class="row">
        <h3><button aria-expanded=${isOpen} @click=${toggle}>${title} <span class="quiet">${counted(rowCount, "row")}</span></button></h3>
        <button class="plain" aria-label="CSV of ${title}" @click=${(event: Event) => download(event, `${this.command}-${id}.csv`, () => ask("csv", source))}>CSV</button>
      </div>
      ${isOpen ? contents : nothing}
    </div>`;
  }

  override render(): TemplateResult {
    return html`<div class="card">${repeat(
      this.tables,
      ({ id }) => id,
      (table, index) => this.#table(table, index),
    )}</div>`;
  }
}

define("holdfast-tables", Tables);
