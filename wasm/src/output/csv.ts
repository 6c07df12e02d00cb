import Papa from "papaparse";
import type { Grid } from "../presentation.ts";

/** Text that a spreadsheet would run. Text that is only a signed number, as metadata may be, is safe. */
const formula = /^(?![+-]?\d*\.?\d+(?:e[+-]?\d+)?$)[=+\-@\t\r]/i;

/** CSV at full precision. A cell that looks like a formula gets a leading apostrophe, and a missing one is empty. */
export function toCsv({ columns, rows }: Grid): string {
  return `${Papa.unparse([columns, ...rows], { newline: "\n", escapeFormulae: formula })}\n`;
}
