import type { AlgorithmStability, ClusterRecord } from "#core";
import { counted, formatCount, formatNumber, formatPercent, listed } from "../../format.ts";
import type { Presentation } from "../../presentation.ts";
import { algorithmNames, preparationMethods } from "../pipeline.ts";
import type { Stability } from "./compute.ts";
import { capitalised, drawWords } from "./resampling.ts";

/** A number between -1 and 1. */
export const score = (value: number | null): string => (value === null ? "undefined" : value.toFixed(2));

/** The ids of the samples that are a cluster by themselves. */
export function singletons(samples: string[], labels: number[]): string[] {
  return samples.filter((_, i) => labels.indexOf(labels[i] as number) === labels.lastIndexOf(labels[i] as number));
}

export const outlierWords = (alone: string[]): string =>
  alone.length === 1
    ? `${alone[0]} is a cluster of one, and may be an outlier`
    : `${listed(alone, 4)} are clusters of one, and may be outliers`;

/** Least stable first. */
function unstableSamples({ samples }: Stability, { bySample, sampleStability }: AlgorithmStability): string[] {
  return [...samples.keys()]
    .filter((i) => bySample[i]?.stable === false)
    .sort((a, b) => (sampleStability[a] ?? 0) - (sampleStability[b] ?? 0))
    .map((i) => samples[i] as string);
}

function perturbationWords({ options }: Stability): string {
  if (options.perturbation !== "noise") return drawWords(options.resamples, options);
  return `${counted(options.resamples, "copy", "copies")} of the table with Gaussian noise of ${options.noise} feature SDs`;
}

const unjudged = ({ sampleStability }: AlgorithmStability): number =>
  sampleStability.filter((value) => value === null).length;

const changesNothing = ({ options, samples, resampleSizes }: Stability): boolean =>
  options.perturbation === "noise" ? options.noise === 0 : resampleSizes.every((size) => size === samples.length);

function verdict(result: Stability, found: AlgorithmStability): Pick<Presentation, "headline" | "tone"> {
  const setting = `${algorithmNames[found.algorithm]}, K = ${result.options.k}`;
  const all = counted(result.samples.length, "sample");
  if (changesNothing(result)) {
    return { headline: "Every resample is the whole table, so stability was not tested.", tone: "neutral" };
  }
  if (found.status === "undetermined") {
    const headline = "No pair within a cluster was drawn often enough to judge. Lower the least pair coverage.";
    return { headline, tone: "neutral" };
  }
  if (found.status === "review") {
    const unstable = unstableSamples(result, found);
    const verb = unstable.length === 1 ? "is" : "are";
    return {
      headline: `${formatCount(unstable.length)} of ${all} ${verb} unstable (${setting}): ${listed(unstable, 4)}.`,
      tone: "caution",
    };
  }
  if (unjudged(found) === 0)
    return { headline: `All ${all} are stable in their clusters (${setting}).`, tone: "positive" };
  const judged = result.samples.length - unjudged(found);
  return {
    headline: `${formatCount(judged)} of ${all} are stable, and the rest cannot be judged (${setting}).`,
    tone: "caution",
  };
}

export function answer(result: Stability, found: AlgorithmStability): Pick<Presentation, "headline" | "tone"> {
  const { headline, tone } = verdict(result, found);
  const alone = singletons(result.samples, found.labels);
  return { headline: alone.length > 0 ? `${outlierWords(alone)}. ${headline}` : headline, tone };
}

function clusterWords({ samples, options }: Stability, { byCluster, labels }: AlgorithmStability): string {
  const alone = singletons(samples, labels);
  const numbers = (test: (cluster: ClusterRecord) => boolean) =>
    byCluster.flatMap((cluster, c) => (test(cluster) ? [`cluster ${c + 1} (${score(cluster.jaccard)})`] : []));
  const weak = numbers(({ jaccard, size }) => jaccard <= 0.75 && size > 1);
  const [weakest] = byCluster.filter(({ size }) => size > 1).sort((a, b) => a.jaccard - b.jaccard);
  const recovery =
    weak.length > 0
      ? `Mean Jaccard similarity is 0.75 or less, so recovery is poor, for ${listed(weak)}. ${weak.length > 1 ? "The weakest" : "It"} dissolved in ${weakest?.dissolved} of ${options.resamples} resamples.`
      : `Every cluster${alone.length > 0 ? " of two or more" : ""} is recovered, with a mean Jaccard similarity above 0.75.`;
  return alone.length === 0 ? recovery : `${recovery} A cluster of one has no stability, and counts as unstable.`;
}

function comparison({ specifications }: Stability, found: AlgorithmStability): string {
  const others = specifications.flatMap((other, a) =>
    other === found
      ? []
      : [
          `${score(found.ariWith[a] ?? null)} with ${algorithmNames[other.algorithm]} (mean ARI over resamples ${score(other.meanAri)})`,
        ],
  );
  return others.length === 0
    ? "No other algorithm was compared."
    : `On the full data, ${algorithmNames[found.algorithm]} had an ARI of ${listed(others, 11)}.`;
}

export function paragraphs(result: Stability, found: AlgorithmStability): string[] {
  const range =
    found.minAri === 1 ? "was always 1" : `averaged ${score(found.meanAri)} and fell as low as ${score(found.minAri)}`;
  const agreement = `Over ${perturbationWords(result)}, agreement with the full-data clusters (ARI, where 1 is identical and 0 is chance) ${range}.`;
  return [`${agreement} ${clusterWords(result, found)}`, comparison(result, found)];
}

export const limits = ({ options }: Stability): string =>
  "Stable clusters are reproducible under this perturbation, which does not make them real: one population can be cut the same way every time. The threshold is a prompt for review, not a test." +
  (options.distances ? "" : " Features were selected and scaled once, on all samples.");

function sizeWords(sizes: number[]): string {
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  return least === most ? counted(most, "sample") : `${formatCount(least)} to ${formatCount(most)} distinct samples`;
}

/** Everything that a reader needs to judge the analysis and to repeat it. */
export function methods(result: Stability, found: AlgorithmStability): string {
  const { options, samples } = result;
  const sizes = found.byCluster.map(({ size }) => size);
  const representatives = found.byCluster.map(({ representative }) => {
    const rate = found.bySample[representative]?.representativeRate ?? null;
    return `${samples[representative]} (${rate === null ? "never drawn" : formatPercent(rate)})`;
  });
  return [
    preparationMethods(options, result.preparation),
    `${capitalised(algorithmNames[found.algorithm])} divided the ${counted(samples.length, "sample")} into ${sizes.length} clusters of ${listed(sizes.map(formatCount), 100)} (mean silhouette ${score(found.silhouette)}).`,
    `Holdfast ${result.version} repeated the clustering on ${perturbationWords(result)} (${sizeWords(result.resampleSizes)} each; seed ${options.seed}).`,
    `The adjusted Rand index (ARI; Hubert and Arabie 1985) with the full-data clusters had mean ${score(found.meanAri)}, SD ${score(found.sdAri)} and minimum ${score(found.minAri)}.`,
    `Among pairs with a coverage of at least ${formatNumber(options.minCoverage)}, mean co-clustering was ${score(found.meanWithin)} within clusters and ${score(found.meanBetween)} between them.`,
    `Sample stability had mean ${score(found.meanStability)} and minimum ${score(found.minStability)}, and ${formatPercent(found.shareStable)} of samples reached the threshold of ${options.stableThreshold}.`,
    `Cluster-wise Jaccard similarities (Hennig 2007) were ${listed(
      found.byCluster.map(({ jaccard }) => score(jaccard)),
      100,
    )}.`,
    `The representatives, with how often each was chosen again when drawn, were ${listed(representatives, 100)}.`,
    comparison(result, found),
  ].join(" ");
}
