import { outputFiles, reportName } from "../../wasm/src/output/files.ts";
import { toJson } from "../../wasm/src/output/json.ts";
import { packAnalysis, savedExtension, zipped } from "../../wasm/src/output/saved.ts";
import type { Selection } from "../../wasm/src/presentation.ts";
import { download } from "../views/download.ts";
import type { Outcome } from "./session.ts";

const stem = ({ data, result }: Outcome): string =>
  `${data.file.name.replace(/(\.\w{1,5})?(\.gz)?$/, "")}-${result.command}`;

function filesOf({ data, options, result }: Outcome): Promise<Map<string, string>> {
  const named = Object.entries({ ...data.options, ...options }).map(([key, value]) => [
    key,
    value instanceof File ? value.name : value,
  ]);
  return outputFiles(result, { table: data.file.name, options: Object.fromEntries(named) });
}

export async function downloadReport(outcome: Outcome): Promise<void> {
  download(`${stem(outcome)}.html`, (await filesOf(outcome)).get(reportName) ?? "");
}

export async function downloadZip(outcome: Outcome): Promise<void> {
  download(`${stem(outcome)}.zip`, zipped(await filesOf(outcome)));
}

export async function downloadSaved(outcome: Outcome, selection: Selection): Promise<void> {
  const { data, options, result } = outcome;
  const saved = await packAnalysis({
    command: result.command,
    table: data.file,
    options: { ...data.options, ...options },
    selection,
    result: toJson(result),
    madeBy: result.version,
  });
  download(stem(outcome) + savedExtension, saved);
}
