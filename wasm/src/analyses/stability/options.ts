import * as z from "zod";
import type { Algorithm } from "#core";
import { choice, seed } from "../../options.ts";
import { algorithmNames, pipelineShape } from "../pipeline.ts";
import { matrixSize, resamples } from "../resampling-options.ts";
import { drawShape, k } from "./resampling.ts";

const algorithms = z.preprocess(
  (given: Algorithm | Algorithm[]) => (typeof given === "string" ? given.split(",") : given),
  z.array(choice(algorithmNames)).min(1),
);

export const stabilityOptions = z.strictObject({
  k,
  ...pipelineShape,
  algorithm: algorithms.default(["pam", "ward", "average"]).meta({
    title: "Algorithms",
    description: "Each is run on the same resamples. The first is the one reported on.",
    basic: true,
  }),
  perturbation: choice({ subsample: "subsample", bootstrap: "bootstrap", noise: "measurement noise" })
    .default("subsample")
    .meta({ title: "Perturbation", description: "How each resample differs from the table.", basic: true }),
  resamples,
  ...drawShape,
  noise: z.number().min(0).max(10).default(0.25).meta({
    title: "Noise",
    description: "For measurement noise: its SD, as a multiple of each feature's SD.",
  }),
  minCoverage: z
    .union([z.enum(["auto"]), z.number().min(0).max(1)])
    .default("auto")
    .meta({
      title: "Least pair coverage",
      description:
        "A pair drawn together in a smaller share of resamples is ignored. auto is 0.5, or half the mean coverage for bootstraps and small subsamples.",
    }),
  stableThreshold: z.number().min(0).max(1).default(0.75).meta({
    title: "Stability threshold",
    description: "A sample is stable if its mean co-clustering with its own cluster reaches this.",
  }),
  matrixSize,
  seed,
});

export type StabilitySettings = z.output<typeof stabilityOptions>;
