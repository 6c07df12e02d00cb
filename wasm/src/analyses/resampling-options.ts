// The options that the analyses of resamples share.
import * as z from "zod";
import { count } from "../options.ts";

const mostResamples = 2000;

export const resamples = count(2, mostResamples, 100).meta({
  title: "Resamples",
  description: "How many resamples are clustered.",
});

export const fraction = (units: string) =>
  z
    .number()
    .min(0.1)
    .max(1)
    .default(0.8)
    .meta({
      title: "Share of samples",
      description: `The share of ${units} in each subsample.`,
    });

export const subsamples = z
  .array(z.array(z.int32().min(0)))
  .min(1)
  .max(mostResamples)
  .optional()
  .meta({
    description: "Positions of samples, from 0, to use in place of random resamples.",
    apiOnly: true,
  });

export const matrixSize = count(10, 10000, 1000).meta({
  title: "Matrix rows",
  description: "A matrix of pairs with more rows is reported in pooled blocks. No statistic depends on it.",
});
