import * as z from "zod";
import type { Inspection } from "#core";
import type { Analysis, Findings } from "../../analysis.ts";
import { counted, formatNumber, listed } from "../../format.ts";
import { toMatrix } from "../../table/table.ts";

const options = z.strictObject({});

export interface InspectFindings extends Findings, Inspection {
  features: string[];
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
  }),
  present: ({ samples, features, featureMeans, missing, minimum, maximum, annotations, options: { samplesIn } }) => ({
    headline: `${counted(samples.length, "sample")} (in ${samplesIn}) and ${counted(features.length, "feature")}.`,
    tone: "neutral",
    paragraphs: [
      `Samples: ${listed(samples, 5)}.`,
      `Features: ${listed(features, 5)}.`,
      `Values run from ${formatNumber(minimum)} to ${formatNumber(maximum)}, with ${counted(missing, "missing value")}.`,
      ...(annotations.length > 0 ? [`Metadata: ${listed(annotations.map(({ name }) => name))}.`] : []),
    ],
    limits: "This is the table as read, before any transform or filter.",
    methods: "",
    choices: [],
    figures: [],
    tables: [
      {
        id: "feature-means",
        title: "Mean of each feature",
        columns: ["Feature", "Mean"],
        rows: features.map((feature, j) => [feature, featureMeans[j] ?? null]),
      },
    ],
  }),
};
