import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { toAnnotation } from "./annotations.ts";
import { countDataRows, notANumber, walkRows } from "./body.ts";
import { completeDistances } from "./distance-checks.ts";
import { type DistanceShape, distanceShape } from "./distance-shape.ts";
import { Grid } from "./grid.ts";
import { checkSampleIds, matchIds } from "./ids.ts";
import { checkSize, limits } from "./limits.ts";
import type { Job } from "./measurements.ts";
import { looksMissing } from "./numbers.ts";
import { extent, label, quoted, textAt, widthOf } from "./sheet.ts";
import { allocateValues, numbered, type Role, type Table } from "./table.ts";

const mostSamples = Math.sqrt(limits.cells);

interface Square {
  values: Float64Array;
  /** For each row, its line and its cells in the columns that are not distances. */
  rows: { line: number; labels: string[] }[];
}

function notSquare(rows: number, columns: number): InputError {
  return new InputError(
    `A distance matrix is square, but this has ${counted(rows, "row")} and ${counted(columns, "column")}. ` +
      "Give each sample a row and a column, or leave out --distances if these are measurements.",
  );
}

/** The columns in the order of the rows. */
function aligned(values: Float64Array, rowIds: string[], columnIds: string[]): Float64Array {
  const n = rowIds.length;
  const matches = matchIds(rowIds, columnIds);
  // A data frame that was given names on one side only numbers the other.
  const isNumbered = columnIds.every((id, j) => /^[VX]?\d+$/.test(id) && Number(id.replace(/^\D/, "")) - j <= 1);
  if (matches.every((match, i) => match === i) || (isNumbered && matches.every((match) => match < 0))) return values;
  const lacking = rowIds[matches.indexOf(-1)];
  if (lacking !== undefined) {
    throw new InputError(
      `The row ${quoted(lacking)} has no column of that name. A distance matrix needs the same ids on both sides.`,
    );
  }
  const ordered = allocateValues(n * n);
  for (const [to, from] of matches.entries()) ordered.set(values.subarray(from * n, from * n + n), to * n);
  return ordered;
}

/** Reads the rows into a square, with NaN where a triangle has no cell. */
async function readSquare(job: Job, { header, columns, startsLate }: DistanceShape): Promise<Square> {
  const measured = [...columns.keys()].filter((c) => columns[c]?.role === "measurement");
  const others = [...columns.keys()].filter((c) => columns[c]?.role !== "measurement");
  const named = measured.length;
  const body = { ...job, header };
  const expected = await countDataRows(body, Math.max(named, mostSamples));
  if (named > expected + 1) throw notSquare(expected, named);
  const room = Math.min(expected, named || expected) + 1;
  const grid = new Grid(room, room, "rows");
  const rows: Square["rows"] = startsLate ? [{ line: header.line ?? 0, labels: [] }] : [];
  if (startsLate) grid.addRow().fill(Number.NaN);
  let widest = 0;

  const most = named > 0 ? header.names.length : Number.POSITIVE_INFINITY;
  const columnOf = (j: number): number => measured[j] ?? columns.length + j;
  await walkRows(body, { expected, fewest: 0, most, textColumns: others }, (row) => {
    const labels = others.map((c) => label(textAt(row, c)));
    rows.push({ line: row.line, labels });
    const endsInNumber = Number.isFinite(row.lifted?.numbers.at(-1));
    const width = named || (endsInNumber ? widthOf(row) : extent(row)) - columns.length;
    widest = Math.max(widest, width);
    if (width > room || rows.length > room) return;
    const values = grid.addRow().fill(Number.NaN);
    job.numbers.readRow(row, columnOf, values.subarray(0, Math.max(0, width)), (j, cell) => {
      const c = columnOf(j);
      if (!looksMissing(cell)) throw notANumber(row.line, columns[c]?.name ?? String(c + 1), labels[0] ?? "", cell);
    });
  });

  const n = rows.length;
  const mayLackLast = startsLate || named === 0;
  if (n < 2 || (widest !== n && !(mayLackLast && widest === n - 1))) throw notSquare(n, widest);
  checkSize(n, n);
  return { values: grid.finish([...rows.keys()]), rows };
}

export async function readDistances(job: Job): Promise<Table> {
  const { journal, sheet } = job;
  const shape = distanceShape(job);
  for (const row of shape.header.above) journal.skip(row, "above the table");
  const square = await readSquare(job, shape);
  const { rows } = square;
  const others = shape.columns.filter(({ role }) => role !== "measurement");
  const textsOf = (wanted: Role) =>
    others.flatMap(({ name, role }, c) =>
      role === wanted ? [{ name, cells: rows.map(({ labels }) => labels[c] ?? "") }] : [],
    );

  const columnIds = shape.columns.filter(({ role }) => role === "measurement").map(({ heading }) => heading);
  const rowIds = textsOf("id")[0]?.cells;
  if (shape.startsLate && rowIds) rowIds[0] = columnIds[0] ?? "";
  if (columnIds.length === rows.length - 1) columnIds.push(rowIds?.at(-1) ?? `sample${rows.length}`);
  checkSampleIds(rowIds ?? [], (i) => `line ${rows[i]?.line}`);
  checkSampleIds(columnIds, (j) => `column ${j + (rowIds ? 2 : 1)}`);
  const hasHeader = shape.header.line !== null;
  const samples = rowIds ?? (hasHeader ? columnIds : numbered("sample", rows.length));
  const values = rowIds && hasHeader ? aligned(square.values, rowIds, columnIds) : square.values;
  if (completeDistances(values, samples))
    journal.note("The file holds one triangle of the distances, which was mirrored.");

  const annotations = textsOf("annotation").map(({ name, cells }) => toAnnotation(name, cells, sheet.delimiter));
  journal.reading.settledBy = "format";
  return { kind: "distances", samples, features: samples, values, annotations, samplesIn: "rows", notes: [] };
}
