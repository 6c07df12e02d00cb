// Variance components against lme4, by every method and at every size, and the command's time and peak memory.
// With the word `all` it also runs the sizes that take minutes.
import { variance } from "../../dist/node/index.js";
import { timeDebianR } from "./peers.mjs";
import { rounded, scratchFile, time, timeCommand } from "./timing.mjs";
import { csvOf, metadataOf, simulateStudy } from "./variance-studies.mjs";

const runsAll = process.argv.includes("all");
const featureCounts = [10, 2000, 20_000];
const twoWay = ["cohort", "platform", "cohort:platform"];
const crossed = (samples, cohort, platform) => ({ samples, levels: { cohort, platform }, random: twoWay });
const repeated = (samples, donor, tissue, batch) => ({
  samples,
  levels: { donor, tissue, batch },
  random: ["donor", "tissue", "batch"],
});
const crossedStudies = [crossed(30, 5, 3), crossed(200, 10, 4), crossed(1000, 20, 5), crossed(5000, 25, 10)];
const donorStudies = [
  repeated(30, 10, 3, 4),
  repeated(200, 50, 5, 9),
  repeated(1000, 300, 6, 21),
  repeated(5000, 900, 12, 52),
];

const jobs = [
  ["reml", crossedStudies, {}, {}, ["reml", "refit"]],
  ["ml", crossedStudies, {}, { method: "ml" }, ["ml"]],
  ["anova", crossedStudies, { balanced: true }, { method: "anova" }, ["reml"]],
  ["intervals", crossedStudies, {}, { intervals: true }, ["intervals"]],
  ["age and sex", crossedStudies, {}, { fixed: ["age", "sex"] }, ["reml"]],
  ["2% missing", crossedStudies, { gaps: 0.02 }, {}, ["reml"]],
  [
    "donors",
    [...donorStudies, repeated(500, 250, 4, 10), repeated(500, 250, 4, 40), repeated(2000, 700, 4, 150)],
    {},
    {},
    ["reml", "refit"],
  ],
];

const filesOf = (table, features) => [
  scratchFile("table.csv", csvOf(table, features)),
  scratchFile("samples.csv", metadataOf(table)),
];

async function compare(design, options, peers) {
  const { samples, random } = design;
  const row = {};
  let [each, table] = [0, undefined];
  for (const features of featureCounts) {
    if (!runsAll && features > 2000 && (each * features > 2 || samples * features > 2e7)) break;
    table = simulateStudy({ ...design, features });
    const { cpuSeconds } = await time(
      () => variance(table, { random, ...options, threads: 1 }),
      features > 2000 ? 1 : 2,
    );
    row[`s, ${features}`] = rounded(cpuSeconds);
    each = cpuSeconds / features;
  }
  row["µs each"] = rounded(1e6 * each);
  const files = filesOf(table, 40);
  const formula = [...(options.fixed ?? []), ...random.map((term) => `(1|${term})`)].join("+");
  for (const peer of peers) {
    const name = peer === "refit" ? peer : "lme4";
    const seconds = timeDebianR("variance.R", ...files, formula, peer);
    Object.assign(row, { [`${name} ms`]: rounded(1e3 * seconds), [`× ${name}`]: rounded(seconds / each) });
  }
  return row;
}

const nameOf = ({ samples, levels }) => `n ${samples}, ${Object.values(levels).join(" × ")}`;

await variance(simulateStudy({ ...crossedStudies[1], features: 5000 }), { random: twoWay, threads: 1 });
const rows = {};
for (const [name, studies, study, options, peers] of jobs) {
  for (const design of studies)
    rows[`${name}, ${nameOf(design)}`] = await compare({ ...design, ...study }, options, peers);
}
console.log("CPU seconds on one thread, by the number of features. The ratios are of the time for each feature.");
console.table(rows);

const commands = {};
for (const design of [...crossedStudies, crossed(500, 8, 4)]) {
  for (const features of featureCounts.filter((count) => runsAll || count * design.samples <= 2e7)) {
    const table = simulateStudy({ ...design, features });
    const [path, metadata] = filesOf(table);
    const { seconds, megabytes } = timeCommand("variance", path, "--metadata", metadata, "--random", twoWay.join());
    commands[`${design.samples} × ${features}`] = {
      seconds: rounded(seconds),
      "peak MB": megabytes,
      "table MB": rounded(table.values.byteLength / 1e6),
    };
  }
}
console.log("The command, with reading, on all cores");
console.table(commands);
