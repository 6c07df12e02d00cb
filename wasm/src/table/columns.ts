// Which column names the rows, which hold measurements, and which only describe the rows.
import { InputError } from "../errors.ts";
import type { Format } from "./formats.ts";
import type { Header } from "./header.ts";
import { some } from "./journal.ts";
import { areLabels, countsUp, increases, isWhole, looksMissing, looksNumeric } from "./numbers.ts";
import type { ReadSettings } from "./options.ts";
import { isFilled, isRemark, label, quoted } from "./sheet.ts";
import type { Orientation, Role } from "./table.ts";
import * as words from "./vocabulary.ts";

export interface Column {
  /** As in the header, or "column 3" where that is blank. */
  name: string;
  heading: string;
  role: Role;
  /** The user or the format gave the role, so the cells cannot change it. */
  fixed: boolean;
}

interface Sample {
  heading: string;
  /** From the first rows that hold numbers. */
  cells: string[];
  isText: boolean;
}

function sampleColumns({ names, below }: Header): Sample[] {
  const whole = below.filter((row) => !isRemark(row) && row.cells.length >= names.findLastIndex(isFilled));
  const numeric = whole.filter(({ cells }) =>
    cells.some((cell, c) => (c > 0 || cells.length === 1) && looksNumeric(cell)),
  );
  const rows = numeric.length > 0 ? numeric : whole;
  return names.map((heading, c) => {
    const cells = rows.map((row) => row.cells[c] ?? "");
    return { heading, cells, isText: areLabels(cells) };
  });
}

const isVaried = ({ cells }: Sample): boolean => 2 * new Set(cells.map(label)).size > cells.length;
const isDistinct = ({ cells }: Sample): boolean => new Set(cells).size === cells.length;

/** A column named "protein" may also say how much of it there is. */
const isFractional = ({ heading, cells, isText }: Sample): boolean =>
  !isText && !/id$|sample/i.test(heading) && cells.some((cell) => looksNumeric(cell) && !isWhole(cell));

/** The index of a data frame, saved beside its real ids or saved twice. */
function isRowIndex({ heading, cells }: Sample, hasHeader: boolean): boolean {
  if (!hasHeader || !words.isUnnamed(heading) || !cells.every(isWhole)) return false;
  return heading.startsWith("Unnamed: 0") || countsUp(cells) || (heading === "" && increases(cells));
}

function findIdColumn(samples: Sample[], hasHeader: boolean): number {
  const start = samples.findIndex(({ heading, cells }) => heading !== "" || cells.some(isFilled));
  const [first, second] = samples.slice(start);
  if (!first) return -1;
  const named = samples.findIndex(
    (sample) => words.namesIds(sample.heading) && (sample.isText || sample.cells.every(isWhole)) && isVaried(sample),
  );
  const textual = samples.findIndex((sample) => sample.isText && isDistinct(sample) && sample.cells.every(isFilled));
  const elsewhere = named >= 0 ? named : textual;
  const isNamedId = words.namesIds(first.heading) || words.endsInId(first.heading);
  if (isRowIndex(first, hasHeader)) return elsewhere >= 0 ? elsewhere : start;
  if (hasHeader && (first.heading === "" || (isNamedId && !isFractional(first)))) {
    // A patient may give several samples, which another column then names.
    return !isDistinct(first) &&
      words.namesSamples(first.heading) &&
      second &&
      words.namesIds(second.heading) &&
      isDistinct(second)
      ? start + 1
      : start;
  }
  if (first.isText) return isDistinct(first) || (isVaried(first) && named < 0) ? start : elsewhere;
  const stem = (heading = ""): string => heading.replace(/\d+$/, "");
  const isSerial = first.cells.length > 4 && first.cells.every(isWhole) && increases(first.cells);
  if (elsewhere < 0 && isSerial && stem(first.heading) !== stem(second?.heading)) return start;
  return elsewhere;
}

function roleByContent(sample: Sample, samplesIn: Orientation, isLast: boolean): Role {
  const { heading, isText } = sample;
  if (heading !== "" && heading !== "X" && isRowIndex(sample, true)) return "skipped";
  if (isText) return "annotation";
  if (samplesIn === "rows") {
    const isLabel = words.namesGroups(heading) || words.namesIds(heading) || words.endsInId(heading);
    return isLabel && sample.cells.every((cell) => looksMissing(cell) || Number.isInteger(Number(cell)))
      ? "annotation"
      : "measurement";
  }
  if (words.namesFeatures(heading) && !/\d/.test(heading)) return "annotation";
  if (words.describesFeatures(heading) || words.endsInId(heading)) return "annotation";
  return isLast && (words.namesTotals(heading) || words.namesAverages(heading)) ? "skipped" : "measurement";
}

export function applyChoices(columns: Column[], settings: ReadSettings): void {
  const choices: [Role, string[] | undefined][] = [
    ["measurement", settings.measurementColumns],
    ["annotation", settings.annotationColumns],
    ["skipped", settings.skipColumns],
    ["id", settings.idColumn === undefined ? [] : [settings.idColumn]],
  ];
  for (const [role, names = []] of choices) {
    for (const name of names) {
      const chosen = columns.filter((column) => column.name === name);
      if (chosen.length === 0) {
        const known = some(
          columns.map((column) => column.name),
          12,
        );
        throw new InputError(`The table has no column ${quoted(name)}. Its columns are ${known}.`);
      }
      for (const column of role === "id" ? chosen.slice(0, 1) : chosen) Object.assign(column, { role, fixed: true });
    }
  }
}

/** Gives the columns' roles for either orientation, as far as the first rows tell. */
export function columnPlanner(
  header: Header,
  format: Format | undefined,
  settings: ReadSettings,
): (samplesIn: Orientation) => Column[] {
  const samples = sampleColumns(header);
  const hasHeader = header.line !== null;
  const found = format?.leadingColumns ? 0 : findIdColumn(samples, hasHeader);
  const last = header.names.findLastIndex(isFilled);
  return (samplesIn) => {
    const columns = samples.map((sample, c): Column => {
      const { heading } = sample;
      const column = { name: heading || `column ${c + 1}`, heading, fixed: true };
      if (c === found && settings.idColumn === undefined) return { ...column, role: "id" };
      if (format?.leadingColumns && c <= last)
        return { ...column, role: c < format.leadingColumns ? "annotation" : "measurement" };
      if (c === 0 && isRowIndex(sample, hasHeader)) return { ...column, role: "skipped" };
      return { ...column, role: roleByContent(sample, samplesIn, c === last), fixed: false };
    });
    applyChoices(columns, settings);
    return columns;
  };
}
