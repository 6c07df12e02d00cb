// Variance components against lme4, and the time and memory of a large table.
import { execFileSync } from "node:child_process";
import { variance } from "../../dist/node/index.js";
import { toCsv } from "../tables.mjs";
import { timeDebianR } from "./peers.mjs";
import { rounded, scratchFile, time } from "./timing.mjs";
import { metadataOf, rowsOf, simulateStudy } from "./variance-studies.mjs";

const twoWay = ["cohort", "platform", "cohort:platform"];
const donors = ["donor", "tissue", "batch"];
const designs = {
  "5 × 3 with interaction": { samples: 60, levels: { cohort: 5, platform: 3 }, random: twoWay },
  "8 × 4 with interaction": { samples: 500, levels: { cohort: 8, platform: 4 }, random: twoWay },
  "the same, 5 gaps a feature": { samples: 500, levels: { cohort: 8, platform: 4 }, random: twoWay, gaps: 5 },
  "20 × 10 with interaction": { samples: 500, levels: { cohort: 20, platform: 10 }, random: twoWay },
  "250 donors, 4 tissues, 10 batches": { samples: 500, levels: { donor: 250, tissue: 4, batch: 10 }, random: donors },
  "250 donors, 4 tissues, 40 batches": { samples: 500, levels: { donor: 250, tissue: 4, batch: 40 }, random: donors },
};
const peerFeatures = 40;

async function compare(design) {
  const table = simulateStudy({ ...design, features: 3000 });
  const { cpuSeconds } = await time(() => variance(table, { random: design.random, threads: 1 }));
  const ours = cpuSeconds / table.features.length;
  const files = [
    scratchFile("table.csv", toCsv(rowsOf(table, peerFeatures))),
    scratchFile("samples.csv", metadataOf(table)),
  ];
  const formula = design.random.map((term) => `(1|${term})`).join("+");
  const lmer = timeDebianR("variance.R", ...files, formula, "lmer");
  // refit cannot take a response that lacks other samples.
  const refit = design.gaps ? undefined : timeDebianR("variance.R", ...files, formula, "refit");
  return {
    samples: design.samples,
    "Holdfast µs": rounded(1e6 * ours),
    "lmer ms": rounded(1e3 * lmer),
    "× lmer": rounded(lmer / ours),
    ...(refit && { "refit ms": rounded(1e3 * refit), "× refit": rounded(refit / ours) }),
  };
}

/** Peak memory is the rise above a process that has already run a small analysis. It includes the table itself. */
async function large(design) {
  const options = { random: design.random, threads: 2 };
  await variance(simulateStudy({ ...design, features: 10 }), options);
  const before = process.memoryUsage.rss();
  const table = simulateStudy({ ...design, features: 20_000 });
  const { seconds, cpuSeconds } = await time(() => variance(table, options), 1);
  const peak = 1024 * process.resourceUsage().maxRSS;
  return {
    seconds: rounded(seconds),
    "CPU seconds": rounded(cpuSeconds),
    "rise MB": rounded((peak - before) / 1e6),
    "× table": rounded((peak - before) / table.values.byteLength),
    "whole process MB": rounded(peak / 1e6),
  };
}

const [alone] = process.argv.slice(2);
if (alone) {
  console.log(JSON.stringify(await large(designs[alone])));
} else {
  const inOwnProcess = (name) => [name, JSON.parse(execFileSync(process.execPath, [import.meta.filename, name]))];
  console.log("20,000 features × 500 samples on two threads");
  console.table(Object.fromEntries(["8 × 4 with interaction", "250 donors, 4 tissues, 10 batches"].map(inOwnProcess)));

  const rows = {};
  for (const [name, design] of Object.entries(designs)) rows[name] = await compare(design);
  console.log(
    `CPU time a feature on one thread: Holdfast over 3,000 features, and lme4 over the first ${peerFeatures}`,
  );
  console.table(rows);
}
