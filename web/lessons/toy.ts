// Seeded tables for the lessons.
import { quantileNormal } from "vega-statistics";
import { type Annotation, numbered, type Table } from "../../wasm/src/table/table.ts";

/** Standard normal noise at a place, such as a sample and a feature. A slider thus moves points without redrawing them. */
export type Noise = (...place: number[]) => number;

/** Joins one more number to a hash, and scrambles the bits. */
function mixed(hash: number, part: number): number {
  let bits = Math.imul(hash, 31) + part + 0x9e3779b9;
  for (const factor of [0x85ebca6b, 0xc2b2ae35]) bits = Math.imul(bits ^ (bits >>> 15), factor);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export const noiseFrom =
  (seed: number): Noise =>
  (...place) =>
    quantileNormal(([seed, ...place].reduce(mixed, 0) + 0.5) / 2 ** 32);

export function toyTable(
  samples: number,
  features: number,
  valueAt: (sample: number, feature: number) => number,
  annotations: Annotation[] = [],
): Table {
  // Browsers' logarithms differ in their last digits. Rounding gives a whole class the same table.
  const values = Float64Array.from({ length: samples * features }, (_, cell) =>
    Number(valueAt(cell % samples, Math.floor(cell / samples)).toFixed(4)),
  );
  const ids = { samples: numbered("sample", samples), features: numbered("gene", features) };
  return { kind: "measurements", ...ids, values, annotations, samplesIn: "rows", notes: [] };
}

/** Samples and features are dealt to the groups in turn. Each group is raised in its own, and lies `gap` from every other. */
export const plantedMeans =
  (groups: number, features: number, gap: number) =>
  (sample: number, feature: number): number =>
    feature < features && sample % groups === feature % groups ? gap * Math.sqrt(groups / (2 * features)) : 0;

/** Pipeline options that leave a toy table as it is. */
export const untouched = { transform: "none", scale: "none" };
