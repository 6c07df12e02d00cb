// What divides the cells of a text file.
import Papa from "papaparse";
import { commonest, isFilled } from "./sheet.ts";

export interface Dialect {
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

/** Unless the text is whole, what follows its last complete row is left over. */
export function split(text: string, { delimiter, padded }: Dialect, isWhole = false): Papa.ParseResult<string[]> {
  const result: Papa.ParseResult<string[]> = new Papa.Parser({ delimiter, newline: "\n" }).parse(text, 0, !isWhole);
  return padded ? { ...result, data: result.data.map((cells) => cells.filter(isFilled)) } : result;
}

/** The dialect under which most lines form one table. Papa's own guess is misled by titles and short headers. */
export function dialectOf(start: string): Dialect {
  const lines = start
    .split("\n", 5000)
    .slice(0, -1)
    .filter((line) => /^\s*[^\s#]/.test(line))
    .slice(0, 40);
  const widthOf = (line: string, dialect: Dialect): number => {
    if (!line.includes(dialect.delimiter)) return 1;
    const width = split(line.slice(0, enoughOfLine), dialect, true).data[0]?.length ?? 0;
    return width > 1 && line.length > enoughOfLine ? Number.MAX_SAFE_INTEGER : width;
  };
  // One candidate needs no contest.
  const [only, rival] = dialects.filter(({ delimiter }) => lines.some((line) => line.includes(delimiter)));
  if (!rival && only && lines.some((line) => widthOf(line, only) > 1)) return only;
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
