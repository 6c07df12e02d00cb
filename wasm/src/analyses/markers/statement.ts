// Each method's null hypothesis, what made its labels, and what it tested.
import type { MarkerMethod } from "#core";
import { counted, formatCount, formatNumber, formatPercent } from "../../format.ts";
import { algorithmNames } from "../pipeline.ts";
import { countModelNames } from "./options.ts";
import { isExternal, type Statement, type Tested } from "./result.ts";

const unrelated = "The feature is independent of the features that make the clusters.";

export const nullHypotheses: Record<MarkerMethod, string> = {
  gated:
    "The samples are one population with these correlations. Where that is rejected: the feature has the same mean in the two clusters.",
  selective: "The feature has the same mean in the two clusters, given that clustering chose them. Noise is Gaussian.",
  permutation: unrelated,
  split: unrelated,
  "count-split": "The feature has the same expected count in the two clusters, and counts follow the chosen model.",
};

const sampleCount = ({ groups }: Tested): number => groups.reduce((sum, { size }) => sum + size, 0);

function labelsOrigin(result: Tested): string {
  const { options, preparation, heldOut } = result;
  if (options.labels !== null) {
    const source = options.labels === true ? "The labels were given" : `The labels are the column ${options.labels}`;
    return isExternal(result)
      ? `${source}, and are said to owe nothing to this table.`
      : `${source}, and count as clusters made from this table.`;
  }
  const isSplit = options.method === "split" && !options.testTable;
  const samples = isSplit
    ? `a random ${formatCount(sampleCount(result) - heldOut.length)} of the ${counted(sampleCount(result), "sample")}`
    : `all ${counted(sampleCount(result), "sample")}`;
  const counts = options.method === "count-split" ? `${formatPercent(options.trainFraction)} of each count, in ` : "";
  const features = counted(preparation.features.length, preparation.top > 0 ? "most variable feature" : "feature");
  return `The clusters came from ${algorithmNames[options.algorithm]} on ${counts}${samples} and ${features}.`;
}

function noiseText({ options, sigma }: Tested): string {
  if (sigma !== null) return `${options.sigma === undefined ? "an estimated" : "a known"} SD of ${formatNumber(sigma)}`;
  return options.covariance ? "the given covariance" : "the covariance of all samples";
}

function whatWasTested(result: Tested): string {
  const { options, tests, pairs, heldOut, withinDonors } = result;
  const features = counted(tests.length / Math.max(pairs.length, 1), "feature");
  const were = tests.length === pairs.length ? "was" : "were";
  const pairing = withinDonors ? ", paired within donors" : "";
  const unit = options.donor ? ` Each donor's mean in a group is one unit${pairing}.` : "";
  if (isExternal(result)) return `${features} ${were} compared by Welch's t-test.${unit}`;
  if (options.method === "gated" && pairs.every(({ p }) => p === null)) {
    return "Only the separation of the clusters was tested, on the same data.";
  }
  const byMethod: Record<MarkerMethod, string> = {
    gated: "on the same samples, by Welch's t-test shrunk by the inflation that clustering causes",
    selective: `on the same samples, against a normal with ${noiseText(result)}, truncated to the differences that give the same clusters`,
    permutation: `on the same samples, each against up to ${counted(options.permutations, "shuffle")} of its own values with the clustering done again`,
    split: `by t-tests on ${counted(heldOut.length, "other sample")}, each given the nearest cluster mean without the tested feature`,
    "count-split": `by t-tests on the rest of each count, unlogged, after ${countModelNames[options.counts]} thinning`,
  };
  return `${features} ${were} tested ${byMethod[options.method]}.${unit}`;
}

export function statement(result: Tested): Statement {
  return {
    nullHypothesis: isExternal(result)
      ? "The feature has the same mean in the two groups."
      : nullHypotheses[result.options.method],
    labels: labelsOrigin(result),
    tested: whatWasTested(result),
  };
}
