// What a method assumed, or could not do, on this table.
import { counted, listed } from "../../format.ts";
import { algorithmNames } from "../pipeline.ts";
import { isExternal, type Tested } from "./result.ts";

type Note = string | false;

/** The core tests no smaller cluster, except by the selective and permutation methods. */
export const fewestInCluster = 5;

function gatedNotes({ options, groups }: Tested): Note[] {
  const small = groups.filter(({ size }) => size < fewestInCluster).map(({ name }) => name);
  const standsIn = options.labels || options.donor || options.distance !== "euclidean";
  return [
    options.labels !== null &&
      "The labels were taken to come from clustering this table. If they did not, as with a diagnosis, set --labels-from external.",
    Boolean(standsIn) && "The gate compared these clusters with k-means clusters of one population.",
    small.length > 0 &&
      `Clusters of fewer than ${fewestInCluster} samples are not tested, because outliers would pass for markers: ${listed(small)}.`,
  ];
}

function selectiveNotes({ options, preparation, pairs, sigma }: Tested): Note[] {
  const { algorithm } = options;
  const isScaled = !["none", "center"].includes(preparation.scale);
  const steps = [preparation.top > 0 && "selection", isScaled && "scaling"].filter((step) => step !== false);
  const isEstimated = options.sigma === undefined && !options.covariance;
  return [
    steps.length > 0 && `The tests condition on the clusters, but not on the ${listed(steps)} of features before them.`,
    isEstimated &&
      "The noise was estimated from all samples, so the tests are approximate, and cautious where groups are real. They are exact with --sigma or --covariance.",
    sigma !== null && "The features were taken to be uncorrelated. If they are not, these p-values are too small.",
    (algorithm === "average" || algorithm === "mcquitty") &&
      `Here ${algorithmNames[algorithm]} averages squared distances, so its clusters can differ from those of other analyses.`,
    algorithm === "kmeans" &&
      "Here k-means is Lloyd's, and every step of every start is conditioned on. That costs power: Ward linkage usually finds more.",
    pairs.every(({ statistic }) => statistic === undefined) &&
      "Clusters were not tested on all features at once: that needs a given noise, or twice as many samples as features and none redundant.",
  ];
}

function permutationNotes({ options, tests, markers }: Tested): Note[] {
  const needed = Math.ceil(tests.length / (options.permutations + 1) / options.fdr);
  const smallest = tests.filter(({ p }) => p !== null && p * (options.permutations + 1) < 1.5).length;
  return [
    markers.length === 0 &&
      smallest > 0 &&
      `${counted(smallest, "test")} reached the smallest p that these permutations allow, and a marker needs ${needed} such tests. Raise --permutations.`,
  ];
}

function untestedNotes(result: Tested): Note[] {
  const { options, pairs, tests } = result;
  const method = isExternal(result) ? "external" : options.method;
  const perPair = tests.length / pairs.length;
  const isOpen = (at: number): boolean => method !== "gated" || pairs[Math.floor(at / perPair)]?.p !== null;
  const untested = tests.filter(({ p }, at) => p === null && isOpen(at)).length;
  const fewest = method === "split" || method === "count-split" ? `${fewestInCluster} samples` : "2 values";
  const reason =
    method === "selective"
      ? "tied distances put the clusters on the edge of changing"
      : `a group has fewer than ${fewest}${options.donor ? " or 2 donors" : ""}, or neither group varies`;
  return [untested > 0 && `No test was made for ${counted(untested, "comparison")}: ${reason}.`];
}

export function methodNotes(result: Tested): string[] {
  const byMethod: Partial<Record<string, (result: Tested) => Note[]>> = {
    gated: gatedNotes,
    selective: selectiveNotes,
    permutation: permutationNotes,
  };
  const own = isExternal(result) ? [] : (byMethod[result.options.method]?.(result) ?? []);
  return [...own, ...untestedNotes(result)].filter((note) => note !== false);
}
