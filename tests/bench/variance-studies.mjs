// Seeded studies, as tables that need no reading.
import { normals } from "../tables.mjs";

/** Later features repeat these, which changes no timing. */
const distinctFeatures = 500;

/**
 * `levels` gives each factor's number of levels. Samples fall in them at random, but in turn if the study is
 * `balanced` or the factor is named donor. Every feature has its own variances, and about a third of them are zero.
 * A share `gaps` of the values is missing. Every study also has an age and a sex.
 */
export function simulateStudy({ samples, features, levels, random, balanced = false, gaps = 0, seed = 1 }) {
  const normal = normals(seed);
  const below = (count) => Math.floor(count * Math.exp(-(normal() ** 2 + normal() ** 2) / 2));
  const column = (name, kind, value) => ({ name, kind, values: Array.from({ length: samples }, (_, i) => value(i)) });
  let run = 1;
  const annotations = Object.entries(levels).map(([name, count]) => {
    const level = (i) => (balanced || name === "donor" ? Math.floor(i / run) % count : below(count));
    const factor = column(name, "category", (i) => `${name}${level(i)}`);
    run *= count;
    return factor;
  });
  const groupings = random.map((term) => {
    const columns = annotations.filter(({ name }) => term.split(":").includes(name));
    const cells = Array.from({ length: samples }, (_, i) => columns.map(({ values }) => values[i]).join());
    const positions = new Map([...new Set(cells)].map((cell, position) => [cell, position]));
    return { count: positions.size, of: cells.map((cell) => positions.get(cell)) };
  });
  const values = new Float64Array(new SharedArrayBuffer(8 * samples * features));
  for (let j = 0; j < Math.min(features, distinctFeatures); j++) {
    const feature = values.subarray(j * samples, (j + 1) * samples);
    for (let i = 0; i < samples; i++) feature[i] = normal();
    for (const { count, of } of groupings) {
      const sd = below(3) === 0 ? 0 : 0.6 * Math.exp(0.6 * normal());
      const effects = Array.from({ length: count }, () => sd * normal());
      for (let i = 0; i < samples; i++) feature[i] += effects[of[i]];
    }
  }
  const block = distinctFeatures * samples;
  for (let at = block; at < values.length; at += block) values.copyWithin(at, 0, block);
  for (let at = 0; at < values.length; at += samples) {
    for (let gap = 0; gap < gaps * samples; gap++) values[at + below(samples)] = Number.NaN;
  }
  annotations.push(
    column("age", "number", () => (55 + 10 * normal()).toFixed(1)),
    column("sex", "category", () => "FM"[below(2)]),
  );
  const ids = (prefix, length) => Array.from({ length }, (_, i) => `${prefix}${i + 1}`);
  const names = { samples: ids("s", samples), features: ids("f", features) };
  return { kind: "measurements", ...names, values, annotations, samplesIn: "rows", notes: [] };
}

/** The first features, with one line for each. */
export function csvOf({ samples, features, values }, count = features.length) {
  const cell = (value) => (Number.isNaN(value) ? "NA" : value.toFixed(4));
  const line = (j) => Array.from(values.subarray(j * samples.length, (j + 1) * samples.length), cell).join();
  const distinct = features.slice(0, Math.min(count, distinctFeatures)).map((_, j) => Buffer.from(`,${line(j)}\n`));
  const lines = features.slice(0, count).flatMap((name, j) => [Buffer.from(name), distinct[j % distinct.length]]);
  return Buffer.concat([Buffer.from(`gene,${samples}\n`), ...lines]);
}

export function metadataOf({ samples, annotations }) {
  const lines = samples.map((id, i) => [id, ...annotations.map(({ values }) => values[i])]);
  return `${[["sample", ...annotations.map(({ name }) => name)], ...lines].join("\n")}\n`;
}
