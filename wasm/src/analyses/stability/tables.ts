import type { AlgorithmStability } from "#core";
import type { DataTable } from "../../presentation.ts";
import { gridOf } from "../grid.ts";
import type { Stability } from "./compute.ts";

function overview({ specifications }: Stability): DataTable {
  return {
    id: "overview",
    title: "Overview",
    caption: "Within and Between are mean co-clustering. The status is review if any sample is below the threshold.",
    selects: "algorithm",
    inSummary: true,
    ...gridOf(specifications, {
      Algorithm: (found) => found.algorithm,
      Status: (found) => found.status,
      "Mean ARI": (found) => found.meanAri,
      SD: (found) => found.sdAri,
      "Min ARI": (found) => found.minAri,
      Within: (found) => found.meanWithin,
      Between: (found) => found.meanBetween,
      Stability: (found) => found.meanStability,
      Lowest: (found) => found.minStability,
      "% stable": (found) => 100 * found.shareStable,
    }),
  };
}

/** Every algorithm's items, with the selected algorithm's first. */
function acrossAlgorithms<Item>(
  result: Stability,
  first: AlgorithmStability,
  list: (found: AlgorithmStability) => Item[],
) {
  return [first, ...result.specifications.filter((found) => found !== first)].flatMap((found) =>
    list(found).map((item, index) => ({ ...item, found, index })),
  );
}

function clusters(result: Stability, selected: AlgorithmStability): DataTable {
  return {
    id: "clusters",
    title: "Clusters",
    caption: "A cluster dissolves in a resample at a Jaccard similarity of 0.5 or less, and is recovered above 0.75.",
    selects: "algorithm",
    inSummary: true,
    ...gridOf(
      acrossAlgorithms(result, selected, (found) => found.byCluster),
      {
        Algorithm: ({ found }) => found.algorithm,
        Cluster: ({ index }) => index + 1,
        Samples: (row) => row.size,
        Jaccard: (row) => row.jaccard,
        Dissolved: (row) => row.dissolved,
        Recovered: (row) => row.recovered,
        "Not drawn": (row) => row.absent,
        Representative: (row) => result.samples[row.representative],
      },
    ),
  };
}

function samples(result: Stability, selected: AlgorithmStability): DataTable {
  const leastStableFirst = (found: AlgorithmStability) =>
    found.bySample
      .map((record, sample) => ({ ...record, sample, stability: found.sampleStability[sample] }))
      .sort((a, b) => (a.stability ?? -1) - (b.stability ?? -1));
  return {
    id: "samples",
    title: "Samples, least stable first",
    caption: "Stability is mean co-clustering with the sample's own cluster, and Between with the others.",
    selects: "sample",
    ...gridOf(acrossAlgorithms(result, selected, leastStableFirst), {
      Sample: (row) => result.samples[row.sample],
      Algorithm: ({ found }) => found.algorithm,
      Cluster: ({ found, sample }) => found.labels[sample],
      Stability: (row) => row.stability,
      Between: (row) => row.between,
      Separation: (row) => row.separation,
      Stable: (row) => row.stable,
      Silhouette: (row) => row.silhouette,
      "Pairs within": (row) => row.withinPairs,
      "Pairs between": (row) => row.betweenPairs,
      Coverage: (row) => row.meanCoverage,
      Drawn: (row) => row.drawn,
      "Chosen as representative": (row) => row.chosen,
      "Rate when drawn": (row) => row.representativeRate,
    }),
  };
}

function resamples(result: Stability, selected: AlgorithmStability): DataTable {
  const list = ({ byResample, representatives }: AlgorithmStability) => {
    const fits = byResample.ari.map((ari, r) => ({
      ari,
      silhouette: byResample.silhouette[r],
      chosen: [] as string[],
    }));
    representatives.sample.forEach((sample, at) => {
      fits[representatives.resample[at] as number]?.chosen.push(
        `${result.samples[sample]} (${representatives.cluster[at]})`,
      );
    });
    return fits;
  };
  return {
    id: "resamples",
    title: "Resamples",
    caption: "Each representative is followed by the full-data cluster that its cluster maps to.",
    ...gridOf(acrossAlgorithms(result, selected, list), {
      Algorithm: ({ found }) => found.algorithm,
      Resample: ({ index }) => index + 1,
      Samples: ({ index }) => result.resampleSizes[index],
      ARI: (row) => row.ari,
      "Mean silhouette": (row) => row.silhouette,
      Representatives: (row) => row.chosen.join(", "),
    }),
  };
}

export const stabilityTables = (result: Stability, selected: AlgorithmStability): DataTable[] => [
  overview(result),
  clusters(result, selected),
  samples(result, selected),
  resamples(result, selected),
];
