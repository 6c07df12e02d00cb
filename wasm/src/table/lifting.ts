// Making a string of every cell would take most of the time of reading. So the core lifts the plain numbers out of
// the lines, and only what remains is decoded and split.
import type { Core } from "#core";
import { type Dialect, split } from "./dialect.ts";
import { encodingOf, endsLine, toText } from "./lines.ts";
import { usualMissing } from "./numbers.ts";
import { isFilled, type Lifted, type Lifting, type Row } from "./sheet.ts";

/** Its cells are split only if they are asked for. */
class LiftedRow implements Row {
  readonly line: number;
  readonly lifted: Lifted;
  readonly #splitLine: (line: number) => string[];
  #cells: string[] | undefined;

  constructor(line: number, lifted: Lifted, splitLine: (line: number) => string[]) {
    this.line = line;
    this.lifted = lifted;
    this.#splitLine = splitLine;
  }

  get cells(): string[] {
    this.#cells ??= this.#splitLine(this.line);
    return this.#cells;
  }
}

const none = new Uint32Array();

/** The rows of a run of lines that starts at `firstLine`, or undefined unless each line is a whole row. */
export function liftedRows(
  core: Core,
  run: Uint8Array,
  firstLine: number,
  dialect: Dialect,
  { textColumns, decimalMark }: Lifting,
): { rows: Row[]; lines: number } | undefined {
  if (!endsLine(run.at(-1))) return undefined;
  const syntax = { delimiter: dialect.delimiter, decimalMark: decimalMark(), missing: usualMissing, textColumns };
  const { numbers, rest, places } = core.liftNumbers(run, syntax);
  const { columns, unread, textEnds, numberEnds, columnEnds, unreadEnds } = places;
  const encoding = encodingOf(rest);
  // A copy, because decoders refuse shared memory.
  const { data } = split(toText(rest.slice(), encoding), dialect);
  if (data.length !== textEnds.length) return undefined;

  function splitLine(line: number): string[] {
    const bytes = run.subarray(textEnds[line - firstLine - 1] ?? 0, textEnds[line - firstLine]);
    return split(toText(bytes, encoding), dialect).data[0] ?? [];
  }
  const rows: Row[] = [];
  let [numberAt, columnAt, unreadAt] = [0, 0, 0];
  for (let i = 0; i < data.length; i++) {
    const cells = data[i] as string[];
    const numberEnd = numberEnds[i] as number;
    if (numberEnd === numberAt) {
      if (cells.some(isFilled)) rows.push({ line: firstLine + i, cells });
      continue;
    }
    const textCount = (columnEnds[i] as number) - columnAt;
    const unreadEnd = unreadEnds[i] as number;
    if (cells.length !== Math.max(1, textCount)) return undefined;
    const texts: string[] = [];
    for (let t = 0; t < textCount; t++) texts[columns[columnAt++] as number] = cells[t] as string;
    const lifted = {
      width: numberEnd - numberAt + textCount - (unreadEnd - unreadAt),
      numbers: numbers.subarray(numberAt, numberEnd),
      texts,
      unread: unreadEnd > unreadAt ? unread.subarray(unreadAt, unreadEnd) : none,
    };
    rows.push(new LiftedRow(firstLine + i, lifted, splitLine));
    numberAt = numberEnd;
    unreadAt = unreadEnd;
  }
  return { rows, lines: data.length };
}
