// Reading: time and peak memory through the API and the CLI, beside NumPy and R, and how soon a huge file is refused.
import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { cliPath, userNode } from "../cli.mjs";
import { workbook } from "../layouts.mjs";
import { normals } from "../tables.mjs";
import { timeDebianR, timePython } from "./peers.mjs";
import { rounded, scratchFile } from "./timing.mjs";

const samples = 500;
const names = Array.from({ length: samples }, (_, i) => `TCGA-${i}`);
const geneId = (j) => `ENSG${String(j).padStart(11, "0")}`;

function csv(features, write) {
  const normal = normals(1);
  const pool = Array.from({ length: 100_003 }, () => write(normal()));
  const line = (j) => `${geneId(j)},${names.map((_, i) => pool[(j * samples + i) % pool.length])}\n`;
  return `gene,${names}\n${Array.from({ length: features }, (_, j) => line(j)).join("")}`;
}

const reportUsage = scratchFile(
  "usage.mjs",
  `import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`,
);
const apiScript = scratchFile(
  "api.mjs",
  `import { readFile } from "node:fs/promises";
  import { pathToFileURL } from "node:url";
  import { readTable } from "${new URL("../../dist/node/index.js", import.meta.url)}";
  const [path, held] = process.argv.slice(2);
  const source = held ? await readFile(path) : pathToFileURL(path);
  await readTable(source);`,
);

/** The quickest of two runs, each in a process of its own, with its start-up. */
function measure(words, expectedStatus = 0) {
  const runs = [1, 2].map(() => {
    const start = performance.now();
    const { status, stderr } = spawnSync(userNode, ["--import", reportUsage, ...words], { encoding: "utf8" });
    if (status !== expectedStatus) throw new Error(stderr);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1));
    return {
      seconds: rounded((performance.now() - start) / 1000),
      "CPU seconds": rounded((userCPUTime + systemCPUTime) / 1e6),
      "peak MB": Math.round((maxRSS * 1024) / 1e6),
    };
  });
  return runs.sort((a, b) => a.seconds - b.seconds)[0];
}

const fourDecimals = (x) => (8 + 2 * x).toFixed(4);
const large = csv(20_000, fourDecimals);
const sheet = csv(2000, fourDecimals)
  .trim()
  .split("\n")
  .map((line) => line.split(",").map((cell) => Number(cell) || cell));
const files = {
  "20 x 500": [20, scratchFile("tiny.csv", csv(20, fourDecimals))],
  "2,000 x 500": [2000, scratchFile("small.csv", csv(2000, fourDecimals))],
  "20,000 x 500": [20_000, scratchFile("large.csv", large)],
  "20,000 x 500, gzipped": [20_000, scratchFile("large.csv.gz", gzipSync(large, { level: 1 }))],
  "20,000 x 500, 15 digits": [
    20_000,
    scratchFile(
      "long.csv",
      csv(20_000, (x) => x.toPrecision(15)),
    ),
  ],
  "2,000 x 500, workbook": [2000, scratchFile("book.xlsx", workbook({ data: sheet }))],
};

const results = {};
for (const [name, [features, path]] of Object.entries(files)) {
  for (const [route, words] of [
    ["API", [apiScript, path]],
    ["CLI", [cliPath, "inspect", path]],
  ]) {
    const found = measure(words);
    results[`${name}: ${route}`] = {
      ...found,
      "peak / numbers": rounded((found["peak MB"] * 1e6) / (8 * features * samples)),
    };
  }
  if (!path.endsWith(".csv")) continue;
  results[`${name}: numpy.loadtxt`] = { "CPU seconds": rounded(timePython("read.py", path, samples)) };
}
results["20,000 x 500: API, from a Buffer"] = measure([apiScript, files["20,000 x 500"][1], "held"]);
results["20,000 x 500: read.csv"] = { "CPU seconds": rounded(timeDebianR("read.R", files["20,000 x 500"][1])) };
console.table(results);
const beyondStart = (name) => results[`${name}: API`]["CPU seconds"] - results["20 x 500: API"]["CPU seconds"];
const growth = rounded(beyondStart("20,000 x 500") / beyondStart("2,000 x 500"));
console.log(
  `Ten times the cells took ${growth} times the CPU time, start-up aside. The peers' times leave start-up out.`,
);

const packed = (start, text, times) => Buffer.concat([gzipSync(start), ...Array(times).fill(gzipSync(text))]);
const oversized = {
  "a header of 104,000 x 36,000": "#1.2\n104000\t36000\n",
  "5 GB of zeros, gzipped": packed(`gene,${names}\n`, `g${",0".repeat(samples)}\n`.repeat(1000), 5000),
  "5 GB of padding, gzipped": packed("gene,a\n", `g,1${" ".repeat(1e6)}\n`, 5000),
};
const refusal = ([name, contents]) => [
  `Refusing ${name}`,
  measure([cliPath, "inspect", scratchFile("huge", contents)], 2),
];
console.table(Object.fromEntries(Object.entries(oversized).map(refusal)));
