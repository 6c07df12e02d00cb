// Works out what to read and run from files, an example's name or an element's attributes.
import { InputError } from "../../wasm/src/errors.ts";
import type { SavedAnalysis } from "../../wasm/src/output/saved.ts";
import { baseName } from "../../wasm/src/output/settings.ts";
import { examples } from "../examples.ts";
import { ask } from "../studio/client.ts";

export type Options = Record<string, unknown>;

export interface Opening {
  files?: File[] | undefined;
  example?: string | undefined;
  /** The address of a table, or `#id` of an element that holds its text. */
  data?: string | undefined;
  metadata?: string | undefined;
  analysis?: string | undefined;
  /** JSON. */
  options?: string | undefined;
}

export interface Plan {
  table: File;
  /** For reading and for the analysis. */
  options: Options;
  command: string | undefined;
  /** A user's own file is shown before it is analysed. */
  runsAtOnce: boolean;
  credit?: string;
  saved?: SavedAnalysis;
}

export const exampleFiles = async (): Promise<Record<string, string>> => (await import("examples:data")).default;

async function examplePlan(name: string, analysis: string | undefined): Promise<Plan> {
  const example = examples.find((candidate) => candidate.name === name);
  if (!example) {
    throw new InputError(`There is no example "${name}". Choose from ${examples.map((one) => one.name).join(", ")}.`);
  }
  const texts = await exampleFiles();
  const file = (fileName: string): File => new File([texts[fileName] ?? ""], fileName);
  const metadata = `${name}_samples.csv` in texts ? { metadata: file(`${name}_samples.csv`) } : {};
  const command = analysis ?? example.analysis;
  const options = { samplesIn: "rows", ...metadata, ...(command === example.analysis && example.options) };
  return { table: file(`${name}.csv`), options, command, runsAtOnce: true, credit: example.credit };
}

async function filesPlan(files: File[], command: string | undefined): Promise<Plan> {
  // Of two files, the one that is named like metadata is the metadata, and otherwise the smaller.
  const looksLikeMetadata = ({ name }: File): number => Number(/meta|sample|clinical|pheno|annot|coldata/i.test(name));
  const [table, metadata, extra] = files.toSorted(
    (a, b) => looksLikeMetadata(a) - looksLikeMetadata(b) || b.size - a.size,
  );
  if (!table || extra) throw new InputError("Give one table, or one table and its metadata.");
  const saved = await ask("reopen", { file: table });
  if (!saved) return { table, options: { metadata }, command, runsAtOnce: false };
  return { table: saved.table, options: saved.options, command: saved.result.command, runsAtOnce: true, saved };
}

async function hostFile(address: string): Promise<File> {
  if (address.startsWith("#")) {
    const text = document.getElementById(address.slice(1))?.textContent;
    if (!text) throw new InputError(`The page has no element ${address} with a table in it.`);
    return new File([text.trim()], `${address.slice(1)}.csv`);
  }
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok)
    throw new InputError(`${address} could not be loaded. Check the address, and that this page may read it.`);
  return new File([await response.blob()], baseName(new URL(response.url).pathname));
}

function optionsFrom(json: string | undefined): Options {
  try {
    return { ...JSON.parse(json || "{}") };
  } catch {
    throw new InputError(`The options must be JSON, such as {"maxK": 5}, not ${json}.`);
  }
}

export async function planFor({ files, example, data = "", metadata, analysis, options }: Opening): Promise<Plan> {
  const given = optionsFrom(options);
  if (metadata) given.metadata = await hostFile(metadata);
  const plan = example
    ? await examplePlan(example, analysis)
    : await filesPlan(files ?? [await hostFile(data)], analysis);
  return plan.saved ? plan : { ...plan, options: { ...plan.options, ...given }, runsAtOnce: !files };
}
