// The cells of a text file or of a workbook's sheet, before anything is known of their meaning.

export interface Row {
  /** Counted from 1, blank lines included. */
  line: number;
  readonly cells: string[];
  /** Such a row holds a number, and is good only until the next batch. */
  lifted?: Lifted;
}

/** A row whose plain numbers were read without being made strings. */
export interface Lifted {
  /** How many cells the row has. */
  width: number;
  /** One for each cell outside the text columns. */
  numbers: Float64Array;
  /** By column, the cells that are neither plain numbers nor plainly missing, and those of the text columns. */
  texts: string[];
  /** The positions in `numbers` of the cells that are in `texts`. */
  unread: Uint32Array;
}

export interface Lifting {
  /** Ascending. */
  textColumns: number[];
  /** Empty while the file has yet to show it. */
  decimalMark(): string;
}

export interface Sheet {
  /** The format's name for people. */
  layout: string;
  /** Null in a workbook. */
  delimiter: string | null;
  /** The first rows: enough to hold any preamble, the header and some data. */
  head: Row[];
  /** No fewer than the rows. Counting stops once it is past `most`. */
  countRows(most: number): Promise<number>;
  /** Every row that is not blank, in batches. With `lifting`, rows of numbers may come lifted. */
  rows(lifting?: Lifting): AsyncIterable<Row[]> | Iterable<Row[]>;
}

export const isFilled = (cell: string | undefined): boolean => cell !== undefined && cell.trim() !== "";

export const widthOf = (row: Row): number => row.lifted?.width ?? row.cells.length;

/** A cell's text, which is empty if it was lifted. */
export const textAt = (row: Row, column: number): string => (row.lifted?.texts ?? row.cells)[column] ?? "";

/** The row in a form that outlasts its batch. */
export const lasting = ({ line, cells }: Row): Row => ({ line, cells });

/** The position after a row's last filled cell. */
export const extent = ({ cells }: Row): number => cells.findLastIndex(isFilled) + 1;

/** A comment, a line of a GEO preamble, a code fence or Excel's hint at the delimiter. */
export const isRemark = ({ cells }: Row): boolean => /^\s*([#!]|```|sep=.?$)/.test(cells[0] ?? "");

/** A cell's text for keeping. The copy matters: a slice of a string keeps the whole piece of the file alive. */
export const label = (cell = ""): string => ` ${cell.replaceAll("\0", "")}`.trim();

/** Users' text inside a message. */
export const quoted = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 57)}...` : text}"`;

/** The value that occurs most often, or the largest of those that do. */
export function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, timesA], [b, timesB]) => timesB - timesA || b - a)[0]?.[0] ?? 0;
}

export async function headOf(batches: ReturnType<Sheet["rows"]>): Promise<Row[]> {
  const head: Row[] = [];
  let [tableRows, letters] = [0, 0];
  for await (const batch of batches) {
    for (const row of batch) {
      head.push(row);
      for (const cell of row.cells) letters += 1 + cell.length;
      if (!isRemark(row)) tableRows++;
      const isEnough = tableRows >= 100 || (tableRows >= 8 && letters > 5e5);
      if (isEnough || letters > 4e7 || head.length >= 5000) return head;
    }
  }
  return head;
}
