import * as z from "zod";
import { choice } from "../../options.ts";
import { consensusOptions } from "../consensus/options.ts";
import { methodNames as markerMethods, markersOptions } from "../markers/options.ts";
import { methodNames as varianceMethods, varianceOptions } from "../variance/options.ts";

const { subsamples: _, ...consensus } = consensusOptions.shape;
const { labels, labelsFrom, donor, fdr, sigma, covariance, testTable } = markersOptions.shape;
const { cohort, platform, random, fixed, intervals } = varianceOptions.shape;

const advanced = <Schema extends z.ZodType>(schema: Schema): Schema => schema.meta({ ...schema.meta(), basic: false });

/** Each goes to the analyses that have an option of its name. Their own commands have finer ones. */
export const auditOptions = z.strictObject({
  k: z.int().min(2).max(50).optional().meta({
    title: "Clusters (K)",
    description: "The K at which the later questions are asked. By default the best one, or 2 if there are no groups.",
    basic: true,
  }),
  ...consensus,
  maxK: advanced(consensus.maxK),
  method: choice({ ...markerMethods, ...varianceMethods })
    .optional()
    .meta({ title: "Method", description: "For markers (gated by default) or for variance (reml by default)." }),
  labels: advanced(labels),
  labelsFrom: advanced(labelsFrom),
  donor,
  fdr,
  sigma,
  covariance,
  testTable,
  cohort: advanced(cohort),
  platform: advanced(platform),
  random,
  fixed,
  intervals,
});

export type AuditSettings = z.output<typeof auditOptions>;
