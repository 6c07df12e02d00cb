import type { Clest, Opinions, SigClustPair } from "#core";
import type { Findings } from "../../analysis.ts";
import { counted, listed } from "../../format.ts";
import type { DataTable, Presentation } from "../../presentation.ts";

export interface OpinionFindings extends Findings, Opinions {
  options: { k: number; sigclustSimulations: number; clestSimulations: number; splits: number };
}

const pairName = ({ a, b }: SigClustPair): string => `${a} and ${b}`;

function sigclustWords(pairs: SigClustPair[], k: number): string[] {
  if (pairs.length === 0) return [];
  const joined = pairs.filter(({ tests: [soft] }) => !soft || soft.p > 0.05);
  if (pairs.length === 1) return [`SigClust ${joined.length > 0 ? "does not tell" : "tells"} the two clusters apart.`];
  const rest =
    joined.length > 0 ? ` It does not tell apart ${listed(joined.map((pair) => `${pair.a}–${pair.b}`))}.` : "";
  return [
    `At K = ${k}, SigClust tells apart ${pairs.length - joined.length} of ${counted(pairs.length, "pair")} of clusters.${rest}`,
  ];
}

function clestWords(clest: Clest | null): string[] {
  if (!clest) return [];
  return [clest.k === 1 ? "Clest finds no K that predicts better than chance." : `Clest chooses K = ${clest.k}.`];
}

function sigclustTable(pairs: SigClustPair[]): DataTable {
  return {
    id: "sigclust",
    title: "SigClust: could two clusters be one Gaussian population?",
    caption:
      "One p-value for each estimate of the covariance. Soft is recommended; sample is conservative and hard is liberal.",
    inSummary: true,
    columns: ["Clusters", "Samples", "Cluster index", "p, soft", "p, sample", "p, hard"],
    rows: pairs.map((pair) => [
      pairName(pair),
      pair.samples,
      pair.clusterIndex,
      ...[0, 1, 2].map((e) => pair.tests[e]?.p ?? null),
    ]),
  };
}

function clestTable({ byK }: Clest): DataTable {
  return {
    id: "clest",
    title: "Clest: do clusters learnt on some samples predict those of the rest?",
    caption: "The error is the median share of test pairs that prediction and clustering treat differently.",
    inSummary: true,
    columns: ["K", "Error", "Error with no groups", "p, this K alone"],
    rows: byK.map(({ k, error, nullError, p }) => [k, error, nullError, p]),
  };
}

export function presentOpinions({
  sigclust,
  clest,
  options,
}: Pick<OpinionFindings, "sigclust" | "clest" | "options">): Presentation {
  const methods = [
    sigclust.length > 0 &&
      `Each pair of clusters was tested by SigClust (Liu et al. 2008; Huang et al. 2015) with ${counted(options.sigclustSimulations, "simulation")}.`,
    clest &&
      `Clest (Dudoit and Fridlyand 2002) used k-means on ${counted(options.splits, "split")}, against ${counted(options.clestSimulations, "table")} uniform over the principal components.`,
  ];
  return {
    headline: [...sigclustWords(sigclust, options.k), ...clestWords(clest)].join(" ") || "Neither method was run.",
    tone: "neutral",
    paragraphs: [],
    limits:
      "Second opinions do not change the verdict. Their p-values allow neither for the choice of K nor for the number of pairs, and skewed data can make them small.",
    methods: methods.filter(Boolean).join(" "),
    choices: [],
    figures: [],
    tables: [...(sigclust.length > 0 ? [sigclustTable(sigclust)] : []), ...(clest ? [clestTable(clest)] : [])],
  };
}
