// Reading: time beside NumPy and data.table, peak memory by each route, and how soon a huge file is refused.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { readTable } from "../../dist/node/index.js";
import { workbook } from "../layouts.mjs";
import { normals } from "../tables.mjs";
import { timeCondaR, timePython } from "./peers.mjs";
import { rounded, scratchFile, time, timeCommand, timeScript } from "./timing.mjs";

const fourDecimals = (x) => (8 + 2 * x).toFixed(4);

function csv(samples, features, samplesIn, write = fourDecimals) {
  const normal = normals(1);
  const pool = Array.from({ length: 100_003 }, () => write(normal()));
  const ids = [
    Array.from({ length: samples }, (_, i) => `TCGA-${i}`),
    Array.from({ length: features }, (_, j) => `ENSG${String(j).padStart(11, "0")}`),
  ];
  const [rows, columns] = samplesIn === "rows" ? ids : ids.reverse();
  const line = (id, r) => `${id},${columns.map((_, c) => pool[(r * columns.length + c) % pool.length])}\n`;
  return `${samplesIn === "rows" ? "patient" : "gene"},${columns}\n${rows.map(line).join("")}`;
}

const kinds = {
  "": csv,
  gzipped: (...shape) => gzipSync(csv(...shape), { level: 3 }),
  "15 digits": (...shape) => csv(...shape, (x) => x.toPrecision(15)),
  counts: (...shape) => csv(...shape, (x) => Math.floor(Math.exp(3 + 2 * x))),
};
const cases = [
  [30, 10, "rows"],
  [50, 2000, "columns"],
  [50, 2000, "rows"],
  [500, 2000, "columns"],
  [10, 200_000, "columns"],
  [500, 20_000, "columns"],
  [500, 20_000, "rows"],
  [5000, 2000, "rows"],
  [500, 20_000, "columns", "gzipped"],
  [500, 20_000, "columns", "15 digits"],
  [500, 20_000, "columns", "counts"],
];

const apiScript = scratchFile(
  "api.mjs",
  `import { readFile } from "node:fs/promises";
  import { pathToFileURL } from "node:url";
  import { readTable } from "${new URL("../../dist/node/index.js", import.meta.url)}";
  const [path, route] = process.argv.slice(2);
  await readTable(route === "buffer" ? await readFile(path) : pathToFileURL(path)).catch(({ name }) => console.log(name));`,
);

const warmSeconds = async (path, repeats) =>
  (await time(() => readTable(pathToFileURL(path), { threads: 1 }), repeats)).cpuSeconds;

function coldRuns(path, cells) {
  const command = timeCommand("inspect", path);
  function peakOf(route) {
    const { megabytes, stdout } = timeScript(apiScript, path, route);
    assert.equal(stdout, "");
    return megabytes;
  }
  return {
    "numbers MB": rounded(8e-6 * cells),
    "command s": rounded(command.seconds),
    "command MB": command.megabytes,
    "API, URL MB": peakOf("url"),
    "API, Buffer MB": peakOf("buffer"),
  };
}

const [warm, cold] = [{}, {}];
for (const [samples, features, samplesIn, kind = ""] of cases) {
  const name = `${samples} × ${features}, in ${samplesIn} ${kind}`.trim();
  const path = scratchFile(
    kind === "gzipped" ? "table.csv.gz" : "table.csv",
    kinds[kind](samples, features, samplesIn),
  );
  const seconds = await warmSeconds(path, samples * features > 1e6 ? 4 : 20);
  const numpy = timePython("read.py", path, samplesIn === "rows" ? features : samples);
  const fread = timeCondaR("read.R", path);
  warm[name] = {
    Holdfast: rounded(seconds),
    loadtxt: rounded(numpy),
    fread: rounded(fread),
    "× the faster": rounded(Math.min(numpy, fread) / seconds, 2),
  };
  cold[name] = coldRuns(path, samples * features);
}

const cellsOf = (line) => line.split(",").map((cell) => Number(cell) || cell);
const book = scratchFile("book.xlsx", workbook({ data: csv(500, 2000, "columns").trim().split("\n").map(cellsOf) }));
cold["500 × 2000, workbook"] = coldRuns(book, 1e6);

console.log("CPU seconds of all threads, at best, without start-up");
console.table(warm);
console.log("In a new process, with its start-up");
console.table(cold);

const packed = (start, text, times) => Buffer.concat([gzipSync(start), ...Array(times).fill(gzipSync(text))]);
const oversized = {
  "a header of 104,000 × 36,000": "#1.2\n104000\t36000\n",
  "5 GB of zeros, gzipped": packed(csv(500, 0, "columns"), `g${",0".repeat(500)}\n`.repeat(1000), 5000),
  "5 GB of padding, gzipped": packed("gene,a\n", `g,1${" ".repeat(1e6)}\n`, 5000),
};
function refusal([name, contents]) {
  const { seconds, megabytes, stdout } = timeScript(apiScript, scratchFile("huge", contents));
  assert.equal(stdout, "InputError\n");
  return [`Refusing ${name}`, { seconds: rounded(seconds), "peak MB": megabytes }];
}
console.table(Object.fromEntries(Object.entries(oversized).map(refusal)));
