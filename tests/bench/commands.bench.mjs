// Every command and marker method with its defaults, on two threads: seconds through the API with the table read, then
// seconds and peak memory through the command line, start-up, reading and the summary included.
// Usage: npm run bench -- commands [SAMPLESxFEATURES...] [WORD...]
import { appendFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { toCsv } from "../tables.mjs";
import { chosenJobs, gridPrinter, metadataFor, tables } from "./grid.mjs";
import { fastest, rounded, scratchFile, timeCommand } from "./timing.mjs";

const holdfast = await import("../../dist/node/index.js");

/** Each job's command, its options, and the most samples and values on which it ends within a few minutes. */
const jobs = {
  inspect: ["inspect", {}],
  consensus: ["consensus", {}, 1000],
  "consensus, 2 nulls": ["consensus", { simulations: 2, separation: false }],
  stability: ["stability", { k: 5 }],
  sources: ["sources", { k: 5 }],
  "markers, gated": ["markers", { k: 3 }],
  "markers, selective": ["markers", { k: 3, method: "selective" }],
  "markers, split": ["markers", { k: 3, method: "split" }],
  "markers, count-split": ["markers", { k: 3, method: "count-split" }],
  "markers, permutation": ["markers", { k: 3, method: "permutation" }, 1000, 6e5],
  calibrate: ["calibrate", { simulations: 20 }, 1000],
  variance: ["variance", { random: ["cohort", "platform"] }],
  audit: ["audit", {}, 1000],
};

/** In pieces, since the largest table is longer than a string can be. */
function csvFile(name, rows, convert) {
  const path = scratchFile(name, "");
  for (let first = 0; first < rows.length; first += 250) {
    const piece = rows.slice(first, first + 250).map((row) => row.map(convert));
    appendFileSync(path, toCsv(piece, first));
  }
  return path;
}

const flag = ([key, value]) => (value === false ? `--no-${key}` : `--${key}=${value}`);
const print = gridPrinter();
for (const { shape, samples, features, rows } of tables()) {
  const metadata = metadataFor(samples);
  const files = {};
  for (const [name, [command, options, mostSamples, mostValues]] of chosenJobs(jobs)) {
    if (samples > mostSamples || samples * features > mostValues) continue;
    const kind = options.method === "count-split" ? "counts" : "values";
    files[kind] ??= csvFile(`${kind}.csv`, rows, (x) => (kind === "counts" ? Math.round(Math.exp(3 + x / 2)) : x));
    try {
      const words = [files[kind], "--metadata", scratchFile("samples.csv", metadata), "--threads=2"];
      const { seconds, megabytes } = timeCommand(command, ...words, ...Object.entries(options).map(flag));
      // In a long job, start-up and reading are lost in the noise.
      const table = seconds < 5 && (await holdfast.readTable(pathToFileURL(files[kind]), { metadata, threads: 2 }));
      const api =
        table && `${rounded(await fastest(() => holdfast[command](table, { ...options, threads: 2 })), 2)} / `;
      print(name, shape, `${api || ""}${rounded(seconds, 2)} s, ${megabytes} MB`);
    } catch (failure) {
      if (!/would fit|the limit/i.test(failure.message)) throw failure;
      print(name, shape, "refused");
    }
  }
}
