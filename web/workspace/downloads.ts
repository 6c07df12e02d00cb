import { html, type TemplateResult } from "lit";
import type { Selection } from "../../wasm/src/presentation.ts";
import { ask } from "../studio/client.ts";
import { download } from "../views/download.ts";
import type { Outcome } from "./outcomes.ts";

/** The buttons that download a whole result. */
export function downloadsTemplate({ data, result, ...outcome }: Outcome, selection: Selection): TemplateResult {
  const stem = `${data.file.name.replace(/(\.\w{1,5})?(\.gz)?$/, "")}-${result.command}`;
  const options = { ...data.options, ...outcome.options };
  const named = Object.entries(options).map(([key, value]) => [key, value instanceof File ? value.name : value]);
  const given = { table: data.file.name, options: Object.fromEntries(named) };
  const button = (label: string, title: string, extension: string, make: () => Promise<Blob>): TemplateResult =>
    html`<button title=${title} @click=${(event: Event) => download(event, stem + extension, make)}>${label}</button>`;
  const save = () => ask("save", { result, table: data.file, options, selection });
  return html`<div slot="actions" class="exports row" role="group" aria-label="Downloads">
    ${button("Report", "One HTML file to read, print or send", ".html", () => ask("report", { result, given }))}
    ${button("All files", "The report, with every table and chart as a file", ".zip", () => ask("allFiles", { result, given }))}
    ${button("Save analysis", "The data and the settings, to reopen here", ".holdfast", save)}
  </div>`;
}
