// The one reader behind the page, the API and the CLI.
import type { Core } from "#core";
import { InputError } from "../errors.ts";
import { doubtsAbout, withChosenKinds } from "./annotations.ts";
import type { Report } from "./body.ts";
import { looksLikeDistances } from "./distance-shape.ts";
import { readDistances } from "./distances.ts";
import { recogniseFormat } from "./formats.ts";
import { findHeader } from "./header.ts";
import { Journal, some } from "./journal.ts";
import { readMeasurements } from "./measurements.ts";
import { joinMetadata, type Metadata, readMetadata } from "./metadata.ts";
import { NumberReader } from "./numbers.ts";
import { openFile } from "./open.ts";
import type { ReadSettings } from "./options.ts";
import { quoted } from "./sheet.ts";
import type { Source, Table } from "./table.ts";

/** The table with its metadata joined, and with the journal's notes after its own. */
export function annotate(
  table: Table,
  metadata: Metadata | undefined,
  settings: ReadSettings,
  journal: Journal,
): Table {
  const joined = metadata ? joinMetadata(table.samples, metadata, journal) : [];
  const names = new Set(joined.map(({ name }) => name));
  const replaced = table.annotations.filter(({ name, values }) =>
    joined.some((other) => other.name === name && other.values.some((value, i) => value !== values[i])),
  );
  if (replaced.length > 0)
    journal.note(`The metadata replaces the table's own ${some(replaced.map(({ name }) => name))}.`);
  const annotations = withChosenKinds(
    [...table.annotations.filter(({ name }) => !names.has(name)), ...joined],
    settings,
  );
  const notes = new Set([...table.notes, ...journal.notes, ...annotations.flatMap(doubtsAbout)]);
  return { ...table, annotations, notes: [...notes] };
}

async function readFile(
  core: Core,
  source: Source,
  settings: ReadSettings,
  journal: Journal,
  report?: Report,
): Promise<Table> {
  const { reading } = journal;
  const file = await openFile(source, core);
  reading.sheets = file.sheetNames;
  const sheet = await file.sheet(settings.sheet, "numbers");
  Object.assign(reading, { sheet: sheet.name, layout: sheet.layout });
  const others = file.sheetNames.filter((name) => name !== sheet.name && name !== settings.metadataSheet);
  if (others.length > 0 && settings.sheet === undefined) {
    journal.note(`Read the sheet ${quoted(sheet.name ?? "")}, and not ${some(others)}; --sheet picks another.`);
  }

  const format = recogniseFormat(sheet.head);
  if (format) reading.layout = format.layout;
  const header = findHeader(sheet.head, settings.headerLine ?? format?.headerLine);
  journal.showCorner(
    header.line === null ? header.below : [{ line: header.line, cells: header.names }, ...header.below],
  );
  const sample = header.below.flatMap(({ cells }) => cells.slice(1, 200));
  const numbers = new NumberReader(settings.decimal, sheet.delimiter, sample);
  const metadata = await readMetadata(core, settings, file);

  const job = { sheet, header, format, numbers, metadata, settings, journal, report };
  const seemsDistances = !settings.distances && !format && looksLikeDistances(header);
  if (seemsDistances) {
    journal.note(
      settings.samplesIn
        ? "The rows and columns have the same ids, but were read as measurements. If they are distances, give --distances."
        : "Read as a distance matrix, since the rows and columns have the same ids; --samples-in reads it as measurements.",
    );
  }
  const isDistances = settings.distances || (seemsDistances && !settings.samplesIn);
  const table = await (isDistances ? readDistances(job) : readMeasurements(job));
  // Metadata that matches neither side is no news to someone who has yet to say where the samples are.
  return {
    ...annotate(table, reading.problem ? undefined : metadata, reading.problem ? {} : settings, journal),
    reading,
  };
}

export async function read(core: Core, source: Source, settings: ReadSettings = {}, report?: Report): Promise<Table> {
  const journal = new Journal();
  try {
    return await readFile(core, source, settings, journal, report);
  } catch (failure) {
    if (!settings.preview || !(failure instanceof InputError)) throw failure;
    return {
      kind: settings.distances ? "distances" : "measurements",
      samples: [],
      features: [],
      values: new Float64Array(),
      annotations: [],
      samplesIn: settings.samplesIn ?? "rows",
      notes: journal.notes,
      reading: { ...journal.reading, problem: failure.message },
    };
  }
}
