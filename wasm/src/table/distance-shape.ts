// How a distance matrix is laid out: a square or a triangle, with ids on both sides, on one, or on neither.
import { applyChoices, type Column } from "./columns.ts";
import { findHeader, type Header } from "./header.ts";
import { matchIds } from "./ids.ts";
import { limits } from "./limits.ts";
import type { Job } from "./measurements.ts";
import { countsUp, isWord, looksMissing, looksNumeric } from "./numbers.ts";
import { extent, isFilled, isRemark, label, type Row } from "./sheet.ts";
import { isUnnamed, namesIds } from "./vocabulary.ts";

export interface DistanceShape {
  header: Header;
  /** Without a header, only the column of ids is listed, if there is one. */
  columns: Column[];
  /** The triangle leaves out its diagonal, and with it the first sample's row. */
  startsLate: boolean;
}

const dataRows = ({ below }: Header): Row[] => below.filter((row) => !isRemark(row));
const holdsWords = (rows: Row[], c: number): boolean =>
  2 * rows.filter(({ cells }) => isWord(cells[c])).length > rows.length;
const countNumbers = (cells: string[]): number => cells.filter(looksNumeric).length;

/** Whether the rows repeat the header's ids, over a diagonal of zeros or ones, or as R prints a triangle. */
export function looksLikeDistances(header: Header): boolean {
  if (header.names.length > 2 * Math.sqrt(limits.cells)) return false;
  const first = dataRows(header).slice(0, 3);
  // Any columns of text follow the distances.
  const ids = header.names.slice(1, 1 + header.names.findLastIndex((name, c) => name !== "" && !holdsWords(first, c)));
  const rows = dataRows(header).slice(0, ids.length);
  if (rows.length < Math.max(2, Math.min(ids.length - 1, 7))) return false;
  const isNear = (value: number) => (cell: string) => Math.abs(Number(cell.replace(",", ".")) - value) < 1e-6;
  const mayBeDiagonal = (cell: string): boolean => isNear(0)(cell) || isNear(1)(cell) || looksMissing(cell);
  // Matching the ids is slow, and most tables can be told without it.
  const cells = rows[0]?.cells.slice(1) ?? [];
  if (cells.length >= Math.max(2, ids.length) && !cells.some(mayBeDiagonal) && countNumbers(cells.slice(0, 2)) === 2)
    return false;
  const columns = matchIds(
    rows.map(({ cells }) => label(cells[0])),
    ids,
  );
  const isBelowDiagonal = ({ cells }: Row, i: number): boolean =>
    countNumbers(cells.slice(1)) === i + 1 && (columns[i] === i + 1 || i + 1 === ids.length);
  if (rows.every(isBelowDiagonal)) return true;
  const diagonal = rows.map(({ cells }, i) => cells[1 + (columns[i] ?? 0)] ?? "");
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

function columnsOf(header: Header, { settings }: Job): Column[] {
  const rows = dataRows(header);
  const names = header.line === null ? [""] : header.names.slice(0, header.names.findLastIndex(isFilled) + 1);
  const columns = names.map((heading, c): Column => {
    const role = holdsWords(rows, c) ? "annotation" : "measurement";
    return { name: heading || `column ${c + 1}`, heading, role, fixed: false };
  });
  const [corner = ""] = names;
  const hasCorner = header.line !== null && (isUnnamed(corner) || namesIds(corner) || looksLikeDistances(header));
  const ids = hasCorner ? columns[0] : columns.find(({ role }) => role === "annotation");
  if (ids && settings.idColumn === undefined) ids.role = "id";
  applyChoices(columns, settings);
  return header.line === null ? columns.filter(({ role }) => role !== "measurement") : columns;
}

export function distanceShape(job: Job): DistanceShape {
  const header = settleHeader(job);
  const columns = columnsOf(header, job);
  const cells = dataRows(header)[0]?.cells ?? [];
  const idAt = columns.findIndex(({ role }) => role === "id");
  const distances = cells.filter((cell, c) => c !== idAt && looksNumeric(cell));
  const firstId = columns.find(({ role }) => role === "measurement")?.heading;
  const isLaterSample = idAt < 0 || (firstId !== undefined && matchIds([label(cells[idAt])], [firstId])[0] !== 0);
  const startsLate = distances.length === 1 && job.numbers.read(distances[0] ?? "") !== 0 && isLaterSample;
  return { header, columns, startsLate };
}
