// The default analysis on 200 × 2,000 with two threads, and how memory grows with the number of runs.
// Usage: npm run bench -- sources
import { spawnSync } from "node:child_process";
import { readTable, sources } from "../../dist/node/index.js";
import { cliPath } from "../cli.mjs";
import { plantedRows, toCsv } from "../tables.mjs";
import { rounded, scratchFile, time } from "./timing.mjs";

const reportPeak = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

async function command(path, ...options) {
  const words = ["--import", reportPeak, cliPath, "sources", path, "--threads=2", "--json", ...options];
  let output;
  const { seconds } = await time(() => {
    output = spawnSync(process.execPath, words, { encoding: "utf8", maxBuffer: 2 ** 28 });
  }, 1);
  const megabytes = Math.round(Number(output.stderr.trim().split("\n").at(-1)) / 1000);
  return { seconds, megabytes, runs: JSON.parse(output.stdout).runs };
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
  const cli = await command(scratchFile("table.csv", csv), `--algorithm=${algorithm}`);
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
  const { runs, megabytes } = await command(path, "--k=4", "--try-algorithm=kmeans", `--resamples=${resamples}`);
  growth.push({
    samples,
    runs,
    "peak, MB": megabytes,
    "a byte a pair a run, MB": Math.round((runs * samples ** 2) / 2e6),
  });
}
console.table(growth);
