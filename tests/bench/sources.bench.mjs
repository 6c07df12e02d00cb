// The default analysis on 200 × 2,000 with two threads, and how memory grows with the number of runs.
// Usage: npm run bench -- sources
import { readTable, sources } from "../../dist/node/index.js";
import { plantedRows, toCsv } from "../tables.mjs";
import { rounded, scratchFile, time, timeCommand } from "./timing.mjs";

function command(path, ...options) {
  const { stdout, ...cost } = timeCommand("sources", path, "--threads=2", "--json", ...options);
  return { ...cost, runs: JSON.parse(stdout).runs };
}

const speeds = [];
for (const [shift, algorithm] of [
  [0.25, "pam"],
  [0, "pam"],
  [0.25, "kmeans"],
]) {
  const csv = toCsv(plantedRows({ samples: 200, features: 2000, shift, seed: 5 }));
  const table = await readTable(csv);
  const api = await time(() => sources(table, { algorithm, threads: 2 }), 2);
  const cli = command(scratchFile("table.csv", csv), `--algorithm=${algorithm}`);
  speeds.push({
    table: shift > 0 ? "four groups" : "noise",
    baseline: algorithm,
    runs: cli.runs,
    "API, s": rounded(api.seconds),
    "API, CPU s": rounded(api.cpuSeconds),
    "CLI, s": rounded(cli.seconds),
    "CLI peak, MB": cli.megabytes,
  });
}
console.table(speeds);

const samples = 600;
const path = scratchFile("tall.csv", toCsv(plantedRows({ samples, features: 10, shift: 1.5 })));
const growth = [];
for (const resamples of [8, 200]) {
  const { runs, megabytes } = command(path, "--k=4", "--try-algorithm=kmeans", `--resamples=${resamples}`);
  growth.push({
    samples,
    runs,
    "peak, MB": megabytes,
    "a byte a pair a run, MB": Math.round((runs * samples ** 2) / 2e6),
  });
}
console.table(growth);
