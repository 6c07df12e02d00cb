import * as z from "zod";
import type { Association } from "#core";
import type { Analysis, Findings } from "../../analysis.ts";
import { partOf } from "../../engine/progress.ts";
import { counted } from "../../format.ts";
import { seed } from "../../options.ts";
import type { DataTable } from "../../presentation.ts";
import { toDesignColumn } from "../variance/columns.ts";

export type ColumnAssociation = { column: string } & Association;

export interface AssociationFindings extends Findings {
  associations: ColumnAssociation[];
}

export const measureNames: Record<Association["measure"], string> = {
  "cramers-v": "Cramér's V",
  "eta-squared": "eta squared",
};

export function associationTable(associations: ColumnAssociation[]): DataTable {
  return {
    id: "associations",
    title: "How closely the clusters follow each metadata column",
    caption:
      "Strength runs from 0 to 1, and chance is its mean for shuffled clusters. Each p is for that column alone.",
    columns: ["Column", "Measure", "Strength", "Chance", "p", "Samples"],
    rows: associations.map(({ column, measure, strength, chance, p, n }) => [
      column,
      measureNames[measure],
      strength,
      chance,
      p,
      n,
    ]),
  };
}

export const associationMethods =
  "Clusters were compared with each metadata column by Cramér's V or eta squared, with permutation p-values and a Bonferroni correction over the columns.";

const options = z.strictObject({ labels: z.array(z.int().min(1).max(1000)).meta({ apiOnly: true }), seed });

export const associationAnalysis: Analysis<typeof options, AssociationFindings> = {
  name: "association",
  title: "Metadata",
  question: "Do the clusters follow a metadata column?",
  hidden: true,
  options,
  compute({ core, table: { annotations }, execution }, { labels, seed }) {
    const associations = annotations.map((annotation, c) => {
      const part = partOf(execution, c / annotations.length, (c + 1) / annotations.length);
      return {
        column: annotation.name,
        ...core.association(labels, toDesignColumn(annotation), { seed, permutations: 9999 }, part),
      };
    });
    return { options: { seed }, notes: [], associations };
  },
  present: ({ associations }) => ({
    headline: `The clusters were compared with ${counted(associations.length, "metadata column")}.`,
    tone: "neutral",
    paragraphs: [],
    limits: "An association does not show which is the cause.",
    methods: associationMethods,
    choices: [],
    figures: [],
    tables: [associationTable(associations)],
  }),
};
