// Reading and drawing the core's counts of pairs.
import type { PairCounts } from "#core";
import type { Cell, Grid } from "../presentation.ts";
import type { Heatmap } from "./heatmap.ts";

/** A number for the samples at two positions of `order`. */
export type PairValue = (row: number, column: number) => number | null;

export const pairRows = ({ order, block }: PairCounts): number => Math.ceil(order.length / block);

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

function rowNames(counts: PairCounts, samples: string[]): string[] {
  const { order, block } = counts;
  return Array.from({ length: pairRows(counts) }, (_, row) =>
    order
      .slice(row * block, (row + 1) * block)
      .map((sample) => samples[sample])
      .join(" + "),
  );
}

/** The part of a heat map that a square of pairs decides. */
export function pairCells(counts: PairCounts, samples: string[], value: PairValue) {
  const rows = pairRows(counts);
  const rowLabels = counts.block === 1 ? rowNames(counts, samples) : [];
  return { rows, columns: rows, value, samples, order: counts.order, rowLabels } satisfies Partial<Heatmap>;
}

export function pairGrid(counts: PairCounts, samples: string[], value: PairValue): Grid {
  const names = rowNames(counts, samples);
  return {
    columns: ["Sample", ...names],
    rows: names.map((name, row) => [name as Cell].concat(names.map((_, column) => value(row, column)))),
  };
}
