import type * as z from "zod";
import type { TableInput } from "../engine/protocol.ts";
import { InputError } from "../errors.ts";
import { isSource } from "../options.ts";
import type { readOptions } from "./options.ts";
import { read } from "./read.ts";
import { allocateValues, type Table } from "./table.ts";

/** Any input of the API as a table. */
export async function toTable(input: TableInput, options: z.output<typeof readOptions>): Promise<Table> {
  if (isSource(input)) return read(input, options);
  if (!Array.isArray(input)) {
    if (input?.values instanceof Float64Array) return input;
    throw new InputError("Give a file's contents, a table from readTable, or rows of numbers.");
  }
  const samples = input.map((_, i) => `sample${i + 1}`);
  const features = Array.from(input[0] ?? [], (_, j) => `feature${j + 1}`);
  const values = allocateValues(samples.length * features.length);
  input.forEach((row, i) => {
    for (let j = 0; j < features.length; j++) values[j * samples.length + i] = row[j] ?? Number.NaN;
  });
  const kind = options.distances ? "distances" : "measurements";
  return { kind, samples, features, values, annotations: [], samplesIn: "rows", notes: [] };
}
