import * as z from "zod";
import type { Core, Inspection } from "#core";
import type { Analysis, Findings } from "../../analysis.ts";
import { counted, formatNumber, listed } from "../../format.ts";
import type { Reading, Table } from "../../table/table.ts";
import { inspectionTables } from "./tables.ts";

const options = z.strictObject({});

export interface InspectFindings extends Findings, Inspection {
  features: string[];
  /** Null unless the table came from a file. `columns` lists only those that are not measurements. */
  reading: Pick<Reading, "layout" | "sheet" | "settledBy" | "columns" | "skipped" | "unmatched"> | null;
}

function summarise({ layout, sheet, settledBy, columns, skipped, unmatched }: Reading): InspectFindings["reading"] {
  return {
    layout,
    sheet,
    settledBy,
    columns: columns.filter(({ role }) => role !== "measurement"),
    skipped,
    unmatched,
  };
}

/** A few features at a time, so that the core never holds a second copy of a large table. */
function inspectInBlocks(core: Core, { samples, features, values }: Table): Inspection {
  const rows = samples.length;
  const step = Math.ceil(2 ** 18 / rows);
  const blocks = Array.from({ length: Math.ceil(features.length / step) }, (_, b) => {
    const block = values.subarray(b * step * rows, (b + 1) * step * rows);
    return core.inspect({ rows, columns: block.length / rows, values: block });
  });
  const ends = blocks.flatMap(({ minimum, maximum }) => [minimum, maximum]).filter((end) => end !== null);
  return {
    featureMeans: blocks.flatMap(({ featureMeans }) => featureMeans),
    missing: blocks.reduce((sum, { missing }) => sum + missing, 0),
    minimum: ends.length > 0 ? Math.min(...ends) : null,
    maximum: ends.length > 0 ? Math.max(...ends) : null,
  };
}

export const inspectAnalysis: Analysis<typeof options, InspectFindings> = {
  name: "inspect",
  title: "Table",
  question: "Was the file read as intended?",
  options,
  compute: ({ core, table }) => ({
    options: {},
    notes: [],
    features: table.features,
    ...inspectInBlocks(core, table),
    reading: table.reading ? summarise(table.reading) : null,
  }),
  present(result) {
    const { samples, features, missing, minimum, maximum, reading } = result;
    const { samplesIn, distances } = result.options;
    const count = counted(samples.length, "sample");
    return {
      headline: distances
        ? `Distances between ${count}.`
        : `${count} (in ${samplesIn}) and ${counted(features.length, "feature")}.`,
      tone: "neutral",
      paragraphs: [
        ...(reading ? [`Format: ${reading.layout}${reading.sheet === null ? "" : `, sheet "${reading.sheet}"`}.`] : []),
        `Samples: ${listed(samples, 5)}.`,
        ...(distances ? [] : [`Features: ${listed(features, 5)}.`]),
        `Values run from ${formatNumber(minimum)} to ${formatNumber(maximum)}, with ${counted(missing, "missing value")}.`,
      ],
      limits: "This is the table as read, before any transform or filter.",
      methods: "",
      choices: [],
      figures: [],
      tables: inspectionTables(result),
    };
  },
};
