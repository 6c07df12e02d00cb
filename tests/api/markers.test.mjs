import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { InputError, markers, present, toJson } from "../../dist/node/index.js";
import { holdfast } from "../cli.mjs";
import { example, plantedRows, toCsv } from "../tables.mjs";
import { assertNote, assertRefused, inRows } from "./reading.mjs";

const golub = example("golub");
const withClasses = { ...inRows, metadata: example("golub_samples") };
const twoGroups = (seed = 1, samples = 40) => plantedRows({ samples, features: 12, groups: 2, shift: 3, seed });
const alternating = Array.from({ length: 40 }, (_, i) => 1 + (i % 2));
const counts = twoGroups().map((row) => row.map((value) => Math.round(100 + 6 * value)));
const pValues = ({ tests }) => tests.map(({ p }) => p);
const assertClose = (found, expected) => assert.ok(Math.abs(found / expected - 1) < 1e-6, `${found} != ${expected}`);

test("noise has many ordinary markers and no valid one", async () => {
  const result = await markers(example("noise"), inRows);
  assert.ok(result.separationP > 0.05 && result.naiveMarkers > 50);
  assert.ok(result.tests.every(({ p, q, naiveP }) => p === null && q === null && naiveP > 0));
  assertNote(result, /Neither --k nor --labels/);
  const { headline, tables, followUp } = present(result);
  assert.match(headline, /no valid markers/);
  assert.equal(followUp, undefined);
  assert.deepEqual(
    tables[0].rows.map(([feature]) => feature),
    result.tests.map(({ feature }) => feature),
  );
});

test("Golub has markers, which the valid p-value ranks", async () => {
  const result = await markers(golub, { ...inRows, k: 3, algorithm: "ward" });
  assert.ok(result.markers.length >= 240);
  assert.deepEqual([...new Set(result.labels)], [1, 2, 3]);
  assert.ok(result.tests.every(({ p, naiveP }) => p >= naiveP * (1 - 1e-9)));
  const { tables, followUp } = present(result, { pair: "1 vs 3" });
  const column = tables[0].rows.map((row) => row[tables[0].columns.indexOf("p")]);
  assert.equal(column.length, 500);
  assert.ok(column.every((p, at) => at === 0 || p >= column[at - 1]));
  assert.equal(followUp.options.test.b, 3);
});

test("the command prints the same bytes on any number of threads", () => {
  const run = (threads) =>
    holdfast("markers", "examples/data/golub.csv", "--samples-in", "rows", "--k", 3, "--json", "--threads", threads);
  const { status, stdout } = run(1);
  assert.equal(status, 0);
  assert.equal(stdout, run(3).stdout);
  assert.deepEqual(Object.keys(JSON.parse(stdout).tests[0]), ["feature", "a", "b", "difference", "naiveP", "p", "q"]);
});

test("selective tests match CADET's references, with a sigma or a covariance file", async () => {
  const read = (name) => readFileSync(new URL(`../reference/selective/${name}`, import.meta.url), "utf8");
  const { covariance, hierarchical } = JSON.parse(read("per_feature.json"));
  // The file lists the features backwards.
  const names = [5, 4, 3, 2, 1];
  const lines = names.map((i) => [`f${i}`, ...names.map((j) => covariance.synth60[i - 1][j - 1])].join());
  const file = [["", ...names.map((j) => `f${j}`)].join(), ...lines].join("\n");
  const cases = hierarchical.filter(({ data, linkage }) => data === "synth60" && linkage === "median");
  assert.ok(cases.length >= 4);
  for (const { mode, sigma, k1, k2, feature, stat, p_exact, truncation } of cases) {
    const noise = mode === "covariance" ? { covariance: file } : { sigma };
    const options = { ...inRows, ...noise, k: 3, method: "selective", algorithm: "median" };
    const { tests } = await markers(read("synth60.csv"), options);
    const found = tests.find((row) => row.a === k1 + 1 && row.b === k2 + 1 && row.feature === `f${feature + 1}`);
    assertClose(found.difference, stat);
    assertClose(found.p, p_exact);
    assert.equal(found.truncation.length, truncation.length);
    assert.ok(found.interval[0] < found.interval[1]);
  }
});

test("labels from outside get Welch's test, and others the gate", async () => {
  const external = await markers(golub, { ...withClasses, labels: "class", labelsFrom: "external" });
  assert.deepEqual(
    external.groups.map(({ name, size }) => [name, size]),
    [
      ["ALL", 27],
      ["AML", 11],
    ],
  );
  assert.equal(external.separationP, null);
  // R's t.test on the first gene.
  assertClose(external.tests[0].p, 0.736901060753);
  assert.ok(!present(external).tables[0].columns.some((name) => /invalid/.test(name)));
  const clustered = await markers(golub, { ...withClasses, labels: "class" });
  assert.ok(clustered.separationP > 0);
  assertNote(clustered, /--labels-from external/);
});

test("labels can be an array, and an unlabelled sample is left out and counted", async () => {
  const result = await markers(twoGroups(), { labels: alternating.with(3, null) });
  assert.deepEqual(result.labels, alternating.with(3, null));
  assertNote(result, /Left out 1 sample .*sample4/);
  assert.ok(result.markers.length >= 8);
});

test("copies of a donor's samples add no evidence", async () => {
  const rows = twoGroups();
  const once = await markers(rows, { labels: alternating, labelsFrom: "external" });
  const donor = [...rows.keys(), ...rows.keys()].map((i) => (i === 0 ? "__proto__" : `d${i}`));
  const twice = await markers([...rows, ...rows], {
    labels: [...alternating, ...alternating],
    labelsFrom: "external",
    donor,
  });
  for (const [at, p] of pValues(once).entries()) assertClose(twice.tests[at].p, p);
});

test("a test table is matched by feature name, and may not repeat samples", async () => {
  const rows = twoGroups(1, 80);
  const [first, second] = [toCsv(rows.slice(0, 40)), toCsv(rows.slice(40))];
  const turned = second.replace(/^([^,]*),(.*)$/gm, (_, id, rest) => [id, ...rest.split(",").reverse()].join());
  const result = await markers(first, { method: "split", testTable: second });
  assert.equal(result.heldOut.length, 40);
  assert.ok(result.markers.length >= 8);
  assert.equal(toJson(await markers(first, { method: "split", testTable: turned })), toJson(result));
  await assertRefused(markers(first, { method: "split", testTable: first }), /repeats s1, s2/);
});

test("every method states its null, its labels and what it tested", async () => {
  const nulls = new Set();
  for (const method of ["gated", "selective", "permutation", "split", "count-split"]) {
    const result = await markers(counts, { method, k: 2, counts: "poisson" });
    assert.ok(result.markers.length >= 5, method);
    const text = present(result).paragraphs.join(" ");
    assert.match(text, /Null hypothesis: .* The clusters came from .* 12 features were tested/);
    nulls.add(result.statement.nullHypothesis);
  }
  assert.equal(nulls.size, 4);
});

test("what does not fit is refused, naming what does", async () => {
  const rows = twoGroups();
  await assertRefused(markers(rows, { method: "selective", algorithm: "pam" }), /kmeans, ward.*gated, permutation/);
  await assertRefused(markers(rows, { method: "count-split" }), /whole numbers.*gated/);
  await assertRefused(markers(example("scanpaths"), { distances: true }), /no features/);
  await assertRefused(markers(rows, { labels: [1, 2] }), /2 values for 40 samples/);
  await assertRefused(markers(golub, { ...withClasses, labels: "type" }), /no metadata column "type".*class/);
  await assertRefused(markers(rows, { labelsFrom: "external" }), /Give --labels/);
  await assertRefused(markers(rows, { method: "selective", covariance: [[1]] }), /lacks feature2/);
  await assertRefused(markers(rows, { method: "selective", covariance: [[1]], sigma: 1 }), /not both/);
  assertNote(await markers(rows, { sigma: 1 }), /another --method uses --sigma/);
  assert.equal(holdfast("markers", "examples/data/scanpaths.csv", "--distances").status, 2);
});

test("any small table gives a result that can be presented, or a refusal", async () => {
  const cell = fc.nat(30);
  const table = fc
    .integer({ min: 1, max: 4 })
    .chain((size) => fc.array(fc.array(cell, { minLength: size, maxLength: size }), { minLength: 20, maxLength: 40 }));
  const options = fc.record({
    method: fc.constantFrom("gated", "selective", "permutation", "split", "count-split"),
    algorithm: fc.constantFrom("auto", "single", "complete", "kmeans"),
    k: fc.integer({ min: 2, max: 4 }),
    permutations: fc.constant(19),
  });
  const property = fc.asyncProperty(table, options, async (rows, given) => {
    const result = await markers(rows, given).catch((failure) => assert.ok(failure instanceof InputError, failure));
    if (!result) return;
    assert.ok(result.tests.every(({ p, q }) => (p === null ? q === null : p >= 0 && q >= p * (1 - 1e-12) && q <= 1)));
    const { headline, paragraphs, methods } = present(result);
    assert.doesNotMatch([headline, ...paragraphs, methods, ...result.notes].join(), /undefined|NaN|null\b/);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
