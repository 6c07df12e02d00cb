// What ten times the samples, or ten times the features, cost: through the API on one thread, with every feature kept.
// Usage: npm run bench -- scaling [SAMPLESxFEATURES...] [WORD...]. Each size is set beside the one before it.
import { chosenJobs, gridPrinter, metadataFor, tables } from "./grid.mjs";
import { fastest, rounded } from "./timing.mjs";

const holdfast = await import("../../dist/node/index.js");

const usual = ["100x10", "1000x10", "500x10", "5000x10", "200x2000", "200x20000"];
const pipeline = { scale: "none", top: "all" };
const consensus = (options) => [
  "consensus",
  { ...pipeline, resamples: 20, simulations: 0, separation: false, ...options },
];
const markers = (method) => ["markers", { ...pipeline, k: 3, method }];

const jobs = {
  ...Object.fromEntries(
    ["pam", "kmeans", "ward", "single", "spectral", "mixture"].map((algorithm) => [
      `consensus, ${algorithm}`,
      consensus({ algorithm }),
    ]),
  ),
  "null, rotation": consensus({ resamples: 5, simulations: 4 }),
  "null, reverse-pca": consensus({ resamples: 5, simulations: 4, null: "reverse-pca" }),
  stability: ["stability", { ...pipeline, k: 5, algorithm: "pam" }],
  sources: ["sources", { ...pipeline, k: 5, resamples: 2, repeats: 4 }],
  "markers, gated": markers("gated"),
  "markers, selective": markers("selective"),
  "markers, split": markers("split"),
  sigclust: ["opinions", { ...pipeline, k: 2, sigclustSimulations: 20, clestSimulations: 0 }],
  variance: ["variance", { random: ["cohort", "platform"] }],
};

const print = gridPrinter();
let earlier = {};
for (const { shape, samples, features, rows } of tables(usual)) {
  const table = await holdfast.readTable(rows, { metadata: metadataFor(samples, "sample"), threads: 1 });
  const now = { cells: samples * features };
  for (const [name, [command, options]] of chosenJobs(jobs)) {
    // Small tables are timed once the engine's memory has grown, so large ones are too.
    now[name] = await fastest(() => holdfast[command](table, { ...options, threads: 1 }), 2);
    const growth = now.cells === 10 * earlier.cells ? `, ${rounded(now[name] / earlier[name], 2)}×` : "";
    print(name, shape, `${rounded(now[name], 2)} s${growth}`);
  }
  earlier = now;
}
