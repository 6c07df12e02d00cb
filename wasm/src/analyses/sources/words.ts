import type { InstabilitySource } from "#core";
import { counted, formatNumber, formatPercent, listed } from "../../format.ts";
import type { Presentation } from "../../presentation.ts";
import { algorithmNames, preparationMethods } from "../pipeline.ts";
import { outlierWords, score, singletons } from "../stability/words.ts";
import type { Contrast, Sources } from "./compute.ts";
import { contrastName, featureLevelName, isCrossed, levelsInWords } from "./levels.ts";
import { allSources, sourceNames } from "./options.ts";

/** Runs that agree this well leave too little variance for its shares to mean anything. */
const steady = 0.95;

/** Other resamples could reverse a lead as small as this. */
const narrowLead = 0.1;

const lower = (source: InstabilitySource): string => sourceNames[source].toLowerCase();

export const wholePercent = (share: number): string => `${Math.round(100 * share)}%`;

function largestChange(result: Sources, source: InstabilitySource): Contrast | undefined {
  return result.contrasts
    .filter((contrast) => contrast.source === source && isCrossed(result, contrast))
    .filter(({ change }) => change.switched.length > 0)
    .sort((a, b) => a.change.ari - b.change.ari)[0];
}

function modelAdvice(result: Sources): string {
  const model = result.levels.models[largestChange(result, "model")?.level ?? 0];
  if (model && model.k !== result.options.k) return "settle the number of clusters first";
  return "justify your distance and algorithm";
}

const advice: Record<InstabilitySource, (result: Sources) => string> = {
  sampling: ({ samples, labels }) => {
    const alone = singletons(samples, labels);
    return alone.length > 0
      ? `check ${listed(alone, 3)} for outliers first`
      : "recruit more samples, or ask for fewer clusters";
  },
  features: () => "choose the features on outside evidence",
  preprocessing: () => "decide the scaling and transform from how you measured",
  initialization: ({ options }) =>
    `use more random starts, such as ${Math.min(1000, Math.max(25, 10 * options.starts))}`,
  model: modelAdvice,
};

function closeRivals({ mainSource, attributed }: Sources): InstabilitySource[] {
  const lead = mainSource ? (attributed[mainSource] ?? 0) : 1;
  return allSources.filter((source) => source !== mainSource && lead - (attributed[source] ?? -1) < narrowLead);
}

export function answer(result: Sources): Pick<Presentation, "headline" | "tone"> {
  const { mainSource, attributed, runAgreement, runs } = result;
  if (mainSource === null) {
    return {
      headline: `None of the choices tried moves any sample: all ${counted(runs, "run")} agree.`,
      tone: "positive",
    };
  }
  if (runAgreement >= steady) {
    const headline = `The clusters hardly depend on the choices tried: runs agree at ${score(runAgreement)}, so no source needs attention.`;
    return { headline, tone: "positive" };
  }
  const name = mainSource === "model" ? "The model" : sourceNames[mainSource];
  const share = wholePercent(attributed[mainSource] ?? 0);
  const narrowly = closeRivals(result).length > 0 ? "narrowly " : "";
  return {
    headline: `${name} is ${narrowly}the main source of instability (${share}): ${advice[mainSource](result)}.`,
    tone: "caution",
  };
}

function rivalWords(result: Sources): string | undefined {
  const rivals = closeRivals(result).map(
    (source) => `${lower(source)} (${wholePercent(result.attributed[source] ?? 0)})`,
  );
  if (rivals.length === 0 || result.runAgreement >= steady) return undefined;
  return `Close behind ${rivals.length === 1 ? "is" : "are"} ${listed(rivals)}; more resamples would firm up the order.`;
}

function totalWords({ runs, totalVariance, runAgreement, withinSpecifications }: Sources): string[] {
  if (totalVariance === 0) return [];
  return [
    `On average, any two of the ${counted(runs, "run")} disagree on ${formatPercent(2 * totalVariance)} of the pairs of samples: a total variance of ${formatNumber(totalVariance)}, and an agreement of ${score(runAgreement)} where 0 is chance. ` +
      `Of that variance, ${wholePercent(withinSpecifications / totalVariance)} arises within a specification, from resamples and seeds, and the rest between specifications.`,
  ];
}

function changeWords(result: Sources, source: "preprocessing" | "model"): string | undefined {
  const contrast = largestChange(result, source);
  if (!contrast) return undefined;
  const moved = contrast.change.switched.map((i) => result.samples[i] as string);
  const drivers = contrast.drivers.slice(0, 3).map(({ feature }) => feature);
  const pulled = drivers.length > 0 ? `, pulled most by ${listed(drivers)}` : "";
  return `The largest change of ${source} alone (${contrastName(result, contrast)}) moves ${counted(moved.length, "sample")} (${listed(moved, 3)})${pulled}.`;
}

function selectionWords({ selection }: Sources): string | undefined {
  if (!selection) return undefined;
  return `Selecting the ${featureLevelName(selection.rule)} in two resamples gives features that overlap by ${score(selection.meanOverlap)} (Jaccard), and clusters that agree at ${score(selection.meanAri)} (ARI).`;
}

function solutionWords({ solutions }: Sources): string | undefined {
  const [best] = solutions;
  if (!best) return undefined;
  if (solutions.length === 1) return `All ${best.starts} single starts reach the same solution.`;
  return `Single starts reach ${solutions.length} distinct solutions, and ${wholePercent(best.share)} of them reach the best.`;
}

function uncrossedWords({ levels: { uncrossedModels } }: Sources): string | undefined {
  if (uncrossedModels.length === 0) return undefined;
  return `The shares leave out ${listed(uncrossedModels.map(({ k }) => `K = ${k}`))}, tried only with everything else at the baseline.`;
}

export function paragraphs(result: Sources): string[] {
  const outliers = singletons(result.samples, result.labels);
  const alone = [
    changeWords(result, "model"),
    changeWords(result, "preprocessing"),
    selectionWords(result),
    solutionWords(result),
    uncrossedWords(result),
  ];
  return [[outliers.length > 0 && `${outlierWords(outliers)}.`, rivalWords(result), ...totalWords(result)], alone]
    .map((sentences) => sentences.filter(Boolean).join(" "))
    .filter(Boolean);
}

export const limits =
  "Shares describe only the levels that were tried, and say nothing of a source that is not applicable. They show what the clusters depend on, not which choice is right, nor that the clusters are real. A selection frequency is not the chance that a feature matters.";

export function methods(result: Sources): string {
  const { options, shares } = result;
  const varied = allSources.filter((source) => shares[source] !== null);
  const fixed = allSources.filter((source) => shares[source] === null);
  const parts = varied.map((source) => `${lower(source)} ${formatPercent(shares[source] ?? 0)}`);
  if (shares.interactions !== null) parts.push(`interactions ${formatPercent(shares.interactions)}`);
  return [
    preparationMethods(options, result.preparation),
    `The baseline was ${algorithmNames[options.algorithm]} with K = ${options.k}.`,
    `Holdfast ${result.version} (seed ${options.seed}) crossed ${listed(varied.map((source) => `${lower(source)} (${levelsInWords(result, source)})`))} in ${counted(result.runs, "run")}.`,
    fixed.length > 0 && `Not varied: ${listed(fixed.map(lower))}.`,
    shares.sampling !== null && "Samples left out of a run joined its nearest cluster.",
    `The variance over runs of whether two samples shared a cluster, averaged over all pairs, was ${formatNumber(result.totalVariance)}.`,
    result.totalVariance > 0 &&
      `An exact analysis of variance${shares.initialization === null ? "" : ", with seeds nested in the other factors,"} split it into ${listed(parts)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
