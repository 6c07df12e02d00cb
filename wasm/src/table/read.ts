import Papa from "papaparse";
import type * as z from "zod";
import { InputError } from "../errors.ts";
import type { readOptions } from "./options.ts";
import { allocateValues, type Source, type Table } from "./table.ts";

async function cells(source: Source): Promise<string[][]> {
  const text = await new Blob([source as BlobPart]).text();
  return Papa.parse<string[]>(text, { skipEmptyLines: true }).data;
}

export async function read(source: Source, options: z.output<typeof readOptions>): Promise<Table> {
  const [header, ...rows] = await cells(source);
  if (!header || rows.length === 0) throw new InputError("The file has no rows of data.");
  const inRows = options.samplesIn !== "columns";
  const rowIds = rows.map((row) => row[0] ?? "");
  const [samples, features] = inRows ? [rowIds, header.slice(1)] : [header.slice(1), rowIds];
  const values = allocateValues(samples.length * features.length);
  rows.forEach((row, r) => {
    for (let c = 1; c < header.length; c++) {
      values[inRows ? (c - 1) * rows.length + r : r * samples.length + c - 1] = Number.parseFloat(row[c] ?? "");
    }
  });
  const [names = [], ...records] = options.metadata ? await cells(options.metadata) : [];
  const byId = new Map(records.map((record) => [record[0], record]));
  const annotations = names.slice(1).map((name, c) => ({
    name,
    kind: "category" as const,
    values: samples.map((id) => byId.get(id)?.[c + 1] ?? null),
  }));
  const kind = options.distances ? "distances" : "measurements";
  return { kind, samples, features, values, annotations, samplesIn: inRows ? "rows" : "columns", notes: [] };
}
