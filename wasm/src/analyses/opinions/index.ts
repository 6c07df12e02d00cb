import * as z from "zod";
import type { Analysis } from "../../analysis.ts";
import { count, seed } from "../../options.ts";
import { toMatrix } from "../../table/table.ts";
import { fromOne, pipelineShape, preparationNotes, resolvedPipeline, toCorePipeline } from "../pipeline.ts";
import { type OpinionFindings, presentOpinions } from "./present.ts";

const options = z.strictObject({
  k: count(2, 50, 2).meta({
    title: "Clusters",
    description: "How many clusters SigClust compares in pairs.",
    basic: true,
  }),
  labels: z
    .array(z.int().min(1).max(50))
    .optional()
    .meta({ description: "A cluster for each sample, in place of k.", apiOnly: true }),
  maxK: count(2, 50, 10).meta({ title: "Largest K", description: "The most clusters that Clest tries." }),
  ...pipelineShape,
  sigclustSimulations: count(0, 100000, 1000).meta({
    title: "SigClust null tables",
    description: "For each pair of clusters. 0 skips SigClust.",
  }),
  clestSimulations: count(0, 1000, 19).meta({ title: "Clest null tables", description: "0 skips Clest." }),
  splits: count(1, 1000, 20).meta({ title: "Clest splits", description: "Splits into a learning and a test set." }),
  seed,
});

export const opinionsAnalysis: Analysis<typeof options, OpinionFindings> = {
  name: "opinions",
  title: "Second opinions",
  question: "What do SigClust and Clest say about the number of groups?",
  hidden: true,
  options,
  compute({ core, table, execution }, { labels = [], ...settings }) {
    const given = { ...settings, labels: labels.map((label) => label - 1), pipeline: toCorePipeline(table, settings) };
    const found = core.opinions(toMatrix(table), given, execution);
    return {
      options: { ...settings, ...resolvedPipeline(found.preparation), k: new Set(found.labels).size },
      notes: preparationNotes(table, settings, found.preparation),
      ...found,
      labels: fromOne(found.labels),
      sigclust: found.sigclust.map((pair) => ({ ...pair, a: pair.a + 1, b: pair.b + 1 })),
    };
  },
  present: presentOpinions,
};
