import * as z from "zod";
import type { Algorithm, CountModel, MarkerMethod, NoiseEstimate } from "#core";
import type { TableInput } from "../../engine/protocol.ts";
import { choice, count, isSource, seed } from "../../options.ts";
import { algorithmNames, pipelineShape } from "../pipeline.ts";

export const methodNames: Record<MarkerMethod, string> = {
  gated: "Gated",
  selective: "Selective",
  permutation: "Permutation",
  split: "Independent test data",
  "count-split": "Count splitting",
};

const noiseNames: Record<NoiseEstimate, string> = {
  covariance: "sample covariance",
  spherical: "one variance",
  "spherical-median": "one variance, from medians",
};

export const countModelNames: Record<CountModel, string> = {
  "negative-binomial": "negative binomial",
  poisson: "Poisson",
};

/** From the API, one value for each sample, with null where it is unknown. */
export type SampleValues = readonly (string | number | null)[];

const isSampleValues = (value: unknown): boolean =>
  Array.isArray(value) && value.every((item) => item === null || typeof item === "string" || Number.isFinite(item));

const column = (title: string, description: string, basic = false) =>
  z
    .custom<string | SampleValues>(
      (value) => typeof value === "string" || isSampleValues(value),
      "expected a metadata column's name, or a text, number or null for each sample",
    )
    .optional()
    .meta({ role: "column", title, description, basic });

const secondTable = (title: string, description: string) =>
  z
    .custom<TableInput>((value) => isSource(value) || (typeof value === "object" && value !== null), "expected a table")
    .optional()
    .meta({ role: "file", title, description });

export const groupShape = {
  k: z.int().min(2).max(50).optional().meta({
    title: "Clusters",
    description: "How many clusters to make. Without it, or labels, the samples are split in two.",
    basic: true,
  }),
  labels: column("Labels", "A metadata column of groups to compare, in place of new clusters.", true),
  labelsFrom: choice({ clustering: "clustering this table", external: "outside this table" })
    .default("clustering")
    .meta({
      title: "Labels came from",
      description: "Only labels that owe nothing to this table, such as a diagnosis, get ordinary tests.",
      basic: true,
    }),
};

export const testShape = {
  donor: column("Donor", "A metadata column that says which samples share a donor, who is then the unit of the test."),
  fdr: z.number().min(0.001).max(0.5).default(0.05).meta({
    title: "False discovery rate",
    description: "The largest q of a marker. It is also the level of the gate and of the intervals.",
  }),
  ...pipelineShape,
  algorithm: choice({ auto: "auto", ...algorithmNames })
    .default("auto")
    .meta({
      title: "Algorithm",
      description: "auto is k-means, which finds the weakest groups, or Ward linkage for selective tests.",
    }),
  sigma: z.number().min(1e-100).max(1e100).optional().meta({
    title: "Noise SD",
    description: "Selective: the known SD of every feature after the transform, with no correlation.",
  }),
  covariance: secondTable("Noise covariance", "Selective: the features' known covariance matrix, after the transform."),
  noise: choice(noiseNames).default("covariance").meta({
    title: "Noise estimate",
    description:
      "Selective: what is estimated from all samples if no noise is given. One variance ignores correlation.",
  }),
  permutations: count(19, 999999, 999).meta({
    title: "Most permutations",
    description: "Permutation: a feature stops earlier once its p-value is clearly large.",
  }),
  testTable: secondTable("Test table", "Split: new samples to test on, laid out like the table, in place of a split."),
  trainFraction: z.number().min(0.05).max(0.95).default(0.5).meta({
    title: "Share clustered",
    description: "Split and count-split: the share of the samples, or of the counts, that makes the clusters.",
  }),
  counts: choice(countModelNames).default("negative-binomial").meta({
    title: "Count model",
    description: "Count-split: Poisson is valid only if counts vary no more than their mean.",
  }),
  dispersion: z.number().min(1e-6).max(1e3).optional().meta({
    title: "Dispersion",
    description: "Count-split: variance = mean + dispersion × mean². By default, estimated for each feature.",
  }),
  seed,
};

export const markersOptions = z.strictObject({
  ...groupShape,
  method: choice(methodNames).default("gated").meta({
    title: "Method",
    description: "How the tests allow for the clusters having come from the same table.",
    basic: true,
  }),
  ...testShape,
});

export type MarkersSettings = z.output<typeof markersOptions>;

/** The settings that markers and calibrate share, with the algorithm chosen. */
export type TestSettings = Omit<MarkersSettings, "method"> & { algorithm: Algorithm };

export function withAlgorithm<Settings extends Omit<MarkersSettings, "method">>(
  settings: Settings,
  methods: MarkerMethod[],
): Settings & TestSettings {
  const usual = methods.includes("selective") ? "ward" : "kmeans";
  return { ...settings, algorithm: settings.algorithm === "auto" ? usual : settings.algorithm };
}
