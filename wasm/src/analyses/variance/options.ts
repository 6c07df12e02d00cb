import * as z from "zod";
import type { Transform, VarianceMethod } from "#core";
import { choice, flag } from "../../options.ts";
import { pipelineShape } from "../pipeline.ts";

export const methodNames: Record<VarianceMethod, string> = {
  reml: "REML",
  ml: "maximum likelihood",
  anova: "ANOVA moments",
};

const names = (most: number) => z.array(z.string()).max(most).default([]);

const modelShape = {
  random: names(32).meta({
    title: "Random terms",
    description:
      "Columns whose levels are a sample of many. a:b is an interaction, a/b nests b in a, a*b crosses both.",
    role: "columns",
  }),
  fixed: names(100).meta({
    title: "Fixed covariates",
    description: "Columns such as age or sex, adjusted for and given their own share.",
    role: "columns",
  }),
  method: choice(methodNames)
    .default("reml")
    .meta({ title: "Method", description: "reml and ml suit any design; anova needs a balanced one." }),
  confidence: z.number().min(0.5).max(0.999).default(0.95).meta({
    title: "Confidence",
    description: "The level of the intervals.",
  }),
  transform: pipelineShape.transform,
};

export const varianceOptions = z.strictObject({
  cohort: z.string().optional().meta({
    title: "Cohort",
    description: "The column that holds the cohort, study or site. With no terms given, they are chosen for you.",
    role: "column",
    basic: true,
  }),
  platform: z.string().optional().meta({
    title: "Platform",
    description: "The column that holds the platform or batch. Its interaction with the cohort is fitted too.",
    role: "column",
    basic: true,
  }),
  ...modelShape,
  intervals: flag(false).meta({
    title: "Intervals for every feature",
    description: "Profile-likelihood intervals for all variances. They take several times as long as the fit.",
  }),
  features: names(20).meta({
    title: "Features to look at",
    description: "Names of features for which to add intervals, values by cell, contrasts and diagnostics.",
  }),
});

export const featureOptions = z.strictObject({
  feature: z.string().meta({ title: "Feature", description: "The feature's name." }),
  ...modelShape,
});

export type VarianceSettings = z.output<typeof varianceOptions>;
export type ModelSettings = z.output<z.ZodObject<typeof modelShape>>;

/** The model that was fitted: every term spelt out, and `auto` resolved. */
export type ResolvedModel = Omit<ModelSettings, "transform"> & { transform: Transform };
