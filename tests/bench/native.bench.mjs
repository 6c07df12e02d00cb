// How many times the native build's time the wasm build takes, both with 128-bit vectors and on one thread.
// The wasm side is timed through the API, so it also pays for the boundary and for building the result.
// Usage: npm run bench -- native [SAMPLESxFEATURES...] [WORD...]
import { execFileSync } from "node:child_process";
import { compile } from "../../wasm/tools/compile.ts";
import { toCsv } from "../tables.mjs";
import { chosenJobs, gridPrinter, metadataFor, tables } from "./grid.mjs";
import { fastest, rounded, valuesFile } from "./timing.mjs";

const holdfast = await import("../../dist/node/index.js");
const alone = { simulations: 0, separation: false };
const jobs = {
  "consensus, 19 nulls": ["consensus", { simulations: 19 }],
  "consensus, kmeans": ["consensus", { ...alone, algorithm: "kmeans" }],
  "consensus, ward": ["consensus", { ...alone, algorithm: "ward" }],
  "consensus, spectral": ["consensus", { ...alone, algorithm: "spectral" }],
  "consensus, mixture": ["consensus", { ...alone, algorithm: "mixture" }],
  "consensus, manhattan": ["consensus", { ...alone, distance: "manhattan" }],
  "consensus, spearman": ["consensus", { ...alone, distance: "spearman" }],
  stability: ["stability", { k: 5 }],
  sources: ["sources", { k: 5 }],
  "markers, gated": ["markers", { k: 3 }],
  "markers, selective": ["markers", { k: 3, method: "selective", algorithm: "ward" }],
  "markers, split": ["markers", { k: 3, method: "split", algorithm: "kmeans" }],
  calibrate: ["calibrate", { simulations: 20, algorithm: "kmeans" }],
  opinions: ["opinions", { k: 2 }],
  variance: ["variance", { random: ["cohort", "platform"] }],
};

await compile("native", ["bench_native"]);
const print = gridPrinter();
for (const { shape, samples, rows } of tables(["30x2000", "200x10", "200x2000", "1000x10"])) {
  const table = await holdfast.readTable(toCsv(rows), { metadata: metadataFor(samples), threads: 1 });
  const path = valuesFile(table);
  for (const [name, [command, options]] of chosenJobs(jobs)) {
    const wasm = await fastest(() => holdfast[command](table, { ...options, threads: 1 }));
    const words = [path, String(samples), command, JSON.stringify(options)];
    const native = Number(execFileSync("build/native/tests/bench_native", words, { encoding: "utf8" }));
    print(name, shape, `${rounded(wasm)} s, ${rounded(wasm / native)}×`);
  }
}
