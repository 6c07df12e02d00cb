// Reads a table of measurements. The first rows suggest a plan; if the whole file disagrees, it is read once more.
import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { toAnnotation } from "./annotations.ts";
import { type Body, countDataRows } from "./body.ts";
import { type Column, columnPlanner } from "./columns.ts";
import { checkPromise, type Format } from "./formats.ts";
import { spareColumns } from "./header.ts";
import { checkSampleIds, toldApart } from "./ids.ts";
import { type Journal, some } from "./journal.ts";
import { checkSize } from "./limits.ts";
import type { Metadata } from "./metadata.ts";
import type { ReadSettings } from "./options.ts";
import { type Evidence, orient, orientationQuestion } from "./orientation.ts";
import { type Plan, Scan } from "./scan.ts";
import { isFilled, label, quoted } from "./sheet.ts";
import { type Annotation, numbered, type Role, type Table } from "./table.ts";

export interface Job extends Body {
  format: Format | undefined;
  metadata: Metadata | undefined;
  settings: ReadSettings;
}

const withRole = (columns: Column[], role: Role): Column[] => columns.filter((column) => column.role === role);
const namesOf = (columns: Column[]): string[] => columns.map(({ name }) => name);

function evidenceOf(job: Job, columns: Column[], rows: number, scan?: Scan): Evidence {
  const idAt = columns.findIndex(({ role }) => role === "id");
  const headings = withRole(columns, "measurement").map(({ heading }) => heading);
  return {
    option: job.settings.samplesIn,
    hasFormat: job.format !== undefined || scan?.hasCountSummary === true,
    metadata: job.metadata,
    corner: columns[idAt]?.heading ?? "",
    delimiter: job.sheet.delimiter,
    rowIds: scan?.ids ?? job.header.below.map(({ cells }) => label(cells[idAt])),
    columnIds: job.header.line === null ? headings : headings.filter(isFilled),
    rows: scan?.ids.length ?? rows,
    hasTextColumns: withRole(columns, "annotation").length > 0,
  };
}

async function settle(job: Job): Promise<{ plan: Plan; scan: Scan; evidence: Evidence }> {
  const { header, format, journal, settings } = job;
  const planColumns = columnPlanner(header, format, settings);
  const assumed = settings.samplesIn ?? "columns";
  const first = planColumns(assumed);
  const measured = withRole(first, "measurement");
  const width = Math.max(measured.filter(({ heading }) => heading !== "").length, measured.length - spareColumns);
  const capacity = await countDataRows(job, width);
  let verdict = orient(evidenceOf(job, first, capacity));
  const wordy = new Set<number>();
  for (let pass = 1; ; pass++) {
    const planned = verdict.samplesIn === assumed ? first : planColumns(verdict.samplesIn);
    const columns = planned.map((column, c): Column => (wordy.has(c) ? { ...column, role: "annotation" } : column));
    Object.assign(journal.reading, {
      settledBy: verdict.settledBy,
      columns: columns.map(({ name, role }) => ({ name, role })),
    });
    journal.forgetSkipped();
    if (format?.closing === undefined && !format?.promised)
      for (const row of header.above) journal.skip(row, "above the table");
    const plan = { columns, samplesIn: verdict.samplesIn, format, capacity };
    const scan = await Scan.of(job, plan);
    const evidence = evidenceOf(job, columns, capacity, scan);
    const next = orient(evidence);
    const stands = next.samplesIn === verdict.samplesIn;
    journal.reading.settledBy = stands ? next.settledBy : null;
    if (pass === 3 || (scan.wordyColumns.length === 0 && (stands || !next.settledBy))) return { plan, scan, evidence };
    for (const c of scan.wordyColumns) wordy.add(c);
    verdict = next;
  }
}

/** The measured columns to keep, by their positions among those. A delimiter that ends each line makes an empty one. */
function keptColumns({ header, journal }: Job, { columns }: Plan, scan: Scan): number[] {
  return [...scan.measured.keys()].filter((m) => {
    const c = scan.measured[m] ?? 0;
    const { heading, name, fixed } = columns[c] as Column;
    if (heading !== "") return true;
    if (!scan.grid.hasNumberIn(m)) {
      journal.reading.columns[c] = { name, role: "skipped" };
      return false;
    }
    if (header.line === null || fixed) return true;
    throw new InputError(
      `Column ${c + 1} holds numbers but has no name in line ${header.line}. Check that the names sit above their ` +
        `columns, then name it or leave it out with --skip-columns "${name}".`,
    );
  });
}

function nameFeatures(ids: string[], fallback: (j: number) => string, journal: Journal): string[] {
  const filled = ids.map((id, j) => id || fallback(j));
  const features = toldApart(filled);
  const unnamed = filled.filter((_, j) => ids[j] === "");
  const renamed = features.filter((name, j) => name !== filled[j]);
  const dates = features.filter((name) =>
    /^(\d\d?-(Mar|Sep|Oct|Nov|Dec)|(Mar|Sep)-\d\d|\d{4}-(03|09|1[0-2])-\d\d)$/.test(name),
  );
  if (unnamed.length > 0) journal.note(`Named ${counted(unnamed.length, "feature")} that had no id: ${some(unnamed)}.`);
  if (renamed.length > 0)
    journal.note(`Kept ${counted(renamed.length, "feature")} with a repeated id, as ${some(renamed)}.`);
  if (dates.length > 0 && 2 * dates.length <= features.length) {
    journal.note(
      `Some feature ids are dates: ${some(dates)}. Excel does this to genes such as SEPT2 and MARCH1. Their values are unharmed.`,
    );
  }
  return features;
}

function annotationsOf(
  { format, sheet }: Job,
  { columns, samplesIn }: Plan,
  scan: Scan,
  positions: number[],
): Annotation[] {
  const found =
    samplesIn === "rows"
      ? [...scan.texts].map(([c, cells]) => ({ name: columns[c]?.name ?? "", cells }))
      : [...(format?.annotations ?? []), ...scan.sideways].map(({ name, cells }) => ({
          name,
          cells: positions.map((c) => cells[c] ?? ""),
        }));
  const names = toldApart(found.map(({ name }) => name));
  return found.map(({ cells }, a) => toAnnotation(names[a] ?? "", cells, sheet.delimiter));
}

function describe(
  { journal, header, numbers }: Job,
  { columns, samplesIn }: Plan,
  scan: Scan,
  annotations: Annotation[],
): void {
  const [id] = withRole(columns, "id");
  const { settledBy } = journal.reading;
  if (settledBy === "corner" || settledBy === "metadata") {
    const source = settledBy === "corner" ? `the corner cell ${quoted(id?.name ?? "")}` : "the metadata's ids";
    journal.note(`The samples are in ${samplesIn}, going by ${source}; --samples-in changes that.`);
  }
  if (header.line === null) journal.note("No line names the columns, so they are numbered; --header-line names one.");
  if (!id) journal.note("No column names the rows, so they are numbered; --id-column names one.");
  else if (columns[0] !== id || (id.heading !== "" && /^\d+$/.test(scan.ids[0] ?? "")))
    journal.note(`The rows are named by ${quoted(id.name)}.`);
  const [describing, skipped] = [withRole(columns, "annotation"), withRole(columns, "skipped")];
  if (samplesIn === "columns" && describing.length > 0) {
    journal.note(`Taken as describing the features, not as samples: ${some(namesOf(describing), 8)}.`);
  }
  if (annotations.length > 0) {
    journal.note(
      `Taken as metadata, not as measurements: ${some(
        annotations.map(({ name }) => name),
        8,
      )}.`,
    );
  }
  if (skipped.length > 0) journal.note(`Skipped ${counted(skipped.length, "column")}: ${some(namesOf(skipped))}.`);
  if (numbers.mark === ",") journal.note("The decimal mark is a comma.");
  const odd = [...scan.oddMissing.values()].reduce((sum, count) => sum + count, 0);
  if (odd > 0) journal.note(`Read ${counted(odd, "cell")} as missing: ${some([...scan.oddMissing.keys()])}.`);
}

export async function readMeasurements(job: Job): Promise<Table> {
  const { header, format, journal } = job;
  const { plan, scan, evidence } = await settle(job);
  const { columns, samplesIn } = plan;
  const inRows = samplesIn === "rows";
  if (header.below.length === 0)
    throw new InputError("The file has a header but no rows of data. Export the table again.");
  scan.checkCells();
  const kept = keptColumns(job, plan, scan);
  if (!kept.some((m) => scan.grid.hasNumberIn(m))) {
    throw new InputError(
      `No measurements were found below ${some(namesOf(columns), 4)}. Give a table of numbers, with ids in its first ` +
        "row and column. Sample annotations go in --metadata.",
    );
  }
  if (!journal.reading.settledBy) {
    journal.reading.problem = orientationQuestion(evidence);
    if (!job.settings.preview) throw new InputError(journal.reading.problem);
  }

  const positions = kept.map((m) => scan.measured[m] ?? 0);
  const hasIds = withRole(columns, "id").length > 0;
  const rowIds = hasIds ? scan.ids : numbered(inRows ? "sample" : "feature", scan.ids.length);
  const columnIds =
    header.line === null
      ? numbered(inRows ? "feature" : "sample", kept.length)
      : positions.map((c) => columns[c]?.name ?? "");
  const [samples, featureIds] = inRows ? [rowIds, columnIds] : [columnIds, rowIds];
  checkSize(samples.length, featureIds.length);
  if (format)
    checkPromise(format, header.names.findLastIndex(isFilled) + 1 - (format.leadingColumns ?? 0), rowIds.length);
  if (journal.reading.settledBy) {
    checkSampleIds(samples, (i) => (inRows ? `line ${scan.lines[i]}` : `column ${(positions[i] ?? 0) + 1}`));
  }

  const annotations = annotationsOf(job, plan, scan, positions);
  describe(job, plan, scan, annotations);
  const [otherIds] = scan.texts.values();
  const features = nameFeatures(featureIds, (j) => otherIds?.[j] || `line ${scan.lines[j]}`, journal);
  return { kind: "measurements", samples, features, values: scan.grid.finish(kept), annotations, samplesIn, notes: [] };
}
