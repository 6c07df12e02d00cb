// Reading and drawing the core's counts of pairs.
import type { PairCounts } from "#core";
import type { Cell, Figure, Selection } from "../presentation.ts";
import { type Heatmap, heatmap, thinningWords } from "./heatmap.ts";
import { sequential } from "./palette.ts";
import type { Track } from "./tracks.ts";

/** A number for the samples at two positions of `order`. */
export type PairValue = (row: number, column: number) => number | null;

/** The place of a cell in `together` and `drawn`. */
export function pairIndex(row: number, column: number): number {
  return row < column ? pairIndex(column, row) : (row * (row + 1)) / 2 + column;
}

/** The share of the resamples holding both samples that put them in one cluster. */
export function agreement({ together, drawn }: PairCounts): PairValue {
  return (row, column) => {
    const at = pairIndex(row, column);
    return drawn[at] ? (together[at] as number) / (drawn[at] as number) : null;
  };
}

export interface PairMap extends Pick<Figure, "id" | "title" | "caption"> {
  /** What the colours show. */
  name: string;
  counts: PairCounts;
  value: PairValue;
  samples: string[];
  tracks: Track[];
}

/** A square heat map of a share from 0 to 1. */
export function pairFigure({ name, counts, value, samples, tracks, ...words }: PairMap, { sample }: Selection): Figure {
  const { order, block } = counts;
  const names = Array.from({ length: Math.ceil(order.length / block) }, (_, row) =>
    order
      .slice(row * block, (row + 1) * block)
      .map((i) => samples[i])
      .join(" + "),
  );
  const map: Heatmap = {
    description: `${name} of every pair of samples.`,
    rows: names.length,
    columns: names.length,
    value,
    legend: { title: name, domain: [0, 1], colours: sequential },
    samples,
    order,
    tracks,
    rowLabels: block === 1 ? names : [],
    selected: sample,
    width: 360,
    height: 360,
  };
  return {
    ...words,
    caption: `${words.caption}${block > 1 ? ` Each cell pools ${block} × ${block} pairs.` : ""}${thinningWords(map)}`,
    selects: "sample",
    numbers: () => ({
      columns: ["Sample", ...names],
      rows: names.map((first, row) => [first as Cell].concat(names.map((_, column) => value(row, column)))),
    }),
    spec: heatmap(map),
  };
}
