// What a cell says: a number, a missing value or a word.
import { type Row, textAt } from "./sheet.ts";

export type DecimalMark = "point" | "comma";

const plainlyMissing = /^(|na|nan|null)$/i;
const missing =
  /^(|#?n\/?a|<na>|[-+]?nan|null|none|missing|[-+−]?inf(inity)?|[.?–—]|--?|#(div\/0|value|num|ref|null)!|#name\?|#nv)$/i;
const plain = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const grouped = /^[-+]?[1-9]\d{0,2}([,\s']\d{3})+(\.\d*)?$/;
const ambiguous = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const numberLike = /^[(<>≤≥~$€£]?=? ?[-+−－]?[.,]?\p{Nd}[\p{Nd}.,．'\s]{0,40}(e[-+]?\d+)?[%)*$€£-]?$/iu;
const dottedDate = /^\d\d?\.\d\d?\.\d{4}$/;

export const usualMissing = ["", "NA", "NaN", "nan", "null"];

export const looksMissing = (cell: string): boolean => missing.test(cell.trim());

const swapMarks = (text: string): string => text.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));

/** Whether a cell is meant as a number, even one that cannot be read, such as "<0.1", "(3)" or an ambiguous "1,234". */
export const looksNumeric = (cell: string): boolean =>
  /^-?\d{1,20}(\.\d{1,20})?$/.test(cell) || (numberLike.test(cell.trim()) && !dottedDate.test(cell));

export const isWord = (cell = ""): boolean => !looksNumeric(cell) && !looksMissing(cell);

/** Whether cells are labels. One word alone beside numbers, such as "ND", stands for a measurement however often. */
export function areLabels(cells: string[]): boolean {
  const words = new Set<string>();
  let [numbers, wordCount] = [0, 0];
  for (const cell of cells) {
    if (looksNumeric(cell)) {
      if (2 * ++numbers >= cells.length) return false;
    } else if (!looksMissing(cell)) {
      words.add(cell);
      wordCount++;
    }
  }
  return wordCount > numbers && (numbers === 0 || words.size > 1);
}

const marks = { point: ".", comma: "," } as const;

function markAmong(cells: string[]): "." | "," | "" {
  const shows = (pattern: RegExp) => (cell: string) => pattern.test(cell) && !ambiguous.test(cell.trim());
  const showsPoint = shows(/^\s*[-+]?[\d,]*\.\d+(e[-+]?\d+)?\s*$/i);
  const commas = cells.filter((cell) => cell.includes(",")).filter(shows(/^\s*[-+]?[\d.]*,\d+(e[-+]?\d+)?\s*$/i));
  if (commas.length === 0) return cells.some(showsPoint) ? "." : "";
  return commas.length > cells.filter(showsPoint).length ? "," : ".";
}

/** Reads the numbers of one file, which has one decimal mark throughout. */
export class NumberReader {
  #mark: "." | "," | "";
  readonly #markIsGiven: boolean;
  readonly #expectsCommas: boolean;

  /** `sample` holds some of the file's cells. Semicolons are the delimiter of those who write decimal commas. */
  constructor(given: DecimalMark | undefined, delimiter: string | null, sample: string[]) {
    this.#markIsGiven = given !== undefined;
    this.#expectsCommas = delimiter === ";";
    this.#mark = given ? marks[given] : markAmong(sample);
  }

  /** Empty until a cell has shown it. */
  get mark(): string {
    return this.#mark;
  }

  /**
   * Fills `values` with a row's numbers, from the columns that `columnOf` gives, which must be all but the text columns.
   * `onText` hears of each cell that is neither a finite number nor plainly missing.
   */
  readRow(
    row: Row,
    columnOf: (i: number) => number,
    values: Float64Array,
    onText: (i: number, cell: string) => void,
  ): void {
    const readCell = (i: number): void => {
      const cell = textAt(row, columnOf(i));
      values[i] = this.read(cell);
      if (Number.isNaN(values[i]) && !plainlyMissing.test(cell.trim())) onText(i, cell);
    };
    if (!row.lifted) {
      for (let i = 0; i < values.length; i++) readCell(i);
      return;
    }
    const { numbers, unread } = row.lifted;
    values.set(numbers.length > values.length ? numbers.subarray(0, values.length) : numbers);
    if (numbers.length < values.length) values.fill(Number.NaN, numbers.length);
    for (const i of unread) if (i < values.length) readCell(i);
  }

  /** NaN unless the cell is a finite number. */
  read(cell: string): number {
    if (this.#mark === "." && plain.test(cell)) return finiteOrNaN(Number(cell));
    const typed = cell.trim().replace("−", "-");
    if (this.#mark === "" && /[.,]/.test(typed)) {
      if (plain.test(typed)) this.#mark = ".";
      else if (plain.test(swapMarks(typed)) && (this.#expectsCommas || !ambiguous.test(typed))) this.#mark = ",";
    }
    const text = this.#mark === "," ? swapMarks(typed) : typed;
    if (plain.test(text)) return finiteOrNaN(Number(text));
    const isGrouped = grouped.test(text) && (this.#markIsGiven || !ambiguous.test(text));
    return isGrouped ? Number(text.replace(/[,\s']/g, "")) : Number.NaN;
  }
}

const finiteOrNaN = (value: number): number => (Number.isFinite(value) ? value : Number.NaN);

/** Whether the cells count up from 0 or 1. */
export function countsUp(cells: string[]): boolean {
  const first = cells[0]?.trim();
  return (first === "0" || first === "1") && cells.every((cell, i) => cell.trim() === String(Number(first) + i));
}

export const isWhole = (cell: string): boolean => /^\d+$/.test(cell.trim());

export const increases = (cells: string[]): boolean =>
  cells.every((cell, i) => i === 0 || Number(cell) > Number(cells[i - 1]));
