import assert from "node:assert/strict";
import { test } from "node:test";
import { audit, consensus, present, readTable, stability, toJson } from "../../dist/node/index.js";
import { holdfast } from "../cli.mjs";
import { example, plantedRows, toCsv } from "../tables.mjs";

const quick = { maxK: 4, resamples: 30, simulations: 39 };
const answers = (result) => present(result).parts.map(({ answer }) => answer);
const metadataOf = (header, row) => [header, ...Array.from({ length: 40 }, (_, i) => `s${i + 1},${row(i)}`)].join("\n");
const twoGroups = toCsv(plantedRows({ samples: 40, features: 80, groups: 2, shift: 0.8 }));

test("each part is what its own command gives, at the K that consensus chose", async () => {
  const table = await readTable(example("golub"), { metadata: example("golub_samples") });
  const result = await audit(table);
  assert.equal(toJson(result.consensus), toJson(await consensus(table)));
  assert.equal(toJson(result.stability), toJson(await stability(table, { k: 3, algorithm: "pam" })));
  assert.deepEqual(result.markers.clusters, result.consensus.byK[1].labels);
  assert.equal(result.sources.options.k, 3);
  assert.ok(answers(result).every((answer) => answer.length > 20));
  assert.match(answers(result)[4], /follow class .* no column is named like a batch/);
});

test("clusters that follow a batch are called out, and those that do not are cleared", async () => {
  const confounded = await audit(twoGroups, { ...quick, metadata: metadataOf("id,batch", (i) => `b${i % 2}`) });
  assert.match(
    answers(confounded)[4],
    /^It could: the clusters follow batch \(Cramér's V 1, p < 0\.001\), which goes with \d+%/,
  );
  const balanced = metadataOf("id,batch,diagnosis", (i) => `b${Math.floor(i / 10)},d${i % 2}`);
  assert.match(
    answers(await audit(twoGroups, { ...quick, metadata: balanced }))[4],
    /^No link was found with batch.*follow diagnosis/,
  );
});

test("noise gets no groups, no markers and no reassurance", async () => {
  const result = await audit(plantedRows({ samples: 40, features: 80, shift: 0 }), quick);
  assert.deepEqual([result.consensus.verdict, result.options.k, result.markers.markers], ["none", 2, []]);
  assert.ok(present(result).parts.every(({ tone }) => tone !== "positive"));
  assert.match(answers(result)[4], /cannot be checked without metadata/);
});

test("what the inputs do not allow is skipped with its reason, but a wrong request is an error", async () => {
  const result = await audit(example("scanpaths"), { distances: true });
  assert.deepEqual(Object.keys(result.skipped), ["markers", "variance"]);
  assert.match(answers(result)[3], /^Skipped\..*distance matrix/);
  await assert.rejects(audit(twoGroups, { ...quick, random: ["site"] }), { name: "InputError", message: /site/ });
  await assert.rejects(audit(twoGroups, { ...quick, k: 9 }), { name: "InputError", message: /beyond the largest K/ });
});

test("another marker method clusters for itself at the audit's K", async () => {
  const { markers } = await audit(twoGroups, { ...quick, method: "selective" });
  assert.deepEqual([markers.options.method, markers.groups.length], ["selective", 2]);
});

test("the command prints the five questions", () => {
  const { stdout } = holdfast("audit", "examples/data/bladder.csv", "--metadata", "examples/data/bladder_samples.csv");
  assert.equal(stdout.match(/^\w.*\?$/gm).length, 5);
});
