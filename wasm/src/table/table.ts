import type { Matrix } from "#core";

/** A file's contents. A string is the text itself, never a path. */
export type Source = Blob | Uint8Array | ArrayBuffer | string;

/** One column of metadata, in the order of the samples. Values stay as typed; `null` is missing. */
export interface Annotation {
  name: string;
  kind: "category" | "number";
  values: (string | null)[];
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
  samplesIn: "rows" | "columns";
  /** What reading skipped, joined or assumed. */
  notes: string[];
}

/** Shared memory, where the platform allows it, lets a table reach the worker without being copied. */
export function allocateValues(count: number): Float64Array {
  const shareable = typeof SharedArrayBuffer !== "undefined" && globalThis.crossOriginIsolated !== false;
  return shareable ? new Float64Array(new SharedArrayBuffer(8 * count)) : new Float64Array(count);
}

export function toMatrix({ samples, features, values }: Table): Matrix {
  return { rows: samples.length, columns: features.length, values };
}
