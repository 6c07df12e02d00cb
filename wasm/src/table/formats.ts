// The formats that say of themselves where the table is and what its columns mean.
import { InputError } from "../errors.ts";
import { counted } from "../format.ts";
import { checkSize } from "./limits.ts";
import { isWhole } from "./numbers.ts";
import { extent, isFilled, label, type Row } from "./sheet.ts";

/** A row of sample annotations, with a cell for each column of the file. */
export interface SidewaysRow {
  name: string;
  cells: string[];
}

/** Each of these has its samples in columns. */
export interface Format {
  layout: string;
  headerLine: number;
  /** How many columns describe the features, their ids included. */
  leadingColumns?: number;
  /** How many rows below the header describe the samples. */
  leadingRows?: number;
  annotations?: SidewaysRow[];
  /** The first cell of the line that ends the table. */
  closing?: string;
  promised?: { samples: number; features: number };
}

const firstCell = (row: Row | undefined): string => label(row?.cells[0]);

function gct(head: Row[]): Format | undefined {
  const [version, size, header] = head;
  if (!/^#1\.[23]$/.test(firstCell(version))) return undefined;
  const counts = size?.cells.join(" ").trim().split(/\s+/) ?? [];
  if (counts.length < 2 || !counts.every(isWhole)) {
    throw new InputError("Line 2 of a GCT file must give the numbers of rows and columns. Correct it.");
  }
  const [features = 0, samples = 0, describing = 1, leadingRows = 0] = counts.map(Number);
  checkSize(samples, features, "The GCT header promises");
  if (!header) throw new InputError("The GCT file ends before its table. Download it again.");
  const layout = `GCT ${firstCell(version).slice(1)}`;
  return {
    layout,
    headerLine: header.line,
    leadingColumns: 1 + describing,
    leadingRows,
    promised: { samples, features },
  };
}

/** GEO writes each characteristic as "key: value", and a key need not keep to one row. */
function geoAnnotations(head: Row[], header: Row): SidewaysRow[] {
  const rows = head.filter((row) => firstCell(row).startsWith("!Sample_") && row.cells.length >= extent(header));
  const accessions = rows.find((row) => firstCell(row) === "!Sample_geo_accession")?.cells.map(label) ?? [];
  const positions = new Map(accessions.map((accession, c) => [accession, c]));
  const found = new Map<string, string[]>();
  for (const row of rows) {
    const field = firstCell(row).replace(/^!Sample_|_ch1$/g, "");
    const cells = header.cells.map((id, c) => (c === 0 ? "" : label(row.cells[positions.get(label(id)) ?? c])));
    const isTrait = field.startsWith("characteristics");
    const isClerical = /^(geo_accession|supplementary_file|relation|data_row_count)/.test(field);
    if (!isTrait && (isClerical || new Set(cells.slice(1)).size === 1)) continue;
    for (const [c, cell] of cells.entries()) {
      if (cell === "") continue;
      const colon = isTrait ? cell.indexOf(":") : -1;
      const name = colon > 0 ? `${cell.slice(0, colon).trim()}${field.endsWith("_ch2") ? " (ch2)" : ""}` : field;
      // Free text with colons in it would otherwise make a column for every sample.
      if (!found.has(name) && found.size >= 500) continue;
      const values = found.get(name) ?? cells.map(() => "");
      values[c] = [values[c], cell.slice(colon + 1).trim()].filter(isFilled).join("; ");
      found.set(name, values);
    }
  }
  return [...found].map(([name, cells]) => ({ name, cells }));
}

function geo(head: Row[]): Format | undefined {
  if (!/^!(Series_|Sample_|series_matrix)/.test(firstCell(head[0]))) return undefined;
  const begin = head.findIndex((row) => firstCell(row) === "!series_matrix_table_begin");
  const [header, first] = begin < 0 ? [] : head.slice(begin + 1);
  const closing = "!series_matrix_table_end";
  if (!header || !first || firstCell(first) === closing) {
    throw new InputError(
      "This GEO series matrix holds no measurements, as is usual for sequencing. Use the series' supplementary table of counts.",
    );
  }
  const annotations = geoAnnotations(head, header);
  return { layout: "GEO series matrix", headerLine: header.line, leadingColumns: 1, annotations, closing };
}

function byColumnNames(head: Row[]): Format | undefined {
  for (const { line, cells } of head) {
    const names = cells.slice(0, 6).map((cell) => label(cell).toLowerCase());
    if (names.join() === "geneid,chr,start,end,strand,length") {
      return { layout: "featureCounts", headerLine: line, leadingColumns: 6 };
    }
    if (names[0] === "hugo_symbol" || names.slice(0, 2).includes("entrez_gene_id")) {
      return { layout: "cBioPortal", headerLine: line };
    }
  }
  return undefined;
}

export function recogniseFormat(head: Row[]): Format | undefined {
  if (firstCell(head[0]).startsWith("%%MatrixMarket")) {
    const size = head.find((row) => !firstCell(row).startsWith("%"));
    const [features = 0, samples = 0] = size?.cells.join(" ").trim().split(/\s+/).filter(isWhole).map(Number) ?? [];
    checkSize(samples, features, "The header promises");
    throw new InputError(
      "A Matrix Market file holds no ids. Export the matrix as CSV, with the genes' and cells' names.",
    );
  }
  return gct(head) ?? geo(head) ?? byColumnNames(head);
}

export function checkPromise({ promised }: Format, samples: number, features: number): void {
  if (!promised || (promised.samples === samples && promised.features === features)) return;
  throw new InputError(
    `Line 2 promises ${counted(promised.features, "row")} and ${counted(promised.samples, "sample")}, but the file has ` +
      `${counted(features, "row")} and ${counted(samples, "sample")}. If it was cut short, get it again; otherwise correct that line.`,
  );
}
