import * as z from "zod";
import type { ConsensusOptions, NullModel, Objective } from "#core";
import { choice, count, flag, seed } from "../../options.ts";
import { pipelineShape } from "../pipeline.ts";
import { fraction, matrixSize, resamples, subsamples } from "../resampling-options.ts";

export const objectiveNames: Record<Objective, string> = { entropy: "entropy", pac: "PAC" };

export const nullNames: Record<NullModel, string> = {
  rotation: "rotation",
  "reverse-pca": "reverse PCA",
  cholesky: "Cholesky",
  gradient: "gradient",
};

const ownShape = {
  maxK: count(2, 50, 10).meta({ title: "Largest K", description: "The most clusters to try.", basic: true }),
  resamples,
  fraction: fraction("the samples"),
  featureFraction: z.number().min(0.01).max(1).default(1).meta({
    title: "Share of features",
    description: "The share of the features in each subsample. Below 1 is much slower.",
  }),
  subsamples,
  simulations: count(0, 9999, 99).meta({
    title: "Null tables",
    description: "How many tables of one population to compare with. With 0, K is chosen by a penalty.",
  }),
  objective: choice(objectiveNames)
    .default("entropy")
    .meta({ title: "Objective", description: "How instability is scored." }),
  null: choice(nullNames)
    .default("rotation")
    .meta({ title: "Null model", description: "How tables of one population are drawn." }),
  separation: flag(true).meta({
    title: "Test separation",
    description: "The separation test, and with it the verdict.",
  }),
  matrixSize,
  seed,
} satisfies Record<Exclude<keyof ConsensusOptions, "pipeline" | "nullModel"> | "null", z.ZodType>;

const { maxK, ...rest } = ownShape;

export const consensusOptions = z.strictObject({
  maxK,
  ...pipelineShape,
  algorithm: pipelineShape.algorithm.meta({ ...pipelineShape.algorithm.meta(), basic: true }),
  ...rest,
  secondOpinions: flag(false).meta({
    title: "Second opinions",
    description: "Also run SigClust at the best K, and Clest.",
  }),
});

export type ConsensusSettings = z.output<typeof consensusOptions>;
