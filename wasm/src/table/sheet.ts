// The cells of a text file or of a workbook's sheet, before anything is known of their meaning.

export interface Row {
  /** Counted from 1, blank lines included. */
  line: number;
  cells: string[];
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
  /** Every row that is not blank, in batches. */
  rows(): AsyncIterable<Row[]> | Iterable<Row[]>;
}

export const isFilled = (cell: string | undefined): boolean => cell !== undefined && cell.trim() !== "";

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
