import * as z from "zod";
import type { ConsensusOptions, NullModel, Objective } from "#core";
import { choice, count, flag, seed } from "../../options.ts";
import { pipelineShape } from "../pipeline.ts";

export const objectiveNames: Record<Objective, string> = { entropy: "entropy", pac: "PAC" };

export const nullNames: Record<NullModel, string> = {
  rotation: "rotation",
  "reverse-pca": "reverse PCA",
  cholesky: "Cholesky",
  gradient: "gradient",
};

const mostResamples = 2000;

const ownShape = {
  maxK: count(2, 50, 10).meta({ title: "Largest K", description: "The most clusters to try.", basic: true }),
  resamples: count(2, mostResamples, 100).meta({
    title: "Resamples",
    description: "How many subsamples are clustered.",
  }),
  fraction: z.number().min(0.1).max(1).default(0.8).meta({
    title: "Share of samples",
    description: "The share of the samples in each subsample.",
  }),
  featureFraction: z.number().min(0.01).max(1).default(1).meta({
    title: "Share of features",
    description: "The share of the features in each subsample. Below 1 is much slower.",
  }),
  subsamples: z
    .array(
      z.array(
        z
          .int()
          .min(0)
          .max(2 ** 31 - 1),
      ),
    )
    .min(1)
    .max(mostResamples)
    .optional()
    .meta({
      description: "Positions of samples, from 0, to use in place of random subsamples.",
      apiOnly: true,
    }),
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
  matrixSize: count(10, 10000, 1000).meta({
    title: "Matrix rows",
    description: "A consensus matrix with more rows is reported in pooled blocks. No statistic depends on it.",
  }),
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
