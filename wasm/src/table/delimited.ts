// A text file as a sheet of rows.
import type { Core } from "#core";
import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import type { Pieces } from "./contents.ts";
import { type Dialect, dialectOf, split } from "./dialect.ts";
import { liftedRows } from "./lifting.ts";
import { limits } from "./limits.ts";
import { linesOf, toText } from "./lines.ts";
import { headOf, isFilled, type Lifting, type Row, type Sheet, widthOf } from "./sheet.ts";

/** Blank lines and remarks count too, so this is well above the limit on rows. */
const mostLines = 3 * limits.features;

/** Cells that are split in small runs are short-lived, which makes collecting them cheap. */
const shortRun = 1 << 16;

async function startOf(pieces: Pieces): Promise<string> {
  let [start, lines] = ["", 0];
  for await (const run of linesOf(pieces, shortRun)) {
    const text = toText(run);
    start += text;
    lines += text.split("\n").length - 1;
    if ((lines >= 10 && start.length > 1e5) || start.length > limits.lineLength) break;
  }
  return `${start}${start.includes("\n") ? "" : "\n"}`;
}

const badQuote = (line: number): InputError =>
  new InputError(
    `Line ${line} has a quotation mark (") that does not close at the end of its cell. Remove or pair it.`,
  );

function tooLong(what: string, most: number, noun: string): InputError {
  return new InputError(`${what} has more than ${counted(most, noun)}, which is the limit. Keep fewer features.`);
}

/** Splits text into rows as it comes. A quoted cell may hold line ends, so some text may have to wait for more. */
class Splitter {
  line = 1;
  waiting = "";
  #enough = 0;
  readonly #dialect: Dialect;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  add(text: string): Row[] {
    this.waiting += text;
    return this.waiting.length > this.#enough ? this.takeRows() : [];
  }

  takeRows(): Row[] {
    const text = this.waiting;
    const { data, errors, meta } = split(text, this.#dialect);
    const mayBreakLines = text.includes('"') && text.slice(0, meta.cursor).split("\n").length - 1 > data.length;
    const misquoted = new Set(errors.map(({ row }) => row));
    const rows: Row[] = [];
    for (const [i, cells] of data.entries()) {
      const joined = mayBreakLines ? cells.join("") : "";
      // GEO leaves the quotes inside its texts undoubled. That is harmless unless a cell swallows lines of the table.
      const swallows =
        joined.includes("\n") && (misquoted.has(i) || (this.#dialect.delimiter === "\t" && /\n.*\t/.test(joined)));
      if (swallows && !joined.startsWith("!Series")) throw badQuote(this.line);
      if (cells.some(isFilled)) rows.push({ line: this.line, cells });
      this.line += joined.split("\n").length;
    }
    this.waiting = text.slice(meta.cursor);
    // Waiting for twice the text keeps a long cell from being split again for every run.
    this.#enough = Math.min(2 * this.waiting.length, limits.lineLength);
    if (this.waiting.length <= limits.lineLength) return rows;
    throw this.waiting.includes("\n")
      ? badQuote(this.line)
      : tooLong(`Line ${this.line}`, limits.lineLength, "character");
  }
}

async function* rowsOf(pieces: Pieces, dialect: Dialect, core: Core, wanted?: Lifting): AsyncGenerator<Row[]> {
  const lifting = dialect.padded ? undefined : wanted;
  const splitter = new Splitter(dialect);
  function checked(rows: Row[]): Row[] {
    const wide = rows.find((row) => widthOf(row) > limits.features + 100);
    if (wide) throw tooLong(`Line ${wide.line}`, limits.features, "cell");
    if (splitter.line > mostLines) throw tooLong("The file", limits.features, "line");
    return rows;
  }
  for await (const run of linesOf(pieces, lifting ? undefined : shortRun)) {
    const lifted =
      lifting && splitter.waiting === "" ? liftedRows(core, run, splitter.line, dialect, lifting) : undefined;
    splitter.line += lifted?.lines ?? 0;
    yield checked(lifted?.rows ?? splitter.add(toText(run)));
  }
  yield checked(splitter.takeRows());
  if (splitter.waiting !== "") throw badQuote(splitter.line);
}

async function countRows(pieces: Pieces, core: Core, most: number): Promise<number> {
  let [rows, lines] = [0, 0];
  for await (const run of linesOf(pieces)) {
    const found = core.countLines(run);
    [rows, lines] = [rows + found.filled, lines + found.lines];
    if (rows > most) break;
    if (lines > mostLines) throw tooLong("The file", limits.features, "line");
  }
  return rows;
}

export async function openText(pieces: () => Pieces, core: Core): Promise<Sheet> {
  const start = await startOf(pieces());
  const sample = start.slice(0, 4096);
  if ((sample.match(/[^\P{Cc}\t\n]/gu)?.length ?? 0) > 4 + sample.length / 25) {
    throw new InputError("This is not a text file or an Excel workbook. Export the table as CSV, TSV or .xlsx.");
  }
  const dialect = dialectOf(start);
  return {
    layout: dialect.layout,
    delimiter: dialect.delimiter,
    head: await headOf(rowsOf(pieces(), dialect, core)),
    countRows: (most) => countRows(pieces(), core, most),
    rows: (lifting) => rowsOf(pieces(), dialect, core, lifting),
  };
}
