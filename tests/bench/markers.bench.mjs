// The marker methods through the API, on two threads. Tables have three groups, so that every stage runs.
import { calibrate, markers, readTable } from "../../dist/node/index.js";
import { plantedRows } from "../tables.mjs";
import { rounded, time } from "./timing.mjs";

const selective = { method: "selective" };

const jobs = [
  ["gated", 150, 2000, {}],
  ["gated, weak groups", 150, 2000, {}, 0.11],
  ["gated, no groups", 150, 2000, {}, 0],
  ["gated, Ward", 150, 2000, { algorithm: "ward" }],
  ["selective, Ward", 150, 2000, selective],
  ["selective, Ward, known sigma", 150, 2000, { ...selective, sigma: 1 }],
  ["selective, average", 150, 2000, { ...selective, algorithm: "average" }],
  ["selective, complete", 150, 2000, { ...selective, algorithm: "complete" }],
  ["selective, k-means", 150, 2000, { ...selective, algorithm: "kmeans" }],
  ["split", 150, 2000, { method: "split" }],
  ["count-split", 150, 2000, { method: "count-split" }],
  ["permutation, Ward", 50, 200, { method: "permutation", algorithm: "ward" }],
  ["gated", 150, 20000, {}],
  ["gated", 500, 2000, {}],
  ["gated", 2000, 20, {}, 1],
  ["selective, Ward", 2000, 20, selective, 1],
  ["calibrate, 200 tables", 60, 500, { simulations: 200 }],
];

const results = [];
for (const [job, samples, features, options, shift = 0.4] of jobs) {
  const rows = plantedRows({ samples, features, groups: 3, shift, seed: 7 });
  const toCounts = (row) => row.map((value) => Math.round(Math.exp(3 + value / 2)));
  const table = await readTable(options.method === "count-split" ? rows.map(toCounts) : rows);
  const analyse = options.simulations ? calibrate : markers;
  const { seconds, cpuSeconds } = await time(() => analyse(table, { ...options, k: 3, threads: 2 }), 2);
  results.push({
    job,
    table: `${samples} × ${features}`,
    seconds: rounded(seconds),
    "CPU seconds": rounded(cpuSeconds),
  });
}
console.table(results);
