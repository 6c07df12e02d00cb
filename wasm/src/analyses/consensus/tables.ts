import type { ConsensusFit } from "#core";
import type { DataTable } from "../../presentation.ts";
import { gridOf } from "../grid.ts";
import type { Consensus } from "./compute.ts";
import { clusterSizes } from "./words.ts";

export function scoresTable({ byK, verdict, options }: Consensus): DataTable {
  const comparison = {
    RCSI: (fit: ConsensusFit) => fit.rcsi,
    "RCSI SE": (fit: ConsensusFit) => fit.rcsiSe,
    "p, this K alone": (fit: ConsensusFit) => fit.p,
    "Fitted p": (fit: ConsensusFit) => fit.fittedP,
  };
  return {
    id: "scores",
    title: "Scores for each K",
    selects: "k",
    // Where there is no evidence of groups, a small p for some K would only mislead.
    inSummary: verdict !== "none",
    ...gridOf(byK, {
      K: (fit) => fit.k,
      Entropy: (fit) => fit.entropy,
      PAC: (fit) => fit.pac,
      "Delta area": (fit) => fit.deltaArea,
      Penalised: (fit) => fit.penalised,
      ...(options.simulations > 0 && comparison),
    }),
  };
}

export function clustersTable(fit: ConsensusFit): DataTable {
  return {
    id: "clusters",
    title: `Clusters at K = ${fit.k}`,
    caption: "Consensus is the mean over the cluster's pairs. A cluster of one has none.",
    columns: ["Cluster", "Samples", "Consensus"],
    rows: clusterSizes(fit).map((size, c) => [c + 1, size, fit.clusterConsensus[c] ?? null]),
  };
}

export function samplesTable({ samples, outliers }: Consensus, { k, labels, itemConsensus }: ConsensusFit): DataTable {
  const isOutlier = new Set(outliers);
  return {
    id: "samples",
    title: `Samples at K = ${k}`,
    caption: "Each sample's cluster, and its mean consensus with the members of every cluster.",
    selects: "sample",
    columns: ["Sample", "Cluster", "Outlier", ...Array.from({ length: k }, (_, c) => `With ${c + 1}`)],
    rows: samples.map((sample, i) => [sample, labels[i] ?? null, isOutlier.has(sample), ...(itemConsensus[i] ?? [])]),
  };
}
