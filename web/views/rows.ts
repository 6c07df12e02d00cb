import { naturalOrder } from "../../wasm/src/format.ts";
import type { Cell } from "../../wasm/src/presentation.ts";

export interface Sorting {
  column: number;
  descending: boolean;
}

/** The rows with the search in their text, in order. Missing values come last in either direction. */
export function arranged(rows: Cell[][], search: string, sorting: Sorting | undefined): Cell[][] {
  const wanted = search.trim().toLowerCase();
  const matches = (cell: Cell): boolean => typeof cell === "string" && cell.toLowerCase().includes(wanted);
  const found = wanted ? rows.filter((row) => row.some(matches)) : rows;
  if (!sorting) return found;
  const { column, descending } = sorting;
  return found.toSorted(({ [column]: a = null }, { [column]: b = null }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" && typeof b === "number" ? a - b : naturalOrder(String(a), String(b));
    return descending ? -order : order;
  });
}
