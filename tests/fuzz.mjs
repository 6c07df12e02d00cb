// Feeds damaged files to the built package. Each must give a result or an InputError, and soon.
// Usage, after `npm run build`: node tests/fuzz.mjs [SECONDS] [SEED]
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import {
  consensus,
  InputError,
  inspect,
  markers,
  present,
  readTable,
  sources,
  stability,
  variance,
} from "../dist/node/index.js";
import { distanceLayouts, layouts, lines } from "./layouts.mjs";
import { plantedRows } from "./tables.mjs";

const [seconds = 600, seed = 1] = process.argv.slice(2).map(Number);
let state = seed;
function below(count) {
  state = (state * 48271) % 2147483647;
  return Math.floor((state / 2147483647) * count);
}
const pick = (items) => items[below(items.length)];

const rows = plantedRows({ samples: 12, features: 6, groups: 2, shift: 2 }).map((row) => row.map((x) => +x.toFixed(2)));
const samples = rows.map((_, i) => `S${i}`);
const table = { samples, features: rows[0].map((_, j) => `G${j}`), rows, groups: rows.map((_, i) => "ab"[i % 2]) };
const square = rows.map(([a]) => rows.map(([b]) => +Math.abs(a - b).toFixed(2)));
const metadata = lines([["id", "batch", "age"], ...samples.map((id, i) => [id, 1 + (i % 3), 30 + i])]);
const originals = [
  ...Object.values(layouts).map(({ write, options }) => [write(table), options]),
  ...Object.values(distanceLayouts).map(({ write }) => [write(samples, square), { distances: true }]),
];

const tokens = [
  ...',;\t "\n\r#!-.0\0<>/',
  "NA",
  "Inf",
  "1e308",
  "1e-320",
  "999999999999",
  "__proto__",
  "\xff\xfe",
  "id",
  "S1",
];
const edits = [
  (text, at) => text.slice(0, at) + pick(tokens) + text.slice(at),
  (text, at) => text.slice(0, at) + String.fromCharCode(below(256)) + text.slice(at + 1),
  (text, at) => text.slice(0, at) + text.slice(at + 1 + below(40)),
  (text, at) => text.slice(0, at) + text.slice(at, at + below(80)).repeat(2 + below(3)) + text.slice(at),
  (text, at) => text.slice(0, at) + pick(tokens).repeat(below(3000)) + text.slice(at),
  (text, at) => text.slice(0, at) + text.slice(at).replace(/-?[\d.]+/, pick(tokens)),
  (text, at) => text.slice(0, at) + text.slice(at).replace(/\n.*/, pick(["", "$&$&"])),
  (text, at) => (below(2) ? text.slice(0, at) : text.slice(at)),
  (text) => text.replaceAll(pick(tokens), pick(tokens)),
];

function damaged(contents) {
  let text = Buffer.from(contents).toString("latin1");
  for (let left = 1 + below(3); left > 0 && text.length < 1e6; left--) text = pick(edits)(text, below(text.length + 1));
  return Buffer.from(text, "latin1");
}

function mutated(contents) {
  if (typeof contents === "string")
    return pick([damaged, damaged, (text) => gzipSync(damaged(text)), (text) => damaged(gzipSync(text))])(contents);
  if (below(4) === 0) return damaged(contents);
  const parts = unzipSync(contents);
  const name = pick([...Object.keys(parts), ...Array(6).fill(Object.keys(parts).at(-1))]);
  return zipSync({ ...parts, [name]: damaged(parts[name]) });
}

const analyses = [
  [inspect, {}],
  [consensus, { maxK: 3, resamples: 10, simulations: 5 }],
  [stability, { k: 2, resamples: 10 }],
  [sources, { k: 2 }],
  [markers, { k: 2 }],
  [variance, { random: ["batch"] }],
];

async function tryOne(source, options) {
  const run = { threads: 1, signal: AbortSignal.timeout(30_000) };
  // A preview reports a fault without ending the worker, which makes it the quick way to try many files.
  const read = await readTable(source, { ...options, ...run, preview: true });
  if (read.reading.problem) return "refused";
  assert.equal(read.values.length, read.samples.length * read.features.length);
  assert.equal(new Set(read.samples).size, read.samples.length);
  assert.ok(read.annotations.every(({ values }) => values.length === read.samples.length));
  if (below(10) > 0) return "read";
  const [analysis, settings] = pick(analyses);
  try {
    present(await analysis(read, { ...settings, ...run }));
    return "analysed";
  } catch (failure) {
    if (failure instanceof InputError) return "refused by an analysis";
    throw failure;
  }
}

const outcomes = {};
let [slowest, folder] = [0, undefined];
for (let i = 0; performance.now() < 1000 * seconds; i++) {
  const [contents, needed] = pick(originals);
  const inMetadata = below(5) === 0;
  const source = inMetadata ? contents : mutated(contents);
  const extra = pick([
    {},
    {},
    {},
    { samplesIn: "rows" },
    { distances: true },
    { distances: false },
    { headerLine: below(4) },
  ]);
  const options = { ...needed, ...extra, metadata: inMetadata ? mutated(metadata) : pick([metadata, undefined]) };
  const start = performance.now();
  const outcome = await tryOne(source, options).catch((failure) => {
    folder ??= mkdtempSync(join(tmpdir(), "holdfast-fuzz-"));
    writeFileSync(join(folder, `${i}.table`), source);
    writeFileSync(join(folder, `${i}.metadata`), options.metadata ?? "");
    console.error(join(folder, `${i}.table`), { ...needed, ...extra }, failure);
    process.exitCode = 1;
    return "FAULT";
  });
  slowest = Math.max(slowest, performance.now() - start);
  outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
}
console.log(outcomes, `slowest: ${Math.round(slowest)} ms`);
