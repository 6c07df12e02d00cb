// What ten times the samples, or ten times the features, cost: through the API on one thread, with every feature kept.
// Usage: npm run bench -- scaling [SAMPLESxFEATURES...] [WORD...]. The sizes go in pairs, the smaller first.
import { chosenJobs, gridPrinter, metadataFor, tables } from "./grid.mjs";
import { bestInTurns, fastest, rounded } from "./timing.mjs";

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
let pair = [];
for (const { shape, samples, rows } of tables(usual)) {
  pair.push({ shape, table: await holdfast.readTable(rows, { metadata: metadataFor(samples, "sample"), threads: 1 }) });
  if (pair.length < 2) continue;
  for (const [name, [command, options]] of chosenJobs(jobs)) {
    const run = (table) => holdfast[command](table, { ...options, threads: 1 });
    // Small tables are timed once the engine's memory has grown, so large ones are too.
    await run(pair[1].table);
    const [small, large] = await bestInTurns(
      pair.map(
        ({ table }) =>
          () =>
            fastest(() => run(table)),
      ),
    );
    const shapes = pair.map((one) => one.shape).join(" to ");
    print(name, shapes, `${rounded(small, 2)} to ${rounded(large, 2)} s, ${rounded(large / small, 2)}×`);
  }
  pair = [];
}
