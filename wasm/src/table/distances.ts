// Reads a distance matrix: a square or a triangle, with ids on both sides, on one, or on neither.
import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { countDataRows, notANumber, raggedRow, walkRows } from "./body.ts";
import { completeDistances } from "./distance-checks.ts";
import { findHeader, type Header } from "./header.ts";
import { checkSampleIds, matchIds } from "./ids.ts";
import { checkSize } from "./limits.ts";
import type { Job } from "./measurements.ts";
import { countsUp, looksMissing, looksNumeric } from "./numbers.ts";
import { extent, isFilled, isRemark, label, quoted, type Row } from "./sheet.ts";
import { allocateValues, numbered, type Table } from "./table.ts";
import { isUnnamed, namesIds } from "./vocabulary.ts";

const dataRows = ({ below }: Header): Row[] => below.filter((row) => !isRemark(row));
const countNumbers = (cells: string[]): number => cells.filter(looksNumeric).length;

/** Whether the rows repeat the header's ids, over a diagonal of zeros or ones, or as R prints a triangle. */
export function looksLikeDistances(header: Header): boolean {
  const ids = header.names.slice(1).filter(isFilled);
  const rows = dataRows(header).slice(0, ids.length);
  if (rows.length < Math.max(2, Math.min(ids.length - 1, 7))) return false;
  const columns = matchIds(
    rows.map(({ cells }) => label(cells[0])),
    ids,
  );
  const isBelowDiagonal = ({ cells }: Row, i: number): boolean =>
    countNumbers(cells.slice(1)) === i + 1 && (columns[i] === i + 1 || i + 1 === ids.length);
  if (rows.every(isBelowDiagonal)) return true;
  const diagonal = rows.map(({ cells }, i) => cells[1 + (columns[i] ?? 0)] ?? "");
  const isNear = (value: number) => (cell: string) => Math.abs(Number(cell.replace(",", ".")) - value) < 1e-6;
  return (
    !columns.includes(-1) &&
    (diagonal.every((cell) => looksMissing(cell) || isNear(0)(cell)) || diagonal.every(isNear(1)))
  );
}

/** A triangle without a header starts with rows so short that they pass for titles. */
function withFirstRows(header: Header, head: Row[]): Header {
  if (header.line !== null && header.names.slice(2).some((name) => isFilled(name) && !looksNumeric(name)))
    return header;
  const rows = head.filter((row) => !isRemark(row));
  const step = (i: number): number => extent(rows[i + 1] ?? { line: 0, cells: [] }) - extent(rows[i] as Row);
  const start = rows.findIndex(
    (row, i) => extent(row) <= 2 && step(i) === 1 && (step(i + 1) === 1 || i + 2 === rows.length),
  );
  const first = rows[start];
  if (!first || rows.slice(0, start).some((row) => extent(row) > 2)) return header;
  // PHYLIP opens with the number of samples.
  const isCount =
    extent(first) === 1 && looksNumeric(first.cells[0] ?? "") && !looksNumeric(rows[start + 1]?.cells[0] ?? "");
  const below = head.filter(({ line }) => line >= first.line + (isCount ? 1 : 0));
  return { names: [], line: null, above: head.slice(0, head.length - below.length), below };
}

/** A first row of 0, 1, 2, ... is a data frame's header if the diagonal starts below it, and otherwise is distances. */
function settleHeader({ header, sheet, settings }: Job): Header {
  if (settings.headerLine) return header;
  const [first, second] = sheet.head;
  if (!first || !second || first.cells.length < 2 || Number(first.cells[0]) !== 0 || !countsUp(first.cells)) {
    return withFirstRows(header, sheet.head);
  }
  return findHeader(sheet.head, Number(second.cells[0]) === 0 ? first.line : 0);
}

function notSquare(rows: number, columns: number): InputError {
  return new InputError(
    `A distance matrix is square, but this has ${counted(rows, "row")} and ${counted(columns, "column")}. ` +
      "Give each sample a row and a column, or leave out --distances if these are measurements.",
  );
}

/** The columns in the order of the rows. */
function aligned(values: Float64Array, rowIds: string[], columnIds: string[]): Float64Array {
  const n = rowIds.length;
  const matches = matchIds(rowIds, columnIds);
  // A data frame that was given names on one side only numbers the other.
  const isNumbered = columnIds.every((id, j) => /^[VX]?\d+$/.test(id) && Number(id.replace(/^\D/, "")) - j <= 1);
  if (matches.every((match, i) => match === i) || (isNumbered && matches.every((match) => match < 0))) return values;
  const lacking = rowIds[matches.indexOf(-1)];
  if (lacking !== undefined) {
    throw new InputError(
      `The row ${quoted(lacking)} has no column of that name. A distance matrix needs the same ids on both sides.`,
    );
  }
  const ordered = allocateValues(n * n);
  for (const [to, from] of matches.entries()) ordered.set(values.subarray(from * n, from * n + n), to * n);
  return ordered;
}

export async function readDistances(job: Job): Promise<Table> {
  const { journal, numbers } = job;
  const header = settleHeader(job);
  for (const row of header.above) journal.skip(row, "above the table");
  const head = dataRows(header);
  const corner = header.line === null ? undefined : header.names[0];
  const hasWords =
    2 * head.filter(({ cells }) => !looksNumeric(cells[0] ?? "") && !looksMissing(cells[0] ?? "")).length > head.length;
  const hasCorner = corner !== undefined && (isUnnamed(corner) || namesIds(corner) || looksLikeDistances(header));
  const skip = hasCorner || hasWords ? 1 : 0;
  const columnIds = header.line === null ? [] : header.names.slice(skip, header.names.findLastIndex(isFilled) + 1);

  const expected = await countDataRows({ ...job, header }, Math.max(columnIds.length, 1e4));
  if (columnIds.length > expected + 1) throw notSquare(expected, columnIds.length);
  // A triangle may leave out its diagonal, and with it the first sample's row.
  const firstCells = head[0]?.cells.slice(skip).filter(isFilled) ?? [];
  const startsLate =
    firstCells.length === 1 &&
    numbers.read(firstCells[0] ?? "") !== 0 &&
    (skip === 0 ||
      (columnIds.length > 0 &&
        label(head[0]?.cells[0]) !== columnIds[0] &&
        matchIds([label(head[0]?.cells[0])], columnIds)[0] !== 0));
  const rowIds = startsLate ? [columnIds[0] ?? ""] : [];
  const lines = rowIds.map(() => header.line ?? 0);
  const room = Math.min(expected, columnIds.length || expected) + 1;
  const grid = allocateValues(room * room).fill(Number.NaN);
  let [rows, widest] = [rowIds.length, 0];

  const body = { ...job, header: { ...header, names: Array<string>(skip + room + 1e4).fill("") } };
  await walkRows(body, { expected, fewest: 0 }, (row) => {
    const width = extent(row) - skip;
    if (columnIds.length > 0 && width > columnIds.length) throw raggedRow(row, skip + columnIds.length);
    widest = Math.max(widest, width);
    if (rows++ >= room || width > room) return;
    const id = skip ? label(row.cells[0]) : "";
    for (let j = 0; j < width; j++) {
      const cell = row.cells[skip + j] ?? "";
      const value = numbers.read(cell);
      if (Number.isNaN(value) && !looksMissing(cell))
        throw notANumber(row.line, columnIds[j] ?? String(skip + j + 1), id, cell);
      grid[j * room + rows - 1] = value;
    }
    rowIds.push(id);
    lines.push(row.line);
  });

  const n = rows;
  if (startsLate && columnIds.length === n - 1) columnIds.push(rowIds[n - 1] || `sample${n}`);
  if (n < 2 || widest > n || n !== (columnIds.length || n) || widest < n - 1)
    throw notSquare(n, columnIds.length || widest);
  checkSize(n, n);
  for (let j = 1; j < n; j++) grid.copyWithin(j * n, j * room, j * room + n);
  if (skip) checkSampleIds(rowIds, (i) => `line ${lines[i]}`);
  checkSampleIds(columnIds, (j) => `column ${skip + j + 1}`);
  const samples = skip ? rowIds : columnIds.length > 0 ? columnIds : numbered("sample", n);
  const square = grid.subarray(0, n * n);
  const values = skip && columnIds.length > 0 ? aligned(square, rowIds, columnIds) : square;
  if (completeDistances(values, samples))
    journal.note("The file holds one triangle of the distances, which was mirrored.");
  journal.reading.settledBy = "format";
  return { kind: "distances", samples, features: samples, values, annotations: [], samplesIn: "rows", notes: [] };
}
