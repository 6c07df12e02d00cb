// Seeded studies with unbalanced designs, as tables that need no reading.
import { normals } from "../tables.mjs";

/**
 * `levels` gives each factor's number of levels; a factor named donor has equally many samples in each.
 * Every feature has its own variances, and about a third of them are zero. `gaps` values of each are missing.
 */
export function simulateStudy({ samples, features, levels, random, gaps = 0, seed = 1 }) {
  const normal = normals(seed);
  const below = (count) => Math.floor(count * Math.exp(-(normal() ** 2 + normal() ** 2) / 2));
  const annotations = Object.entries(levels).map(([name, count]) => ({
    name,
    kind: "category",
    values: Array.from({ length: samples }, (_, i) => `${name}${name === "donor" ? i % count : below(count)}`),
  }));
  const groupings = random.map((term) => {
    const columns = annotations.filter(({ name }) => term.split(":").includes(name));
    const cells = Array.from({ length: samples }, (_, i) => columns.map(({ values }) => values[i]).join());
    const distinct = [...new Set(cells)];
    return { count: distinct.length, of: cells.map((cell) => distinct.indexOf(cell)) };
  });
  const values = new Float64Array(new SharedArrayBuffer(8 * samples * features));
  for (let j = 0; j < features; j++) {
    const feature = values.subarray(j * samples, (j + 1) * samples);
    for (let i = 0; i < samples; i++) feature[i] = normal();
    for (const { count, of } of groupings) {
      const sd = below(3) === 0 ? 0 : 0.6 * Math.exp(0.6 * normal());
      const effects = Array.from({ length: count }, () => sd * normal());
      for (let i = 0; i < samples; i++) feature[i] += effects[of[i]];
    }
    for (let gap = 0; gap < gaps; gap++) feature[below(samples)] = Number.NaN;
  }
  const ids = (prefix, length) => Array.from({ length }, (_, i) => `${prefix}${i + 1}`);
  const names = { samples: ids("s", samples), features: ids("f", features) };
  return { kind: "measurements", ...names, values, annotations, samplesIn: "rows", notes: [] };
}

/** The first features, as rows of numbers. */
export const rowsOf = ({ samples, values }, features) =>
  samples.map((_, i) => Array.from({ length: features }, (_, j) => values[j * samples.length + i]));

export function metadataOf({ samples, annotations }) {
  const lines = samples.map((id, i) => [id, ...annotations.map(({ values }) => values[i])]);
  return `${[["sample", ...annotations.map(({ name }) => name)], ...lines].join("\n")}\n`;
}
