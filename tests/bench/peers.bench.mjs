// Every algorithm, distance and null model beside its fastest native peer, through the API on one thread.
// Usage: npm run bench -- peers [SAMPLESxFEATURES...] [WORD...]
import { consensus, opinions, readTable, stability } from "../../dist/node/index.js";
import { chosenJobs, gridPrinter, tables } from "./grid.mjs";
import { timeCondaR, timePython } from "./peers.mjs";
import { bestInTurns, fastest, rounded, valuesFile } from "./timing.mjs";

const common = { scale: "none", threads: 1 };
const peerBudget = 0.3;

const consensusJob = (algorithm, distance = "euclidean", model = "rotation", simulations = 0) => ({
  ours: (table) => consensus(table, { ...common, algorithm, distance, null: model, simulations, separation: false }),
  peer: (path, samples) =>
    timePython("consensus.py", path, samples, algorithm, distance, peerBudget, model, simulations),
});

const stabilityJob = (algorithm) => ({
  ours: (table) => stability(table, { ...common, algorithm, k: 4 }),
  peer: (path, samples) => timePython("stability.py", path, samples, algorithm, peerBudget),
});

const sigclustJob = {
  ours(table) {
    const labels = table.samples.map((_, i) => 1 + (i % 2));
    return opinions(table, { ...common, labels, sigclustSimulations: 100, clestSimulations: 0 });
  },
  peer: (path, samples, features) =>
    timeCondaR("sigclust.R", path, samples, 100, samples * Math.min(features, 2000) > 1e5 ? 3 : 100),
};

const linkages = ["ward", "average", "complete", "single", "centroid", "median", "mcquitty"];
const jobs = {};
for (const algorithm of ["pam", "kmeans", ...linkages, "spectral", "mixture"]) {
  jobs[`consensus, ${algorithm}`] = consensusJob(algorithm);
}
for (const distance of ["manhattan", "pearson", "spearman", "cosine"]) {
  jobs[`distance, ${distance}`] = consensusJob("pam", distance);
}
for (const model of ["rotation", "reverse-pca", "cholesky"])
  jobs[`null, ${model}`] = consensusJob("pam", "euclidean", model, 4);
jobs["null, rotation, pearson"] = consensusJob("pam", "pearson", "rotation", 4);
for (const algorithm of ["pam", "kmeans", "ward", "spectral", "mixture"]) {
  jobs[`stability, ${algorithm}`] = stabilityJob(algorithm);
}
jobs.sigclust = sigclustJob;

const print = gridPrinter();
for (const { shape, samples, features, rows } of tables()) {
  const table = await readTable(rows, { threads: 1 });
  const path = valuesFile(table);
  for (const [name, { ours, peer }] of chosenJobs(jobs)) {
    try {
      const [seconds, peerSeconds] = await bestInTurns([
        () => fastest(() => ours(table)),
        () => peer(path, samples, features),
      ]);
      print(name, shape, `${rounded(seconds)} s, ${rounded(peerSeconds / seconds, 2)}×`);
    } catch (failure) {
      if (failure.name !== "InputError") throw failure;
      print(name, shape, "refused");
    }
  }
}
