// Walks the rows below a header, and tells data from comments, footnotes and faults.
import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { fileChanged } from "./contents.ts";
import type { Header } from "./header.ts";
import type { Journal } from "./journal.ts";
import { mostRows, tooManyRows } from "./limits.ts";
import { looksMissing, looksNumeric, type NumberReader } from "./numbers.ts";
import { extent, isFilled, isRemark, label, lasting, quoted, type Row, type Sheet, widthOf } from "./sheet.ts";

/** Told the share of the work that is done. */
export type Report = (stage: string, done: number) => unknown;

export interface Body {
  sheet: Sheet;
  header: Header;
  numbers: NumberReader;
  journal: Journal;
  report: Report | undefined;
}

export function raggedRow({ line, cells }: Row, width: number): InputError {
  const remedy =
    cells.length < width
      ? "Add the missing cells, as NA if there is no value; if it is the last line, the file may be cut short."
      : "Remove the extra cells or name their columns, and put quotes around any text that holds the delimiter.";
  return new InputError(
    `Line ${line} (${quoted(label(cells[0]))}) has ${counted(cells.length, "cell")}, but the header has ${width}. ${remedy}`,
  );
}

export function notANumber(line: number, column: string, row: string, cell: string): InputError {
  const text = label(cell);
  const remedy = /^-?[\d.,]+$/.test(text)
    ? "Use one decimal mark throughout, or say which it is with --decimal point or --decimal comma."
    : "Correct it or write NA. If the column is not a measurement, name it in --annotation-columns.";
  const place = `Line ${line}${row === "" ? "" : ` (${quoted(row)})`}, column ${quoted(column)},`;
  return new InputError(`${place} holds ${quoted(text)}, which cannot be read as a number. ${remedy}`);
}

/** No fewer than the rows of data. A table past the limits is refused here, before any memory is taken for it. */
export async function countDataRows({ sheet, header }: Body, columns: number): Promise<number> {
  const before = sheet.head.length - header.below.length;
  const footnotes = 100;
  const most = mostRows(Math.max(1, columns)) + footnotes;
  const rows = (await sheet.countRows(before + most)) - before;
  if (rows > most) throw tooManyRows(columns);
  return Math.max(0, rows);
}

const isRule = ({ cells }: Row): boolean => cells.every((cell) => /^[\s=-]*$/.test(cell));

interface Walk {
  /** What `countDataRows` gave. */
  expected: number;
  /** The fewest and the most cells that a row may have. */
  fewest: number;
  most: number;
  /** Ascending. All other columns hold numbers. */
  textColumns: number[];
  closing?: string | undefined;
}

/** Calls `take` with each row of data. */
export async function walkRows(
  body: Body,
  { expected, fewest, most, textColumns, closing }: Walk,
  take: (row: Row) => void,
): Promise<void> {
  const { sheet, header, numbers, journal, report } = body;
  const [start, width] = [header.below[0]?.line ?? Number.POSITIVE_INFINITY, header.names.length];
  const doubtful: Row[] = [];
  let [previous, taken] = [start - 1, 0];

  function accept(row: Row): void {
    if (widthOf(row) < fewest || (widthOf(row) > most && extent(row) > most)) throw raggedRow(row, width);
    if (++taken > expected) throw fileChanged();
    take(row);
  }
  /** Prose, which is a footnote if no data follows it. */
  function isProse(row: Row): boolean {
    const { line, cells } = row;
    if (width <= 1 || looksNumeric(cells[1] ?? "") || looksNumeric(cells[0] ?? "")) return false;
    const filled = cells.filter(isFilled);
    const isWordy = /\s\S+\s|^[*†‡]|:/.test(label(filled[0]));
    if (cells.length < fewest) return isWordy || line > previous + 1 || /\s/.test(label(filled[0]));
    if (filled.slice(1).some((cell) => looksNumeric(cell) || looksMissing(cell))) return false;
    return 2 * filled.length <= width && (isWordy || line > previous + 1 || doubtful.length > 0);
  }

  function acceptData(row: Row): void {
    for (const held of doubtful) accept(held);
    doubtful.length = 0;
    accept(row);
  }

  for await (const batch of sheet.rows({ textColumns, decimalMark: () => numbers.mark })) {
    for (const row of batch) {
      if (row.line < start) continue;
      if (row.lifted && widthOf(row) >= fewest) acceptData(row);
      else if (closing !== undefined && row.cells[0] === closing) return doubtful.forEach(accept);
      else if (isRemark(row) && (row.cells.length < fewest || extent(row) === 1)) journal.skip(row, "a comment");
      else if (taken === 0 && isRule(row)) journal.skip(row, "dashes below the header");
      else if (doubtful.length < 100 && isProse(row)) doubtful.push(lasting(row));
      else acceptData(row);
      previous = row.line;
    }
    report?.("Reading", taken / Math.max(1, expected));
  }
  if (closing !== undefined)
    throw new InputError(`The file is cut short: it lacks the line ${closing}. Download it again.`);
  for (const row of doubtful) journal.skip(row, "text below the table");
}
