import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { counted, listed } from "../../wasm/src/format.ts";
import type { Annotation, Reading, Table } from "../../wasm/src/table/table.ts";
import { define, tell } from "../elements.ts";
import { basics } from "../styles.ts";
import { inPageTerms, readFields } from "../views/wording.ts";
import { cornerStyles, cornerTemplate } from "./corner.ts";
import type { Options } from "./opening.ts";
import { needsOrientation, orientationQuestion, orientationStyles } from "./orientation.ts";
import "./options-form.ts";
import type { Import } from "./session.ts";

const otherFields = readFields
  .filter(({ key }) => !["samplesIn", "metadata", "sheet"].includes(key))
  .map((field) => (["asCategory", "asNumber"].includes(field.key) ? { ...field, role: "columns" as const } : field));

const fact = (term: string, value: unknown): TemplateResult => html`<div><dt>${term}</dt><dd>${value}</dd></div>`;

function described({ name, kind, values }: Annotation): string {
  const levels = new Set(values.filter((value) => value !== null)).size;
  return `${name} (${levels === 0 ? "empty" : kind === "number" ? "numbers" : counted(levels, "level")})`;
}

/** Shows how a file was read, and lets it be read in another way. Tells `reread` with the new Import. */
export class ImportPreview extends LitElement {
  static override properties = { source: { attribute: false } };
  static override styles = [
    basics,
    cornerStyles,
    orientationStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.7em; align-content: start; }
      dl { display: grid; font-size: 0.93em; }
      dl > div { display: grid; gap: 0.1em 1em; align-items: baseline; padding: 0.5em 0; border-top: 1px solid var(--line); }
      @container (min-width: 560px) { dl > div { grid-template-columns: 10em minmax(0, 1fr); } }
      dt { color: var(--muted); }
      dd { min-width: 0; }
      ul { padding-left: 1.1em; }
      summary { color: var(--accent); font-size: 0.93em; }
      holdfast-options { margin-top: 0.9em; }
      dd .quiet { margin-top: 0.3em; }
      .dropping { background: var(--tint); }
    `,
  ];
  declare source: Import;

  #reread = (changes: Options): void => {
    tell(this, "reread", { ...this.source, options: { ...this.source.options, ...changes } });
  };

  #orientation(): TemplateResult {
    const { table, options } = this.source;
    const settledBy = table?.reading?.settledBy;
    const chosen = options.samplesIn ?? (settledBy ? table.samplesIn : undefined);
    const button = (samplesIn: string): TemplateResult =>
      html`<button aria-pressed=${chosen === samplesIn} @click=${() => this.#reread({ samplesIn })}>Samples in ${samplesIn}</button>`;
    return html`<div class="segments" role="group" aria-label="Orientation">${["rows", "columns"].map(button)}</div>`;
  }

  #sheets({ sheets, sheet }: Reading): TemplateResult {
    const { metadata, metadataSheet, sheet: asked } = this.source.options;
    // Another sheet has other columns, so the options that name them go.
    const chosen = ({ target }: Event): void =>
      tell(this, "reread", {
        ...this.source,
        options: { metadata, metadataSheet, sheet: (target as HTMLSelectElement).value },
      });
    return html`<select aria-label="Sheet" @change=${chosen}>
      ${sheets.map((name) => html`<option value=${name} .selected=${live(name === (sheet ?? asked))}>${name}</option>`)}
    </select>`;
  }

  #setMetadata(metadata: File | undefined): void {
    this.#reread({
      metadata,
      metadataId: undefined,
      metadataSheet: undefined,
      asCategory: undefined,
      asNumber: undefined,
    });
  }

  #dragged(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    (event.currentTarget as Element).classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") this.#setMetadata(event.dataTransfer.files[0]);
  }

  #metadata(): TemplateResult {
    const { metadata } = this.source.options;
    const remove = html`<button class="plain" aria-label="Remove the metadata" @click=${() => this.#setMetadata(undefined)}>Remove</button>`;
    const picker = html`<holdfast-picker noun="metadata" label="Add metadata"
        @pick=${({ detail }: CustomEvent<File[]>) => this.#setMetadata(detail[0])}></holdfast-picker>
      <p class="quiet">Optional: a row for each sample, with its batch, site or diagnosis. It can be dropped here.</p>`;
    return html`<div @dragover=${this.#dragged} @dragleave=${this.#dragged} @drop=${this.#dragged}>
      ${metadata instanceof File ? html`${metadata.name} ${remove}` : picker}</div>`;
  }

  #facts(): unknown[] {
    const { table } = this.source;
    const { samples = [], features = [], annotations = [], notes = [], reading }: Partial<Table> = table ?? {};
    const { unmatched, skipped = [] } = reading ?? {};
    const list = (items: string[]): TemplateResult => html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
    const skippedLines = skipped.map(({ line, text, reason }) => `Line ${line}, ${reason}: ${text}`);
    const sheet = reading && reading.sheets.length > 1 && fact("Sheet", this.#sheets(reading));
    if (needsOrientation(table)) return [sheet, fact("Metadata", this.#metadata())].filter(Boolean);
    return [
      sheet,
      table?.kind !== "distances" &&
        (samples.length > 0 || reading?.corner.length) &&
        fact("Orientation", this.#orientation()),
      samples.length > 0 && fact(counted(samples.length, "sample"), listed(samples, 6)),
      samples.length > 0 &&
        table?.kind !== "distances" &&
        fact(counted(features.length, "feature"), listed(features, 4)),
      fact("Metadata", this.#metadata()),
      annotations.length > 0 && fact(counted(annotations.length, "annotation"), listed(annotations.map(described), 20)),
      unmatched?.samples.length && fact("No metadata for", listed(unmatched.samples, 20)),
      unmatched?.metadata.length && fact("Only in the metadata", listed(unmatched.metadata, 20)),
      skipped.length > 0 &&
        fact(
          "Skipped",
          html`<details ?open=${skipped.length <= 3}><summary>Lines left out</summary>${list(skippedLines)}</details>`,
        ),
      notes.length > 0 && fact("Notes", list(notes.map((note) => inPageTerms(note)))),
    ].filter(Boolean);
  }

  override render(): TemplateResult {
    const { table, options, problem } = this.source;
    const alert = problem ? html`<p class="problem" role="alert">${inPageTerms(problem)}</p>` : nothing;
    return html`
      ${table && needsOrientation(table) ? orientationQuestion(table, (samplesIn) => this.#reread({ samplesIn })) : alert}
      ${table?.reading?.corner.length ? cornerTemplate(table, table.reading, options, this.#reread) : nothing}
      <dl>${this.#facts()}</dl>
      <details>
        <summary>More ways to read the file</summary>
        <holdfast-options .fields=${otherFields} .values=${options} .columns=${table?.annotations.map(({ name }) => name) ?? []}
          @option=${({ detail }: CustomEvent<Options>) => this.#reread(detail)}></holdfast-options>
      </details>`;
  }
}

define("holdfast-import", ImportPreview);
