import type { MarkerMethod } from "#core";
import { counted, formatCount, formatP, formatPercent, listed } from "../../format.ts";
import type { Presentation } from "../../presentation.ts";
import { preparationMethods } from "../pipeline.ts";
import { fewestInCluster } from "./notes.ts";
import { isExternal, type Markers } from "./result.ts";

const isShut = (result: Markers): boolean =>
  !isExternal(result) && result.options.method === "gated" && result.pairs.every(({ p }) => p === null);

function gateWords(result: Markers): string | false {
  const { separationP, options, groups } = result;
  if (isExternal(result) || options.method !== "gated") return false;
  if (separationP === null) return "There were not two clusters to compare, once each donor counted as one.";
  // Sampling stops at a fifth of the level.
  const evidence = `(separation p ${separationP < options.fdr / 4.99 ? "≤" : "="} ${formatP(separationP)})`;
  if (separationP > options.fdr) {
    return `One population with the same correlations splits as cleanly as these samples do ${evidence}, so no feature was tested.`;
  }
  const passed = `The clusters are more separated than one population would be ${evidence}`;
  if (isShut(result)) {
    const units = options.donor && !result.withinDonors ? "donors" : "samples";
    return `${passed}, but no two clusters of at least ${fewestInCluster} ${units} are separated from each other. Check for outliers, or try another K.`;
  }
  const merged = groups.filter(({ clusters }) => clusters.length > 1).map(({ name }) => name);
  const merging = ` Clusters that are not separated from each other were merged: ${listed(merged)}.`;
  return `${passed}.${merged.length > 0 ? merging : ""}`;
}

function headline(result: Markers): string {
  const { markers, groups, options, tests } = result;
  const between = `between the ${groups.length} ${isExternal(result) ? "groups" : "clusters"}`;
  const rate = `at a false discovery rate of ${formatPercent(options.fdr)}`;
  if (markers.length > 0)
    return `${counted(markers.length, "feature differs", "features differ")} ${between}, ${rate}.`;
  if (isShut(result)) {
    return (result.separationP ?? 0) > options.fdr
      ? "There are no valid markers: these clusters could have come from one population."
      : "There are no valid markers: no two of these clusters are clearly apart.";
  }
  return tests.some(({ p }) => p !== null)
    ? `No feature was shown to differ ${between}, ${rate}.`
    : "No feature could be tested.";
}

export function verdictWords(result: Markers): Pick<Presentation, "headline" | "tone" | "paragraphs"> {
  const { markers, naiveMarkers, groups, statement } = result;
  const isNumbered = groups.every(({ name }, at) => name === String(at + 1));
  const sizes = groups.map(({ name, size }) => `${formatCount(size)}${isNumbered ? "" : ` (${name})`}`);
  const ordinary =
    !isExternal(result) &&
    `Ordinary tests would have reported ${counted(naiveMarkers, "marker")}. They are invalid here, since clustering puts apart whatever happens to differ.`;
  const paragraphs = [
    [gateWords(result), ordinary].filter(Boolean).join(" "),
    `Null hypothesis: ${statement.nullHypothesis.replace(/^T/, "t")}`,
    `${statement.labels} The groups hold ${listed(sizes, 12)} samples. ${statement.tested}`,
  ];
  return {
    headline: headline(result),
    tone: markers.length > 0 ? "positive" : "neutral",
    paragraphs: paragraphs.filter(Boolean),
  };
}

const correlation =
  "A feature that is merely correlated with others is rejected too, even in one population, so this does not show that there are groups.";

export const methodLimits: Record<MarkerMethod, string> = {
  gated:
    "A marker differs between these groups. That does not show that they are subtypes: a gradient or a batch can pass the gate too. The q-values are approximate.",
  selective:
    "Conditioning costs power, so a large p-value does not show that a feature is no marker. The tests rest on Gaussian noise of the stated covariance.",
  permutation: correlation,
  split: correlation,
  "count-split":
    "Variation that genes share, such as a gradient, is in both parts of the counts, so this does not show that there are distinct groups.",
};

export function limits(result: Markers): string {
  if (isExternal(result)) {
    return "These tests are valid only if the labels were fixed without this table. They do not allow for a batch or another confounder.";
  }
  return isShut(result)
    ? "This does not show that there are no groups: small or weak ones can be missed. Stable clusters would not make the ordinary p-values valid."
    : methodLimits[result.options.method];
}

function source({ options }: Markers): string {
  const pairSource = options.algorithm === "kmeans" ? "Chen and Witten 2023" : "Gao, Bien and Witten 2024";
  return {
    gated:
      "Clusters, and then each pair of them, were first tested for separation against random rotations of the table's normal scores, and pairs that were not separated were merged.",
    selective: `Selective inference followed ${pairSource} and Chen and Gao 2025.`,
    permutation: "Shuffling stopped sequentially (Besag and Clifford 1991).",
    split: "The smaller of Welch's and Student's statistics was used.",
    "count-split":
      "Count splitting followed Neufeld et al. 2024, with the smaller of Welch's and Student's statistics.",
  }[options.method];
}

export function methods(result: Markers): string {
  const { options, preparation, statement } = result;
  const sentences = [
    isExternal(result) ? `The transform was ${options.transform}.` : preparationMethods(options, preparation),
    statement.labels,
    !isExternal(result) && source(result),
    statement.tested,
    !isShut(result) && "P-values were adjusted over all pairs and features (Benjamini and Hochberg 1995).",
  ];
  return sentences.filter(Boolean).join(" ");
}
