// What a cell says: a number, a missing value or a word.
import { plainDecimal } from "./decimal.ts";

export type DecimalMark = "point" | "comma";

const plainlyMissing = /^(|na|nan|null)$/i;
const missing =
  /^(|#?n\/?a|<na>|[-+]?nan|null|none|missing|[-+−]?inf(inity)?|[.?–—]|--?|#(div\/0|value|num|ref|null)!|#name\?|#nv)$/i;
const plain = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const grouped = /^[-+]?[1-9]\d{0,2}([,\s']\d{3})+(\.\d*)?$/;
const ambiguous = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const numberLike = /^[(<>≤≥~$€£]?=? ?[-+−－]?[.,]?\p{Nd}[\p{Nd}.,．'\s]{0,40}(e[-+]?\d+)?[%)*$€£-]?$/iu;
const dottedDate = /^\d\d?\.\d\d?\.\d{4}$/;
const [point, comma] = [46, 44];

export const isPlainlyMissing = (text: string): boolean => plainlyMissing.test(text);

export const looksMissing = (cell: string): boolean => missing.test(cell.trim());

const swapMarks = (text: string): string => text.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));

/** Whether a cell is meant as a number, even one that cannot be read, such as "<0.1", "(3)" or an ambiguous "1,234". */
export const looksNumeric = (cell: string): boolean => numberLike.test(cell.trim()) && !dottedDate.test(cell);

/** Whether cells are labels. One word alone beside numbers, such as "ND", stands for a measurement however often. */
export function areLabels(cells: string[]): boolean {
  const others = cells.filter((cell) => !looksNumeric(cell));
  const words = others.filter((cell) => !looksMissing(cell));
  const numbers = cells.length - others.length;
  return words.length > numbers && (numbers === 0 || new Set(words).size > 1);
}

/** Reads the numbers of one file, which has one decimal mark throughout. */
export class NumberReader {
  #mark: number | undefined;
  readonly #markIsGiven: boolean;
  readonly #expectsCommas: boolean;

  /** `sample` holds some of the file's cells. Semicolons are the delimiter of those who write decimal commas. */
  constructor(given: DecimalMark | undefined, delimiter: string | null, sample: string[]) {
    this.#markIsGiven = given !== undefined;
    this.#expectsCommas = delimiter === ";";
    const telling = sample.map((cell) => cell.trim()).filter((text) => !ambiguous.test(text));
    const points = telling.filter((text) => /^[-+]?[\d,]*\.\d+(e[-+]?\d+)?$/i.test(text)).length;
    const commas = telling.filter((text) => /^[-+]?[\d.]*,\d+(e[-+]?\d+)?$/i.test(text)).length;
    if (given ? given === "comma" : commas > points) this.#mark = comma;
    else if (given || points > 0) this.#mark = point;
  }

  get usesCommas(): boolean {
    return this.#mark === comma;
  }

  /** NaN unless the cell is a finite number. */
  read(cell: string): number {
    const value = plainDecimal(cell, this.#mark ?? -1);
    return Number.isNaN(value) && cell !== "" && cell !== "NA" ? this.#readUnusual(cell) : value;
  }

  #readUnusual(cell: string): number {
    if (this.#mark === point && plain.test(cell)) return finiteOrNaN(Number(cell));
    const typed = cell.trim().replace("−", "-");
    if (this.#mark === undefined && /[.,]/.test(typed)) {
      if (plain.test(typed)) this.#mark = point;
      else if (plain.test(swapMarks(typed)) && (this.#expectsCommas || !ambiguous.test(typed))) this.#mark = comma;
    }
    const text = this.usesCommas ? swapMarks(typed) : typed;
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
