import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { present, stability, toJson } from "../../dist/node/index.js";
import { holdfast } from "../cli.mjs";
import { example, plantedRows, toCsv } from "../tables.mjs";
import { assertDefined, assertDrawn, refused } from "./stability.mjs";

const reference = (name) => readFileSync(new URL(`../reference/stability/${name}`, import.meta.url), "utf8");
const golub = (options) => stability(example("golub"), { samplesIn: "rows", k: 3, ...options });
const names = {
  "hierarchical_ward.D2": "ward",
  hierarchical_average: "average",
  hierarchical_complete: "complete",
  pam: "pam",
};

test("the overview of gp3tools is reproduced from its subsamples", async () => {
  for (const [data, run] of [
    ["golub", golub],
    ["scanpath", (options) => stability(example("scanpaths"), { k: 3, ...options })],
  ]) {
    const { specifications } = JSON.parse(reference(`${data}.json`));
    for (const line of reference(`${data}_overview.csv`).trim().split("\n").slice(1)) {
      const [name, ...cells] = line.split(",");
      const result = await run({ algorithm: names[name], subsamples: specifications[name].subsamples });
      const [, status, ...numbers] = present(result).tables[0].rows[0];
      assert.equal(status, cells.at(-1));
      assert.equal(numbers.length, 8);
      for (const [c, value] of numbers.entries()) assert.ok(Math.abs(value - cells[5 + c]) < 1e-10, `${name} ${c}`);
      const labels = specifications[name].reference_labels.map((label) => label + 1);
      assert.deepEqual(result.specifications[0].labels, labels);
    }
  }
});

test("the command gives the API's bytes on any number of threads, and its options give them again", async () => {
  const result = await golub({ algorithm: ["kmeans", "pam"], threads: 1 });
  const words = ["examples/data/golub.csv", "--samples-in=rows", "--k=3", "--algorithm=kmeans,pam", "--threads=2"];
  assert.equal(holdfast("stability", ...words, "--json").stdout.trim(), toJson(result));
  assert.equal(toJson(await golub(result.options)), toJson(result));
  const [first, second] = result.specifications.map(({ bySample }) => bySample.map(({ drawn }) => drawn));
  assert.deepEqual(first, second);
});

test("without K, the best silhouette is taken and said", async () => {
  const result = await stability(example("scanpaths"));
  assert.equal(result.options.k, 3);
  assert.match(result.notes.join(), /No K was given, so K = 3/);
  assert.match(present(result).headline, /^All 9 samples are stable/);
});

test("the thresholds decide who is stable, and a bootstrap lowers the coverage that it cannot reach", async () => {
  const status = async (options) => (await golub({ algorithm: "pam", ...options })).specifications[0].status;
  assert.equal(await status({}), "review");
  assert.equal(await status({ stableThreshold: 0.3 }), "stable");
  assert.equal(await status({ minCoverage: 0.99 }), "undetermined");
  const { options, specifications } = await golub({ perturbation: "bootstrap" });
  assert.ok(Math.abs(options.minCoverage - 0.2) < 0.02);
  assert.ok(specifications[0].sampleStability.every((value) => value !== null));
  assert.match(present(await golub({ fraction: 1 })).headline, /not tested/);
});

test("replicates of a donor look stable until whole donors are left out", async () => {
  const donors = plantedRows({ samples: 12, features: 30, shift: 0 });
  const errors = plantedRows({ samples: 240, features: 30, shift: 0, seed: 2 });
  const rows = errors.map((error, i) => error.map((value, j) => donors[i % 12][j] + 0.05 * value));
  const metadata = `sample,patient\n${rows.map((_, i) => `s${i + 1},p${i % 12}`).join("\n")}`;
  const run = (options) => stability(toCsv(rows), { metadata, k: 3, algorithm: "average", ...options });
  const [singly, whole] = [await run({}), await run({ donor: "patient" })];
  assert.deepEqual(new Set(whole.resampleSizes), new Set([200]));
  assert.ok(whole.specifications[0].meanAri < singly.specifications[0].meanAri - 0.1);
  await refused(run({ donor: "person" }), /no metadata column "person".*patient/);
});

test("a matrix that is not of distances is refused, with the cell named", async () => {
  const matrix = (change) => {
    const ids = ["ann", "bob", "cat", "dan", "eve"];
    const rows = ids.map((_, i) => ids.map((_, j) => Math.abs(i - j)));
    change(rows);
    return `,${ids}\n${rows.map((row, i) => `${ids[i]},${row}`).join("\n")}\n`;
  };
  const both = (value) => (rows) => {
    rows[1][3] = rows[3][1] = value;
  };
  const cell = /bob.*dan|dan.*bob/s;
  for (const [change, message] of [
    [(rows) => rows[1].splice(3, 1, 7), cell],
    [both(-2), cell],
    [both("NA"), cell],
    [(rows) => rows.splice(0, 5, ...rows.map((row) => row.map((d) => 1 / (1 + d)))), /ann.*similarit|similarit.*ann/is],
  ]) {
    await refused(stability(matrix(change), { distances: true, k: 2 }), message);
  }
  await refused(stability(example("scanpaths"), { perturbation: "noise" }), /distance matrix/);
  await refused(stability(example("scanpaths"), { algorithm: "mixture" }), /needs features/);
  await refused(stability(example("scanpaths"), { k: 8 }), /K from 2 to 7/);
  await refused(stability(example("scanpaths"), { subsamples: [[0, 1, 2, 99]] }), /sample/i);
});

test("a tie for representative goes to the id that sorts first, and a singleton is named", async () => {
  const result = await stability("sample,x\nzed,0\nabe,1\nm,10\nn,11\no,12\nfar,99\n", { k: 3, algorithm: "average" });
  const { byCluster, sampleStability } = result.specifications[0];
  assert.equal(result.samples[byCluster[0].representative], "abe");
  assert.equal(sampleStability[5], null);
  assert.match(present(result).headline, /^far is a cluster of one, and may be an outlier/);
});

test("the methods paragraph has everything that should be reported", async () => {
  const { methods } = present(await golub({ seed: 42 }));
  for (const item of [
    /not transformed.*Euclidean distances/,
    /PAM divided the 38 samples into 3 clusters of 17, 8 and 13/,
    /100 subsamples of 80% of the samples \(31 samples each; seed 42\)/,
    /mean 0\.\d\d, SD 0\.\d\d and minimum 0\.\d\d/,
    /coverage of at least 0\.5, mean co-clustering was 0\.\d\d within clusters and 0\.\d\d between/,
    /Sample stability had mean.*threshold of 0\.75/,
    /representatives.*g15 \([\d.]+%\)/,
    /with Ward linkage.*with average linkage/,
  ]) {
    assert.match(methods, item);
  }
});

test("every chart draws, pooled or not", async () => {
  const result = await golub({ metadata: example("golub_samples"), matrixSize: 10 });
  const { figures } = present(result, { sample: "g17", algorithm: "ward", colour: "class" });
  assert.equal(figures.length, 7);
  await assertDrawn(figures);
  const { rows } = figures.find(({ id }) => id === "coverage").numbers();
  assert.ok(rows.every(([, ...cells]) => cells.every((share) => share > 0.5 && share < 0.9)));
});

test("small tables full of ties give defined output, or a refusal", async () => {
  const row = fc.array(fc.integer({ min: 0, max: 2 }), { minLength: 2, maxLength: 2 });
  const options = fc.record({
    k: fc.constantFrom("auto", 2, 3),
    algorithm: fc.subarray(["pam", "kmeans", "single", "centroid", "spectral", "mixture"], { minLength: 1 }),
    perturbation: fc.constantFrom("subsample", "bootstrap", "noise"),
    fraction: fc.constantFrom(0.1, 0.8),
    resamples: fc.constantFrom(2, 9),
  });
  const check = async (rows, given) => {
    await assertDefined(stability(rows, given));
  };
  await fc.assert(fc.asyncProperty(fc.array(row, { minLength: 4, maxLength: 9 }), options, check), {
    seed: 1,
    numRuns: 100,
  });
});
