import * as z from "zod";
import type { Core } from "#core";
import type { TableInput } from "../engine/protocol.ts";
import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { isSource } from "../options.ts";
import type { Report } from "./body.ts";
import { completeDistances } from "./distance-checks.ts";
import { checkSampleIds, toldApart } from "./ids.ts";
import { Journal } from "./journal.ts";
import { checkSize } from "./limits.ts";
import { readMetadata } from "./metadata.ts";
import { fileOptions, type ReadSettings } from "./options.ts";
import type { PortableTable } from "./portable.ts";
import { annotate, read } from "./read.ts";
import { fromRows } from "./rows.ts";
import { quoted } from "./sheet.ts";
import { allocateValues, type Table, weighed } from "./table.ts";

const annotation = z.object({
  name: z.string(),
  kind: z.enum(["category", "number"]),
  values: z.array(z.string().nullable()),
});

const tableShape = z.object({
  kind: z.enum(["measurements", "distances"]).default("measurements"),
  samples: z.array(z.string()).min(1),
  values: z.instanceof(Float64Array, { error: "expected a Float64Array" }),
  annotations: z.array(annotation).default([]),
  samplesIn: z.enum(["rows", "columns"]).default("rows"),
  notes: z.array(z.string()).default([]),
});

const featuresShape = z.object({ features: z.array(z.string()).min(1) });

function checked<Shape extends z.ZodType>(shape: Shape, input: object): z.output<Shape> {
  const { data, error } = shape.safeParse(input);
  if (!error) return data;
  throw new InputError(`The table's field "${error.issues[0]?.path.join(".")}" is wrong: ${error.issues[0]?.message}.`);
}

/** One table is analysed many times, and checking its ids can take longer than the analysis. */
let last = { json: "", features: [] as string[] };

function featuresOf(input: Table | PortableTable): string[] {
  if (!("featuresJson" in input)) return toldApart(checked(featuresShape, input).features);
  const json = input.featuresJson;
  if (json !== last.json) last = { json, features: featuresOf({ features: JSON.parse(json) } as Table) };
  return last.features;
}

function fromObject(input: Table | PortableTable, { samplesIn }: ReadSettings): Table {
  if (typeof input !== "object" || input === null || !("values" in input && "samples" in input)) {
    throw new InputError("Give a file's contents, a table from readTable, or rows of numbers.");
  }
  if (input.reading?.problem) throw new InputError(input.reading.problem);
  const table = { ...checked(tableShape, input), features: featuresOf(input) };
  const { samples, features, values, annotations } = table;
  // A table that was read from a file was weighed then.
  if (!input.reading) weighed(values);
  checkSize(samples.length, features.length);
  if (values.length !== samples.length * features.length) {
    throw new InputError(
      `The table has ${counted(values.length, "value")} for ${counted(samples.length, "sample")} and ` +
        `${counted(features.length, "feature")}. Give one for each pair, feature by feature, with NaN where missing.`,
    );
  }
  const uneven = annotations.find((column) => column.values.length !== samples.length);
  if (uneven)
    throw new InputError(`The annotation ${quoted(uneven.name)} needs one value for each sample, null where missing.`);
  if (samplesIn && samplesIn !== table.samplesIn && table.kind === "measurements") {
    throw new InputError(
      `This table was read with its samples in ${table.samplesIn}. To turn it, read the file again.`,
    );
  }
  checkSampleIds(samples, (i) => `position ${i + 1}`);
  return input.reading ? { ...table, reading: input.reading } : table;
}

function asDistances(table: Table): Table {
  const { samples, features } = table;
  if (samples.length !== features.length) {
    throw new InputError(
      `A distance matrix is square, but this table has ${counted(samples.length, "sample")} and ` +
        `${counted(features.length, "feature")}. Leave out the option "distances".`,
    );
  }
  if (features.some((id, j) => id !== samples[j] && id !== `feature${j + 1}`)) {
    throw new InputError(
      'In a distance matrix, the features repeat the samples, in the same order. Read the file with the option "distances".',
    );
  }
  // The caller's own memory may be shared, and must not change.
  const values = allocateValues(table.values.length);
  values.set(table.values);
  completeDistances(values, samples);
  return { ...table, kind: "distances", features: samples, values };
}

/** Any input of the API as a table. */
export async function toTable(
  core: Core,
  input: TableInput,
  settings: ReadSettings = {},
  report?: Report,
): Promise<Table> {
  if (isSource(input)) return read(core, input, settings, report);
  const misplaced = fileOptions.keyof().options.find((key) => settings[key] !== undefined);
  if (misplaced)
    throw new InputError(`The option "${misplaced}" applies only to a file. Give it to readTable, with the file.`);
  const given = Array.isArray(input) ? fromRows(input, settings.samplesIn ?? "rows") : fromObject(input, settings);
  const isUnchecked = given.kind === "distances" ? !given.reading : settings.distances;
  const table = isUnchecked ? asDistances(given) : given;
  const [journal, metadata] = [new Journal(), await readMetadata(core, settings)];
  const annotated = annotate(table, metadata, settings, journal);
  const { unmatched } = journal.reading;
  return metadata && table.reading ? { ...annotated, reading: { ...table.reading, unmatched } } : annotated;
}
