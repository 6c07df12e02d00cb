// Reads a file of sample annotations and joins it to a table by id.
import type { Core } from "#core";
import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { toAnnotation } from "./annotations.ts";
import { raggedRow } from "./body.ts";
import { findHeader } from "./header.ts";
import { countMatches, matchIds, toldApart } from "./ids.ts";
import { type Journal, some } from "./journal.ts";
import { checkHeldText } from "./limits.ts";
import { countsUp } from "./numbers.ts";
import { type OpenFile, openFile } from "./open.ts";
import type { ReadSettings } from "./options.ts";
import { extent, isFilled, isRemark, label, quoted, type Row, type Sheet } from "./sheet.ts";
import type { Annotation } from "./table.ts";
import { isUnnamed, namesIds } from "./vocabulary.ts";

interface Column {
  name: string;
  cells: string[];
}

export interface Metadata {
  columns: Column[];
  /** The columns that may hold the sample ids, the likeliest first. */
  idColumns: Column[];
  delimiter: string | null;
  notes: string[];
}

async function columnsOf(sheet: Sheet): Promise<Column[]> {
  const { names, line } = findHeader(sheet.head, undefined, false);
  const columns = names.map((name): Column => ({ name, cells: [] }));
  let [cells, footnote] = [0, undefined as Row | undefined];
  for await (const batch of sheet.rows()) {
    for (const row of batch) {
      const isShort = row.cells.length < names.findLastIndex(isFilled) + 1;
      if (row.line <= (line ?? 0) || (isRemark(row) && (isShort || extent(row) === 1))) continue;
      if (extent(row) > names.length) throw raggedRow(row, names.length);
      // Editors drop the tabs at the end of a line, so only between other delimiters is a short row a fault.
      if (isShort && sheet.delimiter !== "\t") {
        if (extent(row) > 1 && !/\s/.test(label(row.cells[0]))) throw raggedRow(row, names.length);
        footnote ??= row;
        continue;
      }
      if (footnote) throw raggedRow(footnote, names.length);
      cells += names.length;
      checkHeldText(cells);
      for (const [c, column] of columns.entries()) column.cells.push(label(row.cells[c]));
    }
  }
  if (cells === 0) throw new InputError("It has no rows below its header. Give one row for each sample.");
  return columns.filter(({ name, cells }) => name !== "" || cells.some(isFilled));
}

function idColumnsAmong(columns: Column[], chosen: string | undefined): Column[] {
  if (chosen === undefined) {
    const isNamed = ({ name }: Column): boolean => namesIds(name);
    const isDistinct = ({ cells }: Column): boolean => 2 * new Set(cells).size > cells.length;
    const others = columns.filter((column, c) => !isNamed(column) && (c === 0 || isDistinct(column)));
    // Measurements and row numbers can equal numeric ids by chance, so they are ids only in a leading column.
    const plausible = others.filter(({ cells }, c) => c < 2 || cells.some((cell) => Number.isNaN(Number(cell))));
    return [...columns.filter(isNamed), ...plausible].slice(0, 20);
  }
  const column = columns.find(({ name }) => name === chosen);
  if (column) return [column];
  throw new InputError(
    `It has no column ${quoted(chosen)}. Its columns are ${some(
      columns.map(({ name }) => name),
      20,
    )}.`,
  );
}

/** @param tableFile Holds the metadata when only a sheet is named. */
export async function readMetadata(
  core: Core,
  settings: ReadSettings,
  tableFile?: OpenFile,
): Promise<Metadata | undefined> {
  const { metadata, metadataSheet, metadataId } = settings;
  try {
    const own = metadata === undefined ? undefined : await openFile(metadata, core);
    const file = own ?? (metadataSheet === undefined ? undefined : tableFile);
    if (!file && (metadataId ?? metadataSheet) !== undefined) throw new InputError("Give the file with --metadata.");
    if (!file) return undefined;
    const sheet = await file.sheet(metadataSheet, "words");
    const columns = await columnsOf(sheet);
    const chose = file.sheetNames.length > 1 && metadataSheet === undefined;
    const notes = chose
      ? [`The metadata is from the sheet ${quoted(sheet.name ?? "")}; --metadata-sheet picks another.`]
      : [];
    return { columns, idColumns: idColumnsAmong(columns, metadataId), delimiter: sheet.delimiter, notes };
  } catch (failure) {
    throw failure instanceof InputError ? new InputError(`The metadata cannot be read. ${failure.message}`) : failure;
  }
}

/** The column of ids that matches most of these, and how many it matches. */
export function bestMatch({ idColumns }: Metadata, ids: string[]): { column: Column | undefined; count: number } {
  let best = { column: idColumns[0], count: 0 };
  for (const column of idColumns) {
    const count = best.count < Math.min(ids.length, column.cells.length) ? countMatches(ids, column.cells) : 0;
    if (count > best.count) best = { column, count };
  }
  return best;
}

/** The metadata with rows and columns exchanged, for a file that has a column for each sample. */
function turned(metadata: Metadata): Metadata {
  const [first, ...rest] = metadata.columns;
  const ids = { name: "id", cells: rest.map(({ name }) => name) };
  const columns = (first?.cells ?? []).map((name, r) => ({ name, cells: rest.map(({ cells }) => cells[r] ?? "") }));
  return { ...metadata, columns: [ids, ...columns], idColumns: [ids] };
}

/** For each sample, its row of the metadata or -1. */
function rowsFor(samples: string[], ids: string[], columns: Column[], journal: Journal): number[] {
  const distinct = [...new Set(ids)].filter(isFilled);
  const matches = matchIds(samples, distinct).map((match) => distinct[match]);
  const used = new Set(matches);
  const rowOf = new Map<string | undefined, number>();
  for (const [row, id] of ids.entries()) {
    const first = rowOf.get(id) ?? row;
    const differing = first < row && used.has(id) && columns.find(({ cells }) => cells[first] !== cells[row]);
    if (differing) {
      throw new InputError(
        `The metadata has the sample ${quoted(id)} twice, with different values of ${quoted(differing.name)}. Keep one row.`,
      );
    }
    rowOf.set(id, first);
  }

  const respelled = samples.flatMap((id, i) =>
    matches[i] === undefined || matches[i] === id ? [] : [[id, matches[i]]],
  );
  if (respelled[0]) {
    const count = counted(respelled.length, "sample");
    journal.note(`Matched ${count} to the metadata under another spelling, such as ${some(respelled[0])}.`);
  }
  const lacking = samples.filter((_, i) => matches[i] === undefined);
  const spare = distinct.filter((id) => !used.has(id));
  journal.reading.unmatched = { samples: lacking, metadata: spare };
  if (lacking.length > 0)
    journal.note(`The metadata has no row for ${counted(lacking.length, "sample")}: ${some(lacking)}.`);
  if (spare.length > 0)
    journal.note(`The table has no sample for ${counted(spare.length, "id")} of the metadata: ${some(spare)}.`);
  return matches.map((id) => rowOf.get(id) ?? -1);
}

/** A file without a header has lost its first sample to the columns' names. */
function withFirstRow(metadata: Metadata, samples: string[]): Metadata {
  const isLost = ({ name, cells }: Column): boolean => samples.includes(name) && !cells.includes(name);
  const ids = metadata.idColumns.find(isLost);
  if (!ids || countMatches(samples, ids.cells) === 0) return metadata;
  const restored = new Map(
    metadata.columns.map((column) => [column, { name: "", cells: [column.name, ...column.cells] }]),
  );
  const idColumns = metadata.idColumns.flatMap((column) => restored.get(column) ?? []);
  return { ...metadata, columns: [...restored.values()], idColumns };
}

export function joinMetadata(samples: string[], read: Metadata, journal: Journal): Annotation[] {
  const given = withFirstRow(read, samples);
  const upright = bestMatch(given, samples);
  const metadata = upright.count > 0 ? given : turned(given);
  const { column: ids, count } = upright.count > 0 ? upright : bestMatch(metadata, samples);
  if (!ids || count === 0) {
    throw new InputError(
      `No id in the metadata matches a sample. The samples are ${some(samples, 3)}, and the metadata has ` +
        `${some(upright.column?.cells ?? [], 3)}. Use the same ids in both, and check where the samples are (--samples-in).`,
    );
  }
  for (const note of metadata.notes) journal.note(note);
  const isRowNumbers = ({ name, cells }: Column): boolean => isUnnamed(name) && countsUp(cells);
  const columns = metadata.columns.filter((column) => column !== ids && !isRowNumbers(column));
  const rows = rowsFor(samples, ids.cells, columns, journal);
  const names = toldApart(columns.map(({ name }, c) => name || `column ${c + 2}`));
  return columns.map(({ cells }, c) =>
    toAnnotation(
      names[c] ?? "",
      rows.map((row) => cells[row] ?? ""),
      metadata.delimiter,
    ),
  );
}
