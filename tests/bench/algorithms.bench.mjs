// Every algorithm and distance beside its fastest native peer, on one thread: 100 subsamples at K = 2..10, and the
// consensus of each K. Usage: npm run bench -- algorithms [SAMPLESxFEATURES...]
import { consensus, readTable } from "../../dist/node/index.js";
import { plantedRows } from "../tables.mjs";
import { timePython } from "./peers.mjs";
import { rounded, time, valuesFile } from "./timing.mjs";

const linkages = ["ward", "average", "complete", "single", "centroid", "median", "mcquitty"];
const jobs = [
  ...["pam", "kmeans", ...linkages, "spectral", "mixture"].map((algorithm) => [algorithm, "euclidean"]),
  ...["manhattan", "pearson", "spearman", "cosine"].map((distance) => ["pam", distance]),
];
const shapes =
  process.argv.length > 2 ? process.argv.slice(2) : ["30x10", "30x20000", "200x10", "200x2000", "1000x2000"];

const rows = Object.fromEntries(jobs.map((job) => [job.join(", "), {}]));
for (const shape of shapes) {
  const [samples, features] = shape.split("x").map(Number);
  const table = await readTable(
    plantedRows({ samples, features, groups: 5, shift: 8 / Math.sqrt(features + 50), seed: samples }),
  );
  const path = valuesFile(table);
  for (const [algorithm, distance] of jobs) {
    const options = { algorithm, distance, scale: "none", simulations: 0, separation: false, threads: 1 };
    const first = await time(() => consensus(table, options), 1);
    const { seconds } = first.seconds < 0.5 ? await time(() => consensus(table, options), 4) : first;
    const peer = timePython("consensus.py", path, samples, 1, algorithm, distance, 0.3);
    rows[`${algorithm}, ${distance}`][shape] = `${rounded(seconds)} s, ${rounded(peer / seconds)}×`;
  }
}
console.table(rows);
