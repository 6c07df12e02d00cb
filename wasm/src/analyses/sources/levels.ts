// The names of levels, each by what sets it apart from the baseline.
import type { FeatureLevel, InstabilitySource, ModelLevel, PreprocessingLevel, SpecificationFit } from "#core";
import { counted, formatCount } from "../../format.ts";
import { algorithmNames, distanceNames } from "../pipeline.ts";
import { drawWords } from "../stability/resampling.ts";
import type { Contrast, Sources } from "./compute.ts";

const filters = { variance: "variance", mad: "MAD", cv: "CV" };
const scales = {
  none: "unscaled",
  center: "centred",
  zscore: "z-scores",
  robust: "robust z-scores",
  range: "range 0 to 1",
};
const transforms = { none: "not logged", log2: "log2", "log-counts": "normalised log counts" };

export function featureLevelName({ top, filter, reselected }: FeatureLevel): string {
  if (top === 0) return "all features";
  return `top ${formatCount(top)} by ${filters[filter]}${reselected ? " in a resample" : ""}`;
}

function preprocessingName({ options }: Sources, { transform, scale }: PreprocessingLevel): string {
  return transform === options.transform ? scales[scale] : transforms[transform];
}

function modelName({ options }: Sources, { k, distance, algorithm }: ModelLevel): string {
  if (k !== options.k) return `K = ${k}`;
  if (algorithm !== options.algorithm) return algorithmNames[algorithm];
  if (distance !== options.distance && !options.distances) return `${distanceNames[distance]} distance`;
  return `${algorithmNames[algorithm]}, K = ${k}`;
}

/** The sources whose levels make up a specification. */
export const choices = ["features", "preprocessing", "model"] as const satisfies (keyof SpecificationFit)[];

/** The baseline first, and uncrossed models last. */
export function levelNames(result: Sources): Record<(typeof choices)[number], string[]> {
  const { features, preprocessing, models, uncrossedModels } = result.levels;
  return {
    features: features.map(featureLevelName),
    preprocessing: preprocessing.map((level) => preprocessingName(result, level)),
    model: [...models, ...uncrossedModels].map((level) => modelName(result, level)),
  };
}

export function contrastName(result: Sources, { source, level }: Contrast): string {
  if (source === "sampling") return "another resample";
  if (source === "initialization") return "another seed";
  if (level !== null) return levelNames(result)[source][level] as string;
  return result.selection ? featureLevelName({ ...result.selection.rule, reselected: true }) : "selected in a resample";
}

export const isCrossed = ({ levels }: Sources, { source, level }: Contrast): boolean =>
  source !== "model" || (level ?? 0) < levels.models.length;

function whyFixed({ options }: Sources, source: InstabilitySource): string {
  if (options.hold?.includes(source)) return "held fixed";
  if (source === "sampling") return "there are no different resamples";
  if (source === "initialization") {
    const isRandom = ["kmeans", "spectral", "mixture"].includes(options.algorithm);
    return isRandom ? "one seed" : `${algorithmNames[options.algorithm]} has no random start`;
  }
  if (source !== "model" && options.distances) return "a distance matrix has no features";
  return source === "features" ? "all features are used" : "only one level";
}

/** What was crossed for a source, or why nothing was. */
export function levelsInWords(result: Sources, source: InstabilitySource): string {
  const { levels, options } = result;
  if (result.shares[source] === null) return `not applicable: ${whyFixed(result, source)}`;
  if (source === "sampling") return drawWords(levels.resamples, options);
  if (source === "initialization")
    return `${counted(levels.seeds, "seed")}, each the best of ${counted(options.starts, "start")}`;
  return levelNames(result)
    [source].slice(0, source === "model" ? levels.models.length : undefined)
    .join("; ");
}
