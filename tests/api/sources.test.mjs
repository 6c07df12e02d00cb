import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { present, sources, toJson } from "../../dist/node/index.js";
import { holdfast } from "../cli.mjs";
import { example, plantedRows } from "../tables.mjs";
import { assertDefined, assertDrawn, refused } from "./stability.mjs";

const golub = (options) => sources(example("golub"), { samplesIn: "rows", k: 3, ...options });
const sum = (numbers) => numbers.reduce((total, value) => total + value, 0);
const fixed = ({ shares }) => Object.keys(shares).filter((source) => shares[source] === null);

test("the command gives the API's bytes on any number of threads, and its options give them again", async () => {
  const result = await golub({ algorithm: "kmeans", threads: 1 });
  const words = ["examples/data/golub.csv", "--samples-in=rows", "--k=3", "--algorithm=kmeans", "--threads=2"];
  assert.equal(holdfast("sources", ...words, "--json").stdout.trim(), toJson(result));
  assert.deepEqual(await golub(result.options), result);
  assert.deepEqual(fixed(result), []);
});

test("a source that cannot vary is not applicable, and the reason is given", async () => {
  const result = await golub({ top: "all" });
  assert.deepEqual(fixed(result), ["features", "initialization"]);
  assert.match(present(result).tables[0].rows.join("\n"), /not applicable: all features.*not applicable: PAM has no/s);
  const distances = await sources(example("scanpaths"));
  assert.deepEqual(fixed(distances), ["features", "preprocessing", "initialization"]);
  assert.equal(distances.totalVariance, 0);
  assert.match(present(distances).headline, /^None of the choices/);
});

test("levels can be edited on the command line", () => {
  const flags = "--k=3 --top=100 --try-top=all,50 --try-filter=variance --try-k=2,5 --try-algorithm=complete";
  const words = `${flags} --try-distance=spearman --hold=preprocessing --resamples=3 --samples-in=rows --json`;
  const { levels, runs } = JSON.parse(holdfast("sources", "examples/data/golub.csv", ...words.split(" ")).stdout);
  assert.deepEqual(
    levels.features.map(({ top }) => top),
    [100, 0, 50, 100],
  );
  assert.deepEqual(
    levels.models.map((level) => Object.values(level).join(" ")),
    ["3 euclidean pam", "2 euclidean pam", "5 euclidean pam", "3 spearman pam", "3 euclidean complete"],
  );
  assert.equal(runs, 3 * 4 * 5);
});

test("two levels of K on clear groups give the variance in closed form", async () => {
  // Groups of three merge, so 9 of the 36 pairs are together in half of the runs.
  const result = await sources(example("scanpaths"), {
    k: 3,
    tryK: [2],
    tryAlgorithm: [],
    hold: ["sampling"],
    algorithm: "average",
  });
  assert.equal(result.totalVariance, (9 / 36) * 0.25);
  assert.deepEqual([result.shares.model, result.withinSpecifications], [1, 0]);
  assert.match(present(result).headline, /^The model is the main source.*number of clusters/);
});

test("given subsamples are the levels of sampling", async () => {
  const subsamples = [0, 1, 2].map((part) => [...Array(38).keys()].filter((i) => i % 3 !== part));
  const { levels, contrasts } = await golub({ subsamples, hold: ["model", "features"] });
  assert.equal(levels.resamples, 3);
  for (const [r, { change }] of contrasts.filter(({ source }) => source === "sampling").entries()) {
    assert.ok(change.switched.every((sample) => subsamples[r].includes(sample)));
    assert.ok(Math.abs(change.agreement - (1 - change.switched.length / subsamples[r].length)) < 1e-12);
  }
});

test("a feature in large units is named as the driver, past a constant column", async () => {
  const rows = plantedRows({ samples: 40, features: 12, groups: 2, shift: 4 }).map((row, i) => [
    7,
    ...row,
    (i >> 1) % 2 ? 900 : 0,
  ]);
  const result = await sources(rows, { k: 2 });
  assert.equal(result.mainSource, "preprocessing");
  const { headline, paragraphs } = present(result);
  assert.match(headline, /^Preprocessing is the main source.*: decide the scaling/);
  assert.match(paragraphs.join(), /unscaled\) moves 20 samples.*pulled most by feature14/);
});

test("a lone sample is named as an outlier before more samples are advised", async () => {
  const { headline, paragraphs } = present(await sources([[0], [0.1], [0.2], [0.3], [99]], { k: 2, resamples: 20 }));
  assert.match(headline, /^Sampling is the main source.*check sample5/);
  assert.match(paragraphs[0], /^sample5 is a cluster of one, and may be an outlier/);
});

test("selecting a sample marks it in every chart", async () => {
  const result = await golub({ algorithm: "kmeans", starts: 1, resamples: 3, metadata: example("golub_samples") });
  const [plain, marked] = [{}, { sample: "g17" }].map((selection) => present(result, selection).figures);
  assert.equal(marked.length, 6);
  for (const [f, { id, spec }] of marked.entries())
    assert.notEqual(JSON.stringify(spec), JSON.stringify(plain[f].spec), id);
  await assertDrawn(marked);
});

test("levels that do not suit the input are refused", async () => {
  await refused(golub({ tryTransform: ["log2"] }), /negative values/);
  await refused(golub({ tryK: [40] }), /K from 2 to 36/);
  await refused(golub({ resamples: 500, algorithm: "kmeans" }), /runs, and the limit is 30000/);
  await refused(golub({ hold: ["sampling", "features", "preprocessing", "model"] }), /No source is left/);
  await refused(sources(example("scanpaths"), { tryScale: ["zscore"] }), /has no features/);
});

test("small tables full of ties give shares that sum to one, or a refusal", async () => {
  const row = fc.array(fc.integer({ min: 0, max: 2 }), { minLength: 3, maxLength: 3 });
  const options = fc.record({
    k: fc.constantFrom("auto", 2, 3),
    algorithm: fc.constantFrom("pam", "kmeans", "single", "spectral", "mixture"),
    perturbation: fc.constantFrom("subsample", "bootstrap"),
    top: fc.constantFrom("auto", 1, 2),
    resamples: fc.constant(2),
    repeats: fc.constant(2),
  });
  const check = async (rows, given) => {
    const result = await assertDefined(sources(rows, given));
    if (result?.totalVariance) assert.ok(Math.abs(sum(Object.values(result.shares)) - 1) < 1e-12);
  };
  await fc.assert(fc.asyncProperty(fc.array(row, { minLength: 4, maxLength: 9 }), options, check), {
    seed: 1,
    numRuns: 80,
  });
});
