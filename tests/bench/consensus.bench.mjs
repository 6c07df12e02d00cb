// The Monte Carlo job (the table and 25 null tables, 100 resamples, K = 2..10, PAM, 2,000 features) beside its peers,
// and the default analysis. Usage: npm run bench -- consensus [SAMPLES...]
import { consensus, readTable } from "../../dist/node/index.js";
import { plantedRows, toCsv } from "../tables.mjs";
import { timeDebianR, timePython } from "./peers.mjs";
import { bestInTurns, fastest, rounded, scratchFile, time, timeCommand, valuesFile } from "./timing.mjs";

const runs = 26;
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [50, 200, 500];
const csvOf = (samples, features) => toCsv(plantedRows({ samples, features, shift: 0.25, seed: samples }));

const job = [];
for (const samples of sizes) {
  const csv = csvOf(samples, 2000);
  const [path, table] = [scratchFile("table.csv", csv), await readTable(csv, { samplesIn: "rows" })];
  const timerFor = (threads) => () =>
    fastest(() => consensus(table, { simulations: runs - 1, separation: false, threads }));
  const [one, two] = await bestInTurns([1, 2].map(timerFor), 6);
  // R takes minutes on the large tables, so it does the table and some of the nulls, and the rest is scaled.
  const r = timeDebianR("consensus.R", path, runs, samples <= 50 ? runs : samples <= 200 ? 4 : 2);
  const python = timePython("consensus.py", valuesFile(table), samples, "pam", "euclidean", 60, "rotation", runs - 1);
  job.push({
    samples,
    "1 thread, s": rounded(one),
    "2 threads, s": rounded(two),
    "2 threads, times": rounded(one / two),
    "ConsensusClusterPlus, s": rounded(r),
    "times R": rounded(r / one),
    "kmedoids + NumPy, s": rounded(python),
    "times Python": rounded(python / one),
  });
}
console.table(job);

const defaults = [];
for (const [samples, features] of [
  [50, 1740],
  [500, 2000],
]) {
  const csv = csvOf(samples, features);
  const table = await readTable(csv, { samplesIn: "rows" });
  const api = await time(() => consensus(table, { threads: 2 }), samples < 200 ? 3 : 1);
  const cli = timeCommand("consensus", scratchFile("table.csv", csv), "--threads=2");
  defaults.push({
    samples,
    features,
    "API, s": rounded(api.seconds),
    "CLI, s": rounded(cli.seconds),
    "CLI peak, MB": cli.megabytes,
  });
}
console.table(defaults);
