// A saved analysis is a zip of the input files, the options, and the result as a record.
import { strFromU8, unzipSync } from "fflate";
import * as z from "zod";
import type { Envelope } from "../analysis.ts";
import { InputError } from "../errors.ts";
import type { Selection } from "../presentation.ts";
import { toJson } from "./json.ts";
import { recordFrom } from "./record.ts";
import { zipped } from "./zip.ts";

const format = "holdfast-analysis";
const formatVersion = 1;
const manifestName = "analysis.json";
const resultName = "result.json";
const mostBytes = 2 ** 31;

export interface SavedAnalysis {
  table: File;
  /** Those for reading and those of the analysis. A file option holds a File. */
  options: Record<string, unknown>;
  selection: Selection;
  result: Envelope;
}

const manifest = z.object({
  format: z.literal(format),
  formatVersion: z.int(),
  madeBy: z.string(),
  command: z.string(),
  options: z.record(z.string(), z.unknown()),
  /** The name that each input had, by its option. Its bytes are at `inputs/OPTION`. */
  files: z.object({ table: z.string() }).catchall(z.string()),
  selection: z.record(z.string(), z.union([z.string(), z.number()])),
});

export async function packAnalysis({
  table,
  options,
  selection,
  result,
}: SavedAnalysis): Promise<Uint8Array<ArrayBuffer>> {
  const entries = Object.entries({ table, ...options });
  const files = entries.filter((entry): entry is [string, File] => entry[1] instanceof File);
  const description = {
    format,
    formatVersion,
    command: result.command,
    selection,
    madeBy: result.version,
    options: Object.fromEntries(entries.filter(([, value]) => !(value instanceof File))),
    files: Object.fromEntries(files.map(([key, { name }]) => [key, name])),
  };
  const contents = new Map<string, string | Uint8Array>([[manifestName, JSON.stringify(description, null, 2)]]);
  for (const [key, file] of files) contents.set(`inputs/${key}`, new Uint8Array(await file.arrayBuffer()));
  return zipped(contents.set(resultName, toJson(result)));
}

function unpack(bytes: Uint8Array): SavedAnalysis {
  let size = 0;
  const entries = unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      if (size > mostBytes)
        throw new InputError("This saved analysis unpacks to more than 2 GB. Open its table instead.");
      return true;
    },
  });
  const entry = (name: string) => z.instanceof(Uint8Array).parse(entries[name]);
  const description = JSON.parse(strFromU8(entry(manifestName)));
  if (description.formatVersion > formatVersion) {
    throw new InputError(`A later Holdfast (${description.madeBy}) saved this analysis. Open it with that version.`);
  }
  const { command, options, files, selection } = manifest.parse(description);
  const input = (key: string, name: string): File => new File([entry(`inputs/${key}`)], name);
  const { table, ...others } = files;
  for (const [key, name] of Object.entries(others)) options[key] = input(key, name);
  return {
    table: input("table", table),
    options,
    selection,
    result: recordFrom(strFromU8(entry(resultName)), command),
  };
}

export async function unpackAnalysis(file: File): Promise<SavedAnalysis> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return unpack(bytes);
  } catch (failure) {
    if (failure instanceof InputError) throw failure;
    throw new InputError(
      `${file.name} is damaged, or is not a saved analysis. Save it again, or open the original table.`,
    );
  }
}

/** By its first entry rather than its name, which mail programs and people change. */
export async function isSavedAnalysis(file: File): Promise<boolean> {
  const firstNameAt = 30;
  const firstName = await file.slice(firstNameAt, firstNameAt + manifestName.length).text();
  return firstName === manifestName || file.name.endsWith(".holdfast");
}
