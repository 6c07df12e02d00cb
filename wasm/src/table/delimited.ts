import Papa from "papaparse";
import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { type Bytes, textOf } from "./bytes.ts";
import { limits } from "./limits.ts";
import { commonest, headOf, isFilled, type Row, type Sheet } from "./sheet.ts";

interface Dialect {
  layout: string;
  delimiter: string;
  /** Columns are lined up with runs of spaces. */
  padded?: boolean;
}

const commas: Dialect = { layout: "Comma-separated text", delimiter: "," };
const dialects: Dialect[] = [
  { layout: "Tab-separated text", delimiter: "\t" },
  { layout: "Semicolon-separated text", delimiter: ";" },
  commas,
  { layout: "Bar-separated text", delimiter: "|" },
  { layout: "Space-separated text", delimiter: " " },
  { layout: "Space-separated text", delimiter: " ", padded: true },
];

/** Lines longer than this are taken to be equally wide. */
const enoughOfLine = 20_000;

/** Blank lines and remarks count too, so this is well above the limit on rows. */
const mostLines = 3 * limits.features;

/** Unless the text is whole, what follows its last complete row is left over. */
function split(text: string, { delimiter, padded }: Dialect, isWhole = false): Papa.ParseResult<string[]> {
  const result: Papa.ParseResult<string[]> = new Papa.Parser({ delimiter, newline: "\n" }).parse(text, 0, !isWhole);
  return padded ? { ...result, data: result.data.map((cells) => cells.filter(isFilled)) } : result;
}

/** The dialect under which most lines form one table. Papa's own guess is misled by titles and short headers. */
function dialectOf(start: string): Dialect {
  const lines = start
    .split("\n", 5000)
    .slice(0, -1)
    .filter((line) => /^\s*[^\s#]/.test(line))
    .slice(0, 40);
  const widthOf = (line: string, dialect: Dialect): number => {
    const width = split(line.slice(0, enoughOfLine), dialect, true).data[0]?.length ?? 0;
    return width > 1 && line.length > enoughOfLine ? Number.MAX_SAFE_INTEGER : width;
  };
  const isLinedUp = lines.some((line) => line.includes("   "));
  const possible = dialects.filter(({ delimiter, padded }) => delimiter !== " " || padded || !isLinedUp);
  const scored = possible.map((dialect) => {
    const widths = lines.map((line) => widthOf(line, dialect)).filter((width) => width > 1);
    const usual = commonest(widths);
    // Names and labels hold spaces too, so spaces divide cells only where nothing else does.
    const weight = dialect.delimiter === " " ? 0.3 : 1;
    return { dialect, score: weight * (widths.length + widths.filter((width) => width === usual).length) };
  });
  return scored.reduce((best, next) => (next.score > best.score ? next : best), { dialect: commas, score: 0 }).dialect;
}

async function startOf(bytes: Bytes): Promise<string> {
  let [start, lines] = ["", 0];
  for await (const piece of textOf(bytes)) {
    start += piece;
    lines += piece.split("\n").length - 1;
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

async function* rowsOf(bytes: Bytes, dialect: Dialect): AsyncGenerator<Row[]> {
  let [text, line, enough] = ["", 1, 0];
  function takeRows(): Row[] {
    const { data, errors, meta } = split(text, dialect);
    const mayBreakLines = text.includes('"') && text.slice(0, meta.cursor).split("\n").length - 1 > data.length;
    const misquoted = new Set(errors.map(({ row }) => row));
    const rows: Row[] = [];
    for (const [i, cells] of data.entries()) {
      const joined = mayBreakLines ? cells.join("") : "";
      // GEO leaves the quotes inside its texts undoubled. That is harmless unless a cell swallows lines of the table.
      const swallows =
        joined.includes("\n") && (misquoted.has(i) || (dialect.delimiter === "\t" && /\n.*\t/.test(joined)));
      if (swallows && !joined.startsWith("!Series")) throw badQuote(line);
      if (cells.length > limits.features + 100) throw tooLong(`Line ${line}`, limits.features, "cell");
      if (cells.some(isFilled)) rows.push({ line, cells });
      line += joined.split("\n").length;
    }
    text = text.slice(meta.cursor);
    // Waiting for twice the text keeps a long line from being split again for every piece.
    enough = Math.min(2 * text.length, limits.lineLength);
    if (line > mostLines) throw tooLong("The file", limits.features, "line");
    if (text.length <= limits.lineLength) return rows;
    throw text.includes("\n") ? badQuote(line) : tooLong(`Line ${line}`, limits.lineLength, "character");
  }
  for await (const piece of textOf(bytes)) {
    text += piece;
    if (text.length > enough) yield takeRows();
  }
  yield takeRows();
  if (text !== "") throw badQuote(line);
}

async function countRows(bytes: Bytes, most: number): Promise<number> {
  const blank = /[\t ,;]*(?:\n|$)/y;
  let [rows, lines, filled] = [0, 0, false];
  for await (const text of textOf(bytes)) {
    for (let start = 0; start < text.length; ) {
      blank.lastIndex = start;
      filled ||= !blank.test(text);
      const end = text.indexOf("\n", start);
      if (end < 0) break;
      if (filled) rows++;
      [filled, start] = [false, end + 1];
      lines++;
    }
    if (lines > mostLines) throw tooLong("The file", limits.features, "line");
    if (rows > most) break;
  }
  return rows;
}

export async function openText(bytes: Bytes): Promise<Sheet> {
  const start = await startOf(bytes);
  const sample = start.slice(0, 4096);
  if ((sample.match(/[^\P{Cc}\t\n]/gu)?.length ?? 0) > 4 + sample.length / 25) {
    throw new InputError("This is not a text file or an Excel workbook. Export the table as CSV, TSV or .xlsx.");
  }
  const dialect = dialectOf(start);
  return {
    layout: dialect.layout,
    delimiter: dialect.delimiter,
    head: await headOf(rowsOf(bytes, dialect)),
    countRows: (most) => countRows(bytes, most),
    rows: () => rowsOf(bytes, dialect),
  };
}
