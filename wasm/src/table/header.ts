// Finds the line that names a table's columns, among titles, comments and rows of units.
import { InputError } from "../errors.ts";
import { countsUp, increases, isWhole, isWord, looksMissing, looksNumeric } from "./numbers.ts";
import { commonest, extent, isFilled, isRemark, label, type Row } from "./sheet.ts";
import { isUnnamed, namesIds, namesSamples } from "./vocabulary.ts";

export interface Header {
  /** One for each cell of a row. All are empty if the file has no header. */
  names: string[];
  /** Null if the file has no header. */
  line: number | null;
  /** The rows of the sheet's head that come before the data and are not the header. */
  above: Row[];
  /** The rows of the sheet's head that follow the header. */
  below: Row[];
}

/** A spreadsheet may end each line with thousands of empty cells. Only this many of them are watched for text. */
export const spareColumns = 5;

const filledIn = ({ cells }: Row): string[] => cells.filter(isFilled);
const cornerOf = ({ cells }: Row): string => label(cells[0]);
const hasNumbers = ({ cells }: Row): boolean => cells.some((cell, c) => c > 0 && looksNumeric(cell));
const isDistinct = (row: Row): boolean => new Set(filledIn(row)).size === filledIn(row).length;

/** Names may be numbers too: positions, wavelengths, years or patient numbers. */
function numbersAreNames(row: Row, below: Row[]): boolean {
  const [next] = below;
  const [corner, names] = [cornerOf(row), row.cells.slice(1).filter(isFilled)];
  if (isUnnamed(corner) || namesIds(corner) || !next) return true;
  const overNumbers = row.cells.filter((cell, c) => c > 0 && isWord(cell) && looksNumeric(next.cells[c] ?? ""));
  if (overNumbers.length > 0) return true;
  if (row.cells.length + 1 === next.cells.length && isDistinct(row) && row.cells.every(isWhole)) return true;
  if (row.cells.length > 1 && countsUp(row.cells) && (row.cells.length > 3 || !next.cells.every(isWhole))) return true;
  if (looksNumeric(corner) || !isDistinct(row)) return false;
  const stem = (id: string): string => id.replace(/\d/g, "");
  if (stem(corner) === stem(cornerOf(next))) return false;
  const isPlainWord = (id: string): boolean => /^\p{L}[\p{Ll} _]{2,}$/u.test(id);
  if (isPlainWord(corner) && names.every(isWhole) && !below.some((other) => isPlainWord(cornerOf(other)))) return true;
  return (names.length > 5 && increases(names)) || (names.every(isWhole) && !next.cells.slice(1).some(isWhole));
}

/** The rows that span the table, which titles and export details do not. */
function fullRows(rows: Row[], width: number, expectsNumbers: boolean): Row[] {
  // A lone cell is a title, unless it heads the only column or is R's short header over two.
  const isTitle = (row: Row, next: Row | undefined): boolean =>
    extent(row) === 1 &&
    width > 1 &&
    (row.cells.length > 1 || !next || (expectsNumbers ? !hasNumbers(next) : /\s/.test(cornerOf(row))));
  function isHalfFilled({ cells }: Row): boolean {
    let filled = 0;
    return cells.some((cell) => isFilled(cell) && 2 * ++filled >= width);
  }
  const spans = (row: Row): boolean => extent(row) >= width - 1 && isHalfFilled(row);
  return rows.filter((row, i) => spans(row) && !cornerOf(row).endsWith(":") && !isTitle(row, rows[i + 1]));
}

/** NumPy writes its header as a comment. */
function commentedHeader(head: Row[], firstData: Row): Row | undefined {
  const comment = head.find((row) => row.line === firstData.line - 1 && isRemark(row));
  const fits = comment && cornerOf(comment).length > 1 && extent(comment) === extent(firstData);
  return fits ? comment : undefined;
}

/** The header, or undefined if the table starts with data. */
function chooseRow(head: Row[], expectsNumbers: boolean): Row | undefined {
  const rows = head.filter((row) => !isRemark(row) || /^#\s?(sample ?id|otu id)$/i.test(cornerOf(row)));
  const width = commonest(rows.map(extent).filter((cells) => cells > 1));
  const full = fullRows(rows, width, expectsNumbers);
  const dataAt = full.findIndex((row) => (width > 1 ? hasNumbers(row) : looksNumeric(cornerOf(row))));
  const [first, ...later] = dataAt < 0 ? [] : full.slice(dataAt);
  const hasValues = ({ cells }: Row): boolean => cells.length === 1 || !cells.slice(1).every(looksMissing);
  const wordy = full.slice(0, dataAt < 0 ? 12 : dataAt).filter((row, i) => i === 0 || hasValues(row));
  const adjoinsNext = (row: Row): boolean => rows[rows.indexOf(row) + 1]?.line === row.line + 1;
  const isComplete = (row: Row): boolean => filledIn(row).length >= width - 1 && isDistinct(row);
  const sound = wordy.find((row) => isComplete(row) && adjoinsNext(row));

  // A corner such as "gene" marks the header. Below a sound header, though, "patient" starts a row of annotations.
  const named = wordy.find((row) => namesIds(cornerOf(row)));
  const isOutranked = named && sound && sound.line < named.line && namesSamples(cornerOf(named));
  if (named && !(isOutranked && (expectsNumbers || named.line > sound.line + 1))) return named;
  if (first && (wordy.length === 0 || (!sound && namesIds(cornerOf(first))))) {
    return !expectsNumbers || numbersAreNames(first, later) ? first : commentedHeader(head, first);
  }
  // In metadata the rows are words too, and nothing but its place marks the header.
  if (!expectsNumbers) return sound && sound === wordy[1] ? sound : (wordy[0] ?? rows[0]);
  const merit = (row: Row): number =>
    (adjoinsNext(row) ? 4 : 0) + (isDistinct(row) ? 2 : 0) + (extent(row) >= width ? 1 : 0);
  return (
    wordy.reduce((best: Row | undefined, row) => (!best || merit(row) > merit(best) ? row : best), undefined) ?? rows[0]
  );
}

/** R's write.table leaves out the name of the first column. */
function isOneShort(header: Row, below: Row[]): boolean {
  // A triangle, as R prints it, starts with the second sample's one distance.
  const [id, distance, more] = below[0]?.cells ?? [];
  if (isFilled(header.cells[0]) && id === header.cells[1] && Number(distance) > 0 && more === undefined) return true;
  const longer = below.filter(({ cells }) => cells.length === header.cells.length + 1);
  if (2 * longer.length <= below.length || !longer.some((row) => extent(row) > header.cells.length)) return false;
  // Under a corner such as "gene", it is likelier that a name was lost, unless the ids are in the second column.
  return (
    !namesIds(cornerOf(header)) ||
    longer.every(({ cells }) => !looksNumeric(cells[1] ?? "")) ||
    countsUp(longer.map(cornerOf))
  );
}

/** @param line The header's line if the user or the format gives it, or 0 for none. */
export function findHeader(head: Row[], line: number | undefined, expectsNumbers = true): Header {
  const row = line === undefined ? chooseRow(head, expectsNumbers) : head.find((row) => row.line === line);
  if (line && !row) {
    throw new InputError(`Line ${line} is blank or too far down to be the header. Give another with --header-line.`);
  }
  if (!row) {
    const isTitle = (row: Row): boolean => extent(row) === 1 && head.some((other) => extent(other) > 1);
    const start = head.find((row) => !isRemark(row) && row.cells.some(looksNumeric) && !isTitle(row))?.line ?? 0;
    const below = head.filter(({ line }) => line >= start);
    const width = commonest(below.map(({ cells }) => cells.length));
    return { names: Array(width).fill(""), line: null, above: head.filter(({ line }) => line < start), below };
  }
  const below = head.filter(({ line }) => line > row.line);
  const names = row.cells.map((cell, c) => label(c === 0 && isRemark(row) ? cell.replace("#", "") : cell));
  if (
    isOneShort(
      row,
      below.filter((next) => extent(next) > 1),
    )
  )
    names.unshift("");
  const used = Math.max(names.findLastIndex(isFilled) + 1, ...below.map(extent));
  return {
    names: names.slice(0, used + spareColumns),
    line: row.line,
    above: head.filter(({ line }) => line < row.line),
    below,
  };
}
