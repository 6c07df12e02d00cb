import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { Grid } from "./grid.ts";
import { checkSize } from "./limits.ts";
import { quoted } from "./sheet.ts";
import { numbered, type Orientation, type Table } from "./table.ts";

const isRow = (row: unknown): boolean => Array.isArray(row) || ArrayBuffer.isView(row);

function copyRow(row: ArrayLike<unknown>, r: number, values: Float64Array): void {
  for (let c = 0; c < values.length; c++) {
    const value = row[c] ?? Number.NaN;
    if (typeof value !== "number") {
      throw new InputError(
        `Row ${r + 1}, column ${c + 1} holds ${quoted(String(value))} (${typeof value}). Give a number, or null if it is missing.`,
      );
    }
    values[c] = Number.isFinite(value) ? value : Number.NaN;
  }
}

/** Rows of numbers as a table, with numbered ids. */
export function fromRows(rows: ArrayLike<unknown>[], samplesIn: Orientation): Table {
  const width = rows[0]?.length;
  if (!width || !isRow(rows[0]))
    throw new InputError("Give rows of numbers as an array of arrays, with one row a sample.");
  const [n, p] = samplesIn === "rows" ? [rows.length, width] : [width, rows.length];
  checkSize(n, p);
  const grid = new Grid(rows.length, width, samplesIn);
  for (const [r, row] of rows.entries()) {
    if (!isRow(row) || row.length !== width) {
      const found = counted(isRow(row) ? (row.length ?? 0) : 0, "value");
      throw new InputError(`Row ${r + 1} has ${found}, but row 1 has ${width}. Give null where a value is missing.`);
    }
    copyRow(row, r, grid.addRow());
  }
  const [samples, features] = [numbered("sample", n), numbered("feature", p)];
  return { kind: "measurements", samples, features, values: grid.finish(), annotations: [], samplesIn, notes: [] };
}
