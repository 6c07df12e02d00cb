import type { Cell, Grid } from "../presentation.ts";

/** A row for each item, from each column's heading and how to fill it. */
export function gridOf<Item>(
  items: readonly Item[],
  columns: Record<string, (item: Item, index: number) => Cell | undefined>,
): Grid {
  const fillers = Object.values(columns);
  return {
    columns: Object.keys(columns),
    rows: items.map((item, index) => fillers.map((fill) => fill(item, index) ?? null)),
  };
}
