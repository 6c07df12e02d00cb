import assert from "node:assert/strict";
import { test } from "node:test";
import { calibrate, present } from "../../dist/node/index.js";
import { holdfast } from "../cli.mjs";
import { example, normals, plantedRows } from "../tables.mjs";
import { assertNote, assertRefused, inRows } from "./reading.mjs";

const rows = plantedRows({ samples: 40, features: 30, groups: 2, shift: 1 });
const ratesOf = ({ methods }, name) => methods.find(({ method }) => method === name);

test("on tables like Golub's, ordinary tests always err and the gate seldom does", async () => {
  const result = await calibrate(example("golub"), { ...inRows, k: 2, simulations: 40 });
  assert.equal(ratesOf(result, "naive").anyDiscoveryRate, 1);
  const { anyDiscoveryRate, anyDiscoveryInterval, rejectionRate, rejectionInterval } = ratesOf(result, "gated");
  assert.ok(anyDiscoveryInterval[0] <= 0.05 && anyDiscoveryRate < anyDiscoveryInterval[1]);
  assert.ok(rejectionInterval[0] <= rejectionRate && rejectionRate < rejectionInterval[1]);
  assert.deepEqual(
    present(result).figures.map(({ id }) => id),
    ["rates", "qq"],
  );
});

test("splitting fails under correlation and holds without it", async () => {
  const correlated = await calibrate(rows, { method: "split", simulations: 60 });
  assert.equal(present(correlated).tone, "caution");
  const independent = await calibrate(rows, { method: ["split"], simulations: 60, null: "independent" });
  assert.ok(ratesOf(independent, "split").rejectionRate < 0.065);
  assert.notEqual(present(independent).tone, "caution");
});

test("labels from outside keep their level, and clustered ones are made again", async () => {
  const labels = rows.map((_, i) => i % 2);
  const external = await calibrate(rows, { labels, labelsFrom: "external", null: "independent" });
  assert.ok(Math.abs(ratesOf(external, "external").rejectionRate - 0.05) < 0.01);
  const clustered = await calibrate(rows, { labels, simulations: 20 });
  assert.ok(ratesOf(clustered, "naive").anyDiscoveryRate > 0.9);
  assertNote(clustered, /cannot be made again/);
});

test("Poisson splitting is shown to fail on counts that vary more", async () => {
  const normal = normals(3);
  const counts = Array.from({ length: 60 }, () =>
    Array.from({ length: 10 }, () => Math.round(Math.exp(4 + normal() / 2))),
  );
  const rate = async (model) =>
    (await calibrate(counts, { method: "count-split", counts: model, simulations: 40 })).methods[0].anyDiscoveryRate;
  assert.ok((await rate("poisson")) > 0.8);
  assert.ok((await rate("negative-binomial")) < 0.15);
  await assertRefused(calibrate(rows, { method: ["gated", "count-split"] }), /whole numbers/);
});

test("the command takes a list of methods, and threads change nothing", () => {
  const words = ["examples/data/penguins.csv", "--samples-in", "rows", "--method", "gated,selective", "--json"];
  const run = (threads) => holdfast("calibrate", ...words, "--simulations", 10, "--threads", threads).stdout;
  const output = run(1);
  assert.deepEqual(
    JSON.parse(output).methods.map(({ method }) => method),
    ["gated", "selective", "naive"],
  );
  assert.equal(output, run(2));
});
