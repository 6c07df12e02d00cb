import type { ConsensusFit } from "#core";
import { counted, formatCount, formatP, listed } from "../../format.ts";
import type { Presentation } from "../../presentation.ts";
import { algorithmNames, preparationMethods } from "../pipeline.ts";
import type { Consensus } from "./compute.ts";
import { nullNames, objectiveNames } from "./options.ts";

export const fitAt = ({ byK }: Consensus, k: number): ConsensusFit => (byK[k - 2] ?? byK[0]) as ConsensusFit;

/** The K to go on with. Where there are no groups, the best K would pass for a recommendation. */
export const usualK = ({ verdict, bestK }: Consensus): number => (verdict === "none" ? 2 : bestK);

export function clusterSizes({ k, labels }: ConsensusFit): number[] {
  return Array.from({ length: k }, (_, c) => labels.filter((label) => label === c + 1).length);
}

/** A lone sample is no group, and neither is a cluster that holds nothing but outliers. */
function groupCount(result: Consensus): number {
  const fit = fitAt(result, result.bestK);
  const [sizes, outliers] = [clusterSizes(fit), new Set(result.outliers)];
  const isInGroup = (label: number, i: number): boolean =>
    sizes[label - 1] !== 1 && !outliers.has(result.samples[i] as string);
  return new Set(fit.labels.filter(isInGroup)).size;
}

function groupsHeadline(result: Consensus): string {
  const groups = groupCount(result);
  if (groups === result.bestK) return `The data support ${groups} groups.`;
  return groups > 1
    ? `The data support ${groups} groups, beside some samples that stand apart.`
    : "The samples are not one population, but a few that stand apart hide how many groups there are.";
}

/** A Monte Carlo p-value cannot go below what its number of null tables allows. */
function pText(p: number | null, nulls: number): string {
  return `p ${p !== null && p < 1 && p * (nulls + 1) < 1.5 ? "≤" : "="} ${formatP(p)}`;
}

function whyNotGroups({ stabilityP, gradientP }: Consensus, stability: string): string {
  if (stabilityP === null) return "Whether the boundaries are more stable than chance was not tested.";
  return gradientP === null
    ? `But the boundaries between clusters are no more stable than chance (${stability}).`
    : `The clusters are stable too (${stability}), but samples spread evenly along one axis would split as cleanly (p = ${formatP(gradientP)}).`;
}

export function verdictWords(result: Consensus): Pick<Presentation, "headline" | "tone" | "paragraphs"> {
  const { verdict, bestK, options, stabilityP } = result;
  const separation = pText(result.separationP, result.separationSimulations);
  const stability = pText(stabilityP, options.simulations);
  const sizes = `At K = ${bestK} the clusters hold ${listed(clusterSizes(fitAt(result, bestK)).map(formatCount), 12)} samples.`;
  if (verdict === "groups") {
    const evidence = `The samples are more separated (${separation}) and their clusters more stable (${stability}) than one population with the same correlations would give, and a gradient does not explain them.`;
    return { headline: groupsHeadline(result), tone: "positive", paragraphs: [`${evidence} ${sizes}`] };
  }
  if (verdict === "structure") {
    const boundaries = whyNotGroups(result, stability);
    return {
      headline: "There is structure, but no clear groups: weak groups, or a gradient.",
      tone: "caution",
      paragraphs: [
        `The samples are more separated than one bell-shaped population would be (${separation}). ${boundaries}`,
        `If you must split them, K = ${bestK} holds up best; report it as a convenience, not as subtypes. ${sizes}`,
      ],
    };
  }
  if (verdict === "none") {
    return {
      headline: "There is no evidence of groups.",
      tone: "neutral",
      paragraphs: [
        `One population with the same correlations splits as cleanly as these samples do (${separation}), so no number of clusters is recommended.`,
        "Any algorithm will still return clusters, and they can look convincing. The charts show them only so that you can see why they do not count.",
      ],
    };
  }
  const reason = options.distances
    ? "A distance matrix has no features from which to draw tables of one population."
    : "The separation test was turned off.";
  const basis =
    stabilityP === null
      ? "K was chosen by a penalty on its size, which picks some K even for noise."
      : `Stability against one Gaussian population gives ${stability}, which skew or noisy samples can produce too.`;
  return {
    headline: `K = ${bestK} is the most stable split; whether there are groups at all was not tested.`,
    tone: "caution",
    paragraphs: [`${reason} ${basis} ${sizes}`],
  };
}

export function outlierWords({ outliers, separationP }: Consensus): string[] {
  if (outliers.length === 0) return [];
  const [subject, object] = outliers.length === 1 ? ["It lies", "it"] : ["They lie", "them"];
  const part = separationP === null ? "" : " and took no part in the separation test";
  return [
    `${outliers.length === 1 ? "Outlier" : "Outliers"}: ${listed(outliers)}. ${subject} far from the other samples${part}. ` +
      `Check ${object}, and consider running again without ${object}.`,
  ];
}

export function limits({ verdict }: Consensus): string {
  return verdict === "none"
    ? "This does not show that there is only one population: small or weak groups can be missed, above all with few samples or few features."
    : "This does not show that the clusters are biological: a batch makes groups too. Stability is no test of markers.";
}

export function methods(result: Consensus): string {
  const { options, separationP, subsampleSize } = result;
  const objective = objectiveNames[options.objective];
  const features =
    options.featureFraction < 1 ? ` and ${Math.round(100 * options.featureFraction)}% of the features` : "";
  const sentences = [
    preparationMethods(options, result.preparation),
    `Consensus clustering (Monti et al. 2003) used ${algorithmNames[options.algorithm]} on ${counted(options.resamples, "subsample")} of ${counted(subsampleSize, "sample")}${features}, for K = 2 to ${options.maxK}.`,
    options.simulations > 0
      ? `The ${objective} at each K was compared with ${counted(options.simulations, "table")} of one population (${nullNames[options.null]} null), and K was chosen by the relative cluster stability index (John et al. 2020); one Monte Carlo p-value covers all K.`
      : `K was chosen by penalised ${objective} (John et al. 2020), with λ = ${result.penalised.lambda}.`,
    separationP !== null &&
      `Separation was tested by the k-means between-cluster share of the sum of squares, on normal scores with the samples' sizes evened out, against ${counted(result.separationSimulations, "random rotation")} with sequential stopping (Besag and Clifford 1991).`,
    result.gradientP !== null &&
      "The same share, on the untransformed points, was also tested against rotations that are uniform along the first principal component.",
  ];
  return sentences.filter(Boolean).join(" ");
}
