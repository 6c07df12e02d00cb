// 100 subsamples of 80% at K = 4 on one thread, beside fpc::clusterboot and a loop over native Python packages.
// Times are CPU seconds. Usage: npm run bench -- stability [FEATURES]
import { readTable, stability } from "../../dist/node/index.js";
import { plantedRows, toCsv } from "../tables.mjs";
import { timeDebianR, timePython } from "./peers.mjs";
import { rounded, scratchFile, time, valuesFile } from "./timing.mjs";

const features = Number(process.argv[2] ?? 200);
const rows = [];
for (const samples of [200, 1000]) {
  const csv = toCsv(plantedRows({ samples, features, shift: 0.3, seed: samples }));
  const [path, table] = [scratchFile("table.csv", csv), await readTable(csv)];
  for (const algorithm of ["pam", "ward", "kmeans"]) {
    const work = () => stability(table, { k: 4, algorithm, threads: 1 });
    const ours = (await time(work, samples === 200 ? 50 : 3)).cpuSeconds;
    // The peers run some of the subsamples, and the rest is scaled.
    const r = timeDebianR("stability.R", path, algorithm, samples === 200 ? 100 : 4);
    const python = timePython("stability.py", valuesFile(table), samples, algorithm, 0.5);
    rows.push({
      samples,
      algorithm,
      "Holdfast, s": rounded(ours),
      "clusterboot, s": rounded(r),
      "times R": rounded(r / ours),
      "Python, s": rounded(python),
      "times Python": rounded(python / ours),
    });
  }
}
console.table(rows);
