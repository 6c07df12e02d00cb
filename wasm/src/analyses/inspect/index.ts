import * as z from "zod";
import type { Inspection } from "#core";
import type { Analysis, Findings } from "../../analysis.ts";
import { counted, formatNumber, listed } from "../../format.ts";
import { type Reading, toMatrix } from "../../table/table.ts";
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

export const inspectAnalysis: Analysis<typeof options, InspectFindings> = {
  name: "inspect",
  title: "Table",
  question: "Was the file read as intended?",
  options,
  compute: ({ core, table }) => ({
    options: {},
    notes: [],
    features: table.features,
    ...core.inspect(toMatrix(table)),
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
