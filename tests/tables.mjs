// Seeded tables for the API tests, the browser tests and the benchmarks.
import { readFileSync } from "node:fs";

/** A function that returns standard normal numbers. */
export function normals(seed) {
  let state = (seed * 48271 + 11) % 2147483647 || 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** Rows of standard normal noise. Sample i is in group i % groups, whose means have SD `shift` in every feature. */
export function plantedRows({ samples, features, groups = 4, shift = 0.4, seed = 1 }) {
  const normal = normals(seed);
  const means = Array.from({ length: groups }, () => Array.from({ length: features }, () => shift * normal()));
  return Array.from({ length: samples }, (_, i) => means[i % groups].map((mean) => mean + normal()));
}

/** CSV with samples s1, s2, ... in rows and features f1, f2, ... Later pieces of a file have no header. */
export function toCsv(rows, rowsBefore = 0) {
  const header = ["sample", ...rows[0].map((_, j) => `f${j + 1}`)];
  const lines = rows.map((row, i) =>
    [`s${rowsBefore + i + 1}`, ...row.map((value) => Number(value.toFixed(5)))].join(),
  );
  return `${(rowsBefore ? lines : [header.join(), ...lines]).join("\n")}\n`;
}

export const example = (name) => readFileSync(new URL(`../examples/data/${name}.csv`, import.meta.url), "utf8");
