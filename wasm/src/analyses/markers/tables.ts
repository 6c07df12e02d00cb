import type { Cell, DataTable } from "../../presentation.ts";
import { type FeatureTest, groupName, isExternal, type Markers } from "./result.ts";

export const ordinaryTitle = "Ordinary p (invalid)";

/** `tests` are in the order of their valid p-values. */
export function testsTable(result: Markers, tests: FeatureTest[]): DataTable {
  const { options, groups, markers } = result;
  const names = new Map(groups.map(({ label, name }) => [label, name]));
  const hasIntervals = tests.some(({ interval }) => interval);
  const hasOrdinary = !isExternal(result) || options.donor !== null;
  const scale = options.method === "count-split" && !isExternal(result) ? "in counts" : "after the transform";
  return {
    id: "tests",
    title: "Tests of each feature",
    caption:
      `The difference is A's mean minus B's, ${scale}. A marker has q ≤ ${options.fdr}; without a p, no test was made.` +
      (hasIntervals ? " Low and High are the selective interval's ends." : ""),
    selects: "feature",
    inSummary: markers.length > 0,
    columns: [
      ...["Feature", "A", "B", "Difference"],
      ...(hasIntervals ? ["Low", "High"] : []),
      ...["p", "q"],
      ...(hasOrdinary ? [ordinaryTitle] : []),
    ],
    rows: tests.map(({ feature, a, b, difference, interval, p, q, naiveP }) => {
      const row: Cell[] = [feature, names.get(a) ?? null, names.get(b) ?? null, difference];
      if (hasIntervals) row.push(...(interval ?? [null, null]));
      row.push(p, q);
      if (hasOrdinary) row.push(naiveP);
      return row;
    }),
  };
}

export function pairsTable({ options, pairs, groups }: Markers, names: string[]): DataTable {
  const isSelective = options.method === "selective";
  const tested = pairs.map((pair, at) => ({ ...pair, name: names[at] as string })).filter(({ p }) => p !== null);
  return {
    id: "pairs",
    title: "Tests of each pair of clusters",
    caption: isSelective
      ? "Whether two clusters' means differ in any clustered feature. These p-values are not adjusted."
      : "Whether two clusters are more separated than one population would be. Sampling stops once p is clearly small.",
    selects: "pair",
    inSummary: true,
    columns: isSelective ? ["Pair", "Distance", "p", ordinaryTitle] : ["Pair", "Separation p"],
    rows:
      isSelective || groups.length > 2
        ? tested.map(({ name, statistic = null, p, naiveP }) =>
            isSelective ? [name, statistic, p, naiveP] : [name, p],
          )
        : [],
  };
}

export function samplesTable({ samples, labels, clusters, groups, heldOut, options }: Markers): DataTable {
  const isMerged = groups.some((group) => group.clusters.length > 1);
  const isSplit = heldOut.length > 0 && !options.testTable;
  const tested = new Set(heldOut.map(({ sample }) => sample));
  return {
    id: "samples",
    title: "Group of each sample",
    selects: "sample",
    columns: ["Sample", "Group", ...(isMerged ? ["Cluster before merging"] : []), ...(isSplit ? ["Held out"] : [])],
    rows: samples.map((sample, i) => [
      sample,
      groupName(groups, labels[i] ?? null),
      ...(isMerged ? [clusters[i] ?? null] : []),
      ...(isSplit ? [tested.has(sample)] : []),
    ]),
  };
}
