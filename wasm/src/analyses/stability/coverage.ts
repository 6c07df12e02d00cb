import type { PairCounts } from "#core";
import { type PairValue, pairIndex } from "../../charts/pairs.ts";

/** The share of the resamples that held both samples. A pooled cell gives the mean over its pairs. */
export function coverage({ order, block, drawn }: PairCounts, resamples: number): PairValue {
  const size = (row: number): number => Math.min(block, order.length - row * block);
  return (row, column) => {
    const pairs = row === column ? (size(row) * (size(row) + 1)) / 2 : size(row) * size(column);
    return (drawn[pairIndex(row, column)] as number) / (pairs * resamples);
  };
}
