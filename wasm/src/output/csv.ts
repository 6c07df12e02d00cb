import type { Cell, Grid } from "../presentation.ts";

/** Text that a spreadsheet would run. Text that is only a signed number, as metadata may be, is safe. */
const formula = /^(?![+-]?\d*\.?\d+(?:e[+-]?\d+)?$)[=+\-@\t\r]/i;
const needsQuotes = /[",\r\n\uFEFF]|^ | $/;

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

// Papa Parse would search every number for quotes too, which is most of the time that a matrix takes.
function written(cell: Cell): Cell {
  if (typeof cell !== "string") return cell;
  return formula.test(cell) ? quoted(`'${cell}`) : needsQuotes.test(cell) ? quoted(cell) : cell;
}

/** CSV at full precision. A cell that looks like a formula gets a leading apostrophe, and a missing one is empty. */
export const toCsv = ({ columns, rows }: Grid): string =>
  [columns, ...rows].map((row) => `${row.map(written).join()}\n`).join("");
