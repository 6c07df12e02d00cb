import * as z from "zod";
import type { InstabilitySource } from "#core";
import { choice, count, seed } from "../../options.ts";
import { algorithmNames, distanceNames, filterNames, pipelineShape, scaleNames, transformNames } from "../pipeline.ts";
import { clusterCount, drawShape, k } from "../stability/resampling.ts";

export const sourceNames: Record<InstabilitySource, string> = {
  sampling: "Sampling",
  features: "Feature selection",
  preprocessing: "Preprocessing",
  initialization: "Initialization",
  model: "Model",
};

export const allSources = Object.keys(sourceNames) as InstabilitySource[];

const levels = <Level extends z.ZodType>(level: Level, title: string, description: string) =>
  z.array(level).max(20).optional().meta({ title, description });

export const sourcesOptions = z.strictObject({
  k,
  ...pipelineShape,
  algorithm: pipelineShape.algorithm.meta({
    title: "Algorithm",
    description: "The baseline, which every other choice is compared with.",
    basic: true,
  }),
  hold: z
    .array(choice(sourceNames))
    .optional()
    .meta({ title: "Hold fixed", description: "Sources to keep at the baseline, because you have settled them." }),
  tryTop: levels(
    z.union([z.enum(["all"]), z.int32().min(1)]),
    "Feature counts to try",
    "By default half and twice those kept, or a half and a quarter if auto kept all of 50 or more.",
  ),
  tryFilter: levels(choice(filterNames), "Rankings to try", "By default variance and mad."),
  tryTransform: levels(
    choice(transformNames),
    "Transforms to try",
    "By default the other logarithm for counts, and log2 for skewed positive values.",
  ),
  tryScale: levels(choice(scaleNames), "Scalings to try", "By default none, zscore and robust."),
  tryK: levels(
    clusterCount,
    "Other K to try",
    "By default K - 1 and K + 1, where their silhouette is at least 90% of the baseline's.",
  ),
  tryDistance: levels(
    choice(distanceNames),
    "Distances to try",
    "By default euclidean and manhattan, and pearson for 50 features or more.",
  ),
  tryAlgorithm: levels(
    choice(algorithmNames),
    "Algorithms to try",
    "By default pam, kmeans, ward and mixture; for a distance matrix pam, ward and average.",
  ),
  perturbation: choice({ subsample: "subsample", bootstrap: "bootstrap" })
    .default("subsample")
    .meta({ title: "Sampling", description: "How resamples are drawn." }),
  resamples: count(2, 500, 8).meta({
    title: "Resamples",
    description: "How many are crossed with every other choice.",
  }),
  ...drawShape,
  seeds: z
    .union([z.enum(["auto"]), z.int().min(1).max(100)])
    .default("auto")
    .meta({
      title: "Seeds",
      description:
        "How often each run is repeated from new starts. auto is 4 if the baseline starts at random, else 1.",
    }),
  repeats: count(2, 500, 20).meta({
    title: "Repeats",
    description: "How many resamples, selections and seeds are tried with everything else at the baseline.",
  }),
  seed,
});

export type SourcesSettings = z.output<typeof sourcesOptions>;
