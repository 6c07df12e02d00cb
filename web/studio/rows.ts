import { naturalOrder } from "../../wasm/src/format.ts";
import { numericColumns } from "../../wasm/src/output/cells.ts";
import type { Cell, Grid } from "../../wasm/src/presentation.ts";
import { gridAt } from "./presenting.ts";
import type { Source } from "./protocol.ts";

/** A table this small is in the page whole, where the browser's own search and a screen reader find all of it. */
const mostPlain = { rows: 100, cells: 1600 };
const mostColumns = 40;

export interface Sorting {
  column: number;
  descending: boolean;
}

interface Arrangement {
  search: string;
  sorting: Sorting | undefined;
}

/** Missing values come last in either direction. */
function sorted(rows: Cell[][], { column, descending }: Sorting): Cell[][] {
  return rows.toSorted(({ [column]: a = null }, { [column]: b = null }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" && typeof b === "number" ? a - b : naturalOrder(String(a), String(b));
    return descending ? -order : order;
  });
}

const arrangements = new WeakMap<Grid, { key: string; rows: Cell[][] }>();

/** The rows with the search in their text, in order. They are kept, because scrolling asks again and again. */
function arranged(grid: Grid, { search, sorting }: Arrangement): Cell[][] {
  const wanted = search.trim().toLowerCase();
  const key = JSON.stringify([wanted, sorting]);
  const known = arrangements.get(grid);
  if (known?.key === key) return known.rows;
  const matches = (cell: Cell): boolean => typeof cell === "string" && cell.toLowerCase().includes(wanted);
  const found = wanted ? grid.rows.filter((row) => row.some(matches)) : grid.rows;
  const rows = sorting ? sorted(found, sorting) : found;
  arrangements.set(grid, { key, rows });
  return rows;
}

/** About `count` rows from `from` on, or all of a short table. */
export function rows(request: Source & Arrangement & { from: number; count: number }) {
  const grid = gridAt(request);
  const found = arranged(grid, request);
  const columns = grid.columns.slice(0, mostColumns);
  const count =
    found.length <= Math.min(mostPlain.rows, mostPlain.cells / columns.length) ? found.length : request.count;
  const first = Math.max(0, Math.min(request.from, found.length - count));
  return {
    columns,
    numeric: numericColumns({ columns, rows: grid.rows }),
    first,
    rows: found.slice(first, first + count).map((row) => row.slice(0, mostColumns)),
    found: found.length,
    rowCount: grid.rows.length,
    columnCount: grid.columns.length,
  };
}

export type Rows = ReturnType<typeof rows>;
