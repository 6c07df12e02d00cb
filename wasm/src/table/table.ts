import type { Matrix } from "#core";
import { InputError } from "../errors.ts";
import type { Contents } from "./contents.ts";

/** A file's contents or, in Node, its file: URL. A string is the text itself, never a path. */
export type Source = Blob | Uint8Array | ArrayBuffer | string | URL | Contents;

export type Orientation = "rows" | "columns";

/**
 * One column of metadata, in the order of the samples. Values stay as typed, but for a decimal comma, so `Number`
 * reads any column of numbers. `null` is missing.
 */
export interface Annotation {
  name: string;
  kind: "category" | "number";
  values: (string | null)[];
}

export type Role = "id" | "measurement" | "annotation" | "skipped";

/** How a file was read, for the import preview. Lines are counted from 1, as an editor or a spreadsheet shows them. */
export interface Reading {
  /** The format's name for people, such as "GEO series matrix". */
  layout: string;
  /** Empty unless the file is a workbook. */
  sheets: string[];
  sheet: string | null;
  settledBy: "option" | "format" | "metadata" | "corner" | null;
  /** The first cells of the table as they stand in the file, from the header on. */
  corner: { line: number; cells: string[] }[];
  /** Every column of the file, in the order of the corner's cells. */
  columns: { name: string; role: Role }[];
  /** The first of the lines that were left out. */
  skipped: { line: number; text: string; reason: string }[];
  /** Samples that the metadata lacks, and its ids that are not samples. */
  unmatched: { samples: string[]; metadata: string[] };
  /** Only with the option `preview`: why the table cannot be analysed yet. */
  problem: string | null;
}

/** A table that has been read and can be analysed any number of times. */
export interface Table {
  /** In a table of distances, `features` repeats `samples`. */
  kind: "measurements" | "distances";
  samples: string[];
  features: string[];
  /** Feature by feature: sample `i` of feature `j` is at `j * samples.length + i`. Missing values are NaN. */
  values: Float64Array;
  annotations: Annotation[];
  /** Where the samples were in the file. */
  samplesIn: Orientation;
  /** What reading skipped, joined or assumed. */
  notes: string[];
  /** Absent from a table that did not come from a file. */
  reading?: Reading;
}

export const canShare = (): boolean =>
  typeof SharedArrayBuffer !== "undefined" && globalThis.crossOriginIsolated !== false;

const weights = new WeakMap<object, ArrayBuffer>();

/**
 * V8 does not count shared memory when it decides to collect garbage, so a loop over large tables would keep them all.
 * A plain buffer that lives as long is counted, and takes no memory because it is never touched.
 */
export function weighed(values: Float64Array): Float64Array {
  if (!(values.buffer instanceof ArrayBuffer)) weights.set(values.buffer, new ArrayBuffer(values.byteLength));
  return values;
}

/** Shared memory, where the platform allows it, lets a table reach the worker without being copied. */
export function allocateValues(count: number): Float64Array {
  try {
    return canShare() ? weighed(new Float64Array(new SharedArrayBuffer(8 * count))) : new Float64Array(count);
  } catch {
    throw new InputError(
      `The table needs ${Math.ceil((8 * count) / 1e6)} MB of memory, and that much is not free. ` +
        "Close other programs, or keep fewer features.",
    );
  }
}

export function toMatrix({ samples, features, values }: Table): Matrix {
  return { rows: samples.length, columns: features.length, values };
}

export const numbered = (stem: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => `${stem}${i + 1}`);
