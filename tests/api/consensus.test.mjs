import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { consensus, consensusMatrix, markers, opinions, present, readTable, toJson } from "../../dist/node/index.js";
import { example, plantedRows } from "../tables.mjs";

const golub = await readTable(example("golub"), { samplesIn: "rows" });
const quick = { maxK: 4, resamples: 20, simulations: 19 };
const noise = plantedRows({ samples: 30, features: 60, shift: 0 });

test("with R's resamples, the matrices, scores and labels are R's", async () => {
  const answers = JSON.parse(readFileSync(new URL("../reference/consensus/exact_golub.json", import.meta.url)));
  for (const [algorithm, name] of [
    ["pam", "pam"],
    ["ward", "ward.D2"],
  ]) {
    const { byK } = await consensus(golub, {
      algorithm,
      subsamples: answers.resamples,
      maxK: 5,
      simulations: 0,
      separation: false,
    });
    for (const fit of byK) {
      const expected = answers.algorithms[name][fit.k - 2];
      const shares = expected.same_counts.map((row, i) => row.map((same, j) => same / answers.seen_counts[i][j]));
      assert.deepEqual(consensusMatrix(fit), shares);
      assert.deepEqual(
        fit.labels,
        expected.assignments.map((label) => label + 1),
      );
      assert.ok(Math.abs(fit.entropy - expected.entropy) < 1e-9 && Math.abs(fit.pac - expected.pac) < 1e-12);
    }
  }
});

test("Golub has three groups, and the result states every choice", async () => {
  const result = await consensus(golub);
  assert.deepEqual([result.verdict, result.bestK], ["groups", 3]);
  assert.deepEqual([result.options.transform, result.options.scale, result.options.top], ["none", "none", "all"]);
  assert.equal(present(result).headline, "The data support 3 groups.");
});

test("the serial build and the threaded build on 2 and 3 threads give the same bytes", async () => {
  const table = plantedRows({ samples: 110, features: 30, shift: 0.5 });
  const small = { maxK: 3, resamples: 6, simulations: 3 };
  const settings = [
    { ...quick, secondOpinions: true },
    { ...small, algorithm: "kmeans", distance: "spearman", null: "cholesky" },
    { ...small, algorithm: "spectral", null: "reverse-pca", top: 20, filter: "mad" },
    { ...small, algorithm: "mixture", scale: "zscore", objective: "pac" },
    { ...small, algorithm: "average", distance: "manhattan", featureFraction: 0.5 },
  ];
  const outputs = [];
  for (const threads of [1, 2, 3]) {
    outputs.push(
      await Promise.all(settings.map(async (options) => toJson(await consensus(table, { ...options, threads })))),
    );
  }
  assert.ok(outputs.every((output) => output.every((json, i) => json === outputs[0][i])));
});

test("so they do for a large table, which is rotated in layers", async () => {
  const table = plantedRows({ samples: 203, features: 210, shift: 0.6 });
  const small = { maxK: 4, resamples: 20, simulations: 19 };
  const outputs = [];
  for (const threads of [1, 3]) {
    const found = await consensus(table, { ...small, threads });
    assert.equal(found.verdict, "groups");
    const others = await consensus(table, { ...small, distance: "pearson", separation: false, threads });
    outputs.push(toJson([found, others, await markers(table, { k: 5, threads })]));
  }
  assert.ok(outputs[0] === outputs[1]);
});

test("with no evidence of groups, no K is recommended and no stability p-value is quoted", async () => {
  const result = await consensus(noise, quick);
  const { headline, paragraphs, tables } = present(result);
  assert.equal(result.verdict, "none");
  assert.doesNotMatch([headline, ...paragraphs].join(), /K =|stable/);
  assert.ok(tables.every(({ inSummary }) => !inSummary));
});

test("a distance matrix gets the penalised K, and is told that one population was not tested", async () => {
  const result = await consensus(example("scanpaths"), { distances: true });
  assert.deepEqual([result.verdict, result.stabilityP, result.separationP, result.bestK], [null, null, null, 3]);
  assert.match(present(result).headline, /not tested/);
});

test("K is capped with a note, outliers are named, and too few samples are refused", async () => {
  const capped = await consensus(noise.slice(0, 8), { maxK: 7 });
  assert.equal(capped.options.maxK, 5);
  assert.match(capped.notes.join(), /capped at 5/);
  assert.deepEqual((await consensus([[0], [0.1], [0.2], [99]])).outliers, ["sample4"]);
  await assert.rejects(consensus(noise.slice(0, 3)), { name: "InputError", message: /Too few samples.*Add samples/ });
});

test("the headline does not count a lone sample as a group", async () => {
  const result = await consensus(golub, { algorithm: "average" });
  const { labels } = result.byK[result.bestK - 2];
  const sizes = [...new Set(labels)].map((cluster) => labels.filter((label) => label === cluster).length);
  assert.deepEqual([sizes, result.outliers], [[14, 8, 8, 1, 1, 6], []]);
  assert.equal(present(result).headline, "The data support 4 groups, beside some samples that stand apart.");
});

test("a sample that cannot be used is named by its id", async () => {
  const csv = "sample,a,b\nfirst,1,2\nblank,NA,NA\nthird,2,5\nfourth,4,1\nfifth,3,3\n";
  await assert.rejects(consensus(csv), { name: "InputError", message: /"blank"/ });
});

test("a pooled matrix changes no statistic", async () => {
  const [whole, pooled] = [await consensus(noise, quick), await consensus(noise, { ...quick, matrixSize: 10 })];
  assert.equal(pooled.byK[0].matrix.block, 3);
  assert.deepEqual({ ...pooled.byK[0], matrix: null }, { ...whole.byK[0], matrix: null });
  assert.throws(() => consensusMatrix(pooled.byK[0]), /matrixSize: 30/);
});

test("second opinions judge the consensus labels, and appear beside them", async () => {
  const result = await consensus(golub, { ...quick, secondOpinions: true });
  const direct = await opinions(golub, { labels: result.byK[result.bestK - 2].labels, maxK: 4 });
  assert.deepEqual(result.secondOpinions.sigclust, direct.sigclust);
  assert.match(present(result).paragraphs.at(-1), /SigClust tells apart .* Clest chooses K = 3/);
});

test("any small table gives a coherent result or a clear refusal", async () => {
  const cell = fc.oneof(
    fc.integer({ min: 0, max: 2 }),
    fc.double({ min: -1e9, max: 1e9, noNaN: true }),
    fc.constant(null),
  );
  const table = fc
    .integer({ min: 1, max: 4 })
    .chain((width) =>
      fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 4, maxLength: 14 }),
    );
  const algorithm = fc.constantFrom("pam", "kmeans", "ward", "centroid", "single", "spectral", "mixture");
  const check = async (rows, name) => {
    const result = await consensus(rows, { algorithm: name, resamples: 8, simulations: 3, threads: 1 }).catch(
      (error) => error,
    );
    if (result instanceof Error) return assert.equal(result.name, "InputError", result.message);
    assert.ok(result.separationP > 0 && result.separationP <= 1 && result.stabilityP > 0 && result.stabilityP <= 1);
    for (const { k, labels, pac, entropy } of result.byK) {
      assert.equal(new Set(labels).size, k);
      assert.ok(pac >= 0 && pac <= 1 && entropy >= 0);
    }
    assert.doesNotMatch(present(result).paragraphs.join(), /NaN|undefined/);
  };
  await fc.assert(fc.asyncProperty(table, algorithm, check), { seed: 1, numRuns: 150 });
});
