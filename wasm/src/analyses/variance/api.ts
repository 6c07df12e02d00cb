import { command } from "../../command.ts";
import type { varianceAnalysis, varianceFeatureAnalysis } from "./index.ts";

/** Each feature's variance, split among the terms that the design can tell apart. */
export const variance = command<typeof varianceAnalysis>("variance");
export type VarianceResult = Awaited<ReturnType<typeof variance>>;

/** One feature's intervals, values, fixed-effect contrasts and diagnostics, without fitting the others. */
export const varianceFeature = command<typeof varianceFeatureAnalysis>("variance-feature");
export type VarianceFeatureResult = Awaited<ReturnType<typeof varianceFeature>>;
