import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { parse, View } from "vega";
import { compile } from "vega-lite";
import { present, variance, varianceFeature } from "../../dist/node/index.js";
import { simulateStudy } from "../bench/variance-studies.mjs";
import { holdfast } from "../cli.mjs";
import { example, normals, toCsv } from "../tables.mjs";

const path = (name) => `tests/reference/variance/${name}.csv`;
const stored = (name) => readFileSync(path(name), "utf8");
const onStored = (name, options) => variance(stored(name), { metadata: stored(`${name}_samples`), ...options });
const onExample = (name, options) => variance(example(name), { metadata: example(`${name}_samples`), ...options });
const both = { cohort: "cohort", platform: "platform" };
const prose = (result, selection) => {
  const { headline, paragraphs } = present(result, selection);
  return [headline, ...paragraphs, ...result.notes].join(" ");
};

function records(name) {
  const [header, ...rows] = stored(name)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((key, c) => [key, row[c]])));
}

/** Samples s1, s2, ... with some columns of metadata, and one array for each feature. */
function run(features, columns, options) {
  const rows = features[0].map((_, i) => features.map((feature) => feature[i]));
  const lines = rows.map((_, i) => [`s${i + 1}`, ...Object.values(columns).map((values) => values[i])]);
  const metadata = [["sample", ...Object.keys(columns)], ...lines].join("\n");
  return variance(toCsv(rows).replaceAll("NaN", "NA"), { samplesIn: "rows", metadata, ...options });
}

const twelve = (value) => Array.from({ length: 12 }, (_, i) => value(i));
const noise = twelve(normals(1));
const site = twelve((i) => "ABC"[i % 3]);

test("with no terms, the bladder example gets batch, cancer and their interaction, and matches lmer", async () => {
  const result = await onExample("bladder");
  assert.deepEqual(result.components, ["batch", "cancer", "batch:cancer", "residual"]);
  assert.match(prose(result), /No terms were given.*Not in the model: outcome/);
  assert.match(prose(result), /Poorly estimated: cancer \(3 levels\)/);
  for (const [j, expected] of records("bladder_reml").entries()) {
    const { feature, criterion, fractions } = result.features[j];
    assert.equal(feature, expected.id);
    assert.ok(Math.abs(criterion - expected.reml_criterion) < 1e-6);
    assert.ok(Math.abs(fractions[2] - expected.frac_batch_cancer) < 1e-5);
  }
});

test("the confounded example has one combined component, and says why", async () => {
  const result = await onExample("confounded", { random: ["cohort", "platform"] });
  assert.deepEqual(result.components, ["cohort+platform", "residual"]);
  assert.equal(present(result).tone, "caution");
  assert.match(prose(result), /cannot tell cohort and platform apart.*divide the samples into the same groups/);
});

test("terms can be picked, listed, crossed or nested, and resolved options give the same result", async () => {
  const picked = await onStored("unbalanced", both);
  for (const options of [
    { random: ["cohort*platform"] },
    { random: ["cohort", "platform", "cohort:platform", "platform:cohort"] },
    picked.options,
  ]) {
    assert.deepEqual((await onStored("unbalanced", options)).features, picked.features);
  }
  const nested = await onStored("balanced", { random: ["cohort/platform/replicate"] });
  assert.deepEqual(nested.components, ["cohort", "cohort:platform", "cohort:platform:replicate+residual"]);
  const colons = await run(
    [noise],
    { "site:ch1": site, sex: twelve((i) => "FM"[i % 2]) },
    { random: ["site:ch1:sex"] },
  );
  assert.equal(colons.design.terms[0].levels, 6);
});

test("the command prints the design and a feature's detail, and the same JSON on any number of threads", () => {
  const words = [
    "variance",
    path("balanced"),
    "--metadata",
    path("balanced_samples"),
    "--random",
    "cohort,platform,cohort:platform",
  ];
  const { stdout } = holdfast(...words, "--method", "anova", "--features", "f03");
  assert.match(stdout, /The design is balanced/);
  assert.match(stdout, /cohort:platform +6 .* -0\.333 +negative/);
  assert.match(stdout, /C2 − C1/);
  const [one, two] = [1, 2].map((threads) => holdfast(...words, "--intervals", "--json", "--threads", threads).stdout);
  assert.equal(one, two);
  const [expected] = records("profile_intervals");
  assert.ok(Math.abs(Math.sqrt(JSON.parse(one).features[0].intervals[0].upper) - expected.direct_reml_upper) < 1e-4);

  const refused = holdfast(
    "variance",
    path("unbalanced"),
    "--metadata",
    path("unbalanced_samples"),
    "--method",
    "anova",
  );
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /unbalanced.*reml/s);
});

test("a batch coded 1, 2, 3 is categorical, as a random term and as a fixed one", async () => {
  const coded = { batch: twelve((i) => (i % 3) + 1) };
  for (const role of ["random", "fixed"]) {
    const result = await run([noise], coded, { [role]: ["batch"] });
    assert.equal(result.design.terms[0].levels, 3);
    assert.deepEqual(result.features, (await run([noise], { batch: site }, { [role]: ["batch"] })).features);
  }
});

test("a factor with one level is left out, and one with a sample a level joins the residual", async () => {
  const columns = { site, lab: twelve(() => "X"), tube: twelve((i) => `t${i}`) };
  const result = await run([noise], columns, { random: ["site", "lab", "tube"] });
  assert.deepEqual(result.components, ["site", "tube+residual"]);
  assert.match(prose(result), /one sample in each level of tube.*lab is left out/);
  assert.equal(result.design.pairs.length, 1);
});

test("samples without metadata are left out and named", async () => {
  const result = await run([noise], { site: site.with(3, "NA") }, { random: ["site"] });
  assert.equal(result.features[0].n, 11);
  assert.match(prose(result), /1 sample with missing metadata: s4/);
});

test("missing values are counted, and a sample that has none is no replicate", async () => {
  const gaps = (...rows) => noise.map((value, i) => (rows.includes(i) ? Number.NaN : value));
  const result = await run([gaps(0), gaps(0, 4, 5)], { site }, { random: ["site"] });
  assert.deepEqual(result.design.leftOut, ["s1"]);
  assert.equal(result.design.balanced, false);
  assert.match(prose(result), /1 sample with no values: s1.*2 missing values in 1 feature/);
});

test("bad terms are refused by name", async () => {
  const columns = { site, age: twelve(() => "") };
  const cases = [
    [{ random: ["site"], fixed: ["age"] }, /"age" is empty/],
    [{ random: ["site:sex"] }, /no column for "site:sex".*site and age/],
    [{ random: ["site"], fixed: ["site"] }, /both random and fixed/],
    [{ features: ["f9"] }, /no feature "f9"/],
    [{ method: "anova", intervals: true }, /reml or ml/],
  ];
  for (const [options, message] of cases)
    await assert.rejects(run([noise], columns, options), { name: "InputError", message });
  await assert.rejects(variance([[1], [2], [3]]), /needs metadata/);
  await assert.rejects(run([noise.map((y, i) => (i < 2 ? y : Number.NaN))], { site }, {}), /Fewer than three samples/);
  await assert.rejects(variance(example("scanpaths"), { distances: true }), /distance matrix/);
});

test("constant and exactly fitted features are flagged, gaps are dropped, and units do not matter", async () => {
  const group = { group: ["A", "A", "B", "B"] };
  const base = [1, 2, 5, 7];
  const features = [[3, 3, 3, 3], [1, 1, 5, 5], [1, 2, 5, Number.NaN], base, base.map((y) => y + 1e9)];
  const result = await run(features, group, { random: ["group"] });
  assert.deepEqual(
    result.features.map(({ status, n }) => [status, n]),
    [
      ["constant", 4],
      ["no-residual", 4],
      ["ok", 3],
      ["ok", 4],
      ["ok", 4],
    ],
  );
  assert.deepEqual(result.features[1].fractions, [null, null]);
  assert.deepEqual(result.features[4].fractions, result.features[3].fractions);
  assert.match(prose(result), /1 feature \(f1\), all values are equal/);
});

test("raw counts are normalised and logged, and the scale is stated", async () => {
  const normal = normals(2);
  const counts = Array.from({ length: 60 }, (_, j) => twelve(() => Math.round(Math.exp(j / 8 + 0.3 * normal()))));
  const result = await run(counts, { site }, {});
  assert.equal(result.options.transform, "log-counts");
  assert.match(prose(result), /Variances are of the log2 normalised counts.*look like raw counts/);
});

test("selecting a feature leads to its detail, which agrees with the table", async () => {
  const result = await onStored("unbalanced", { ...both, intervals: true });
  assert.equal(present(result).followUp, undefined);
  const { command, options } = present(result, { feature: "f07" }).followUp;
  const detail = await varianceFeature(stored("unbalanced"), { metadata: stored("unbalanced_samples"), ...options });
  assert.equal(detail.command, command);
  assert.deepEqual(detail.intervals, result.features[6].intervals);
  assert.equal(detail.contrasts.length, 9);
  assert.deepEqual(
    present(detail).figures.map(({ id }) => id),
    ["cells", "intervals"],
  );
});

test("every chart draws, with hostile names as text and with nothing fitted", async () => {
  const columns = {
    "<img src=x>": twelve((i) => ["a.b[0]", "__proto__", "=1+1"][i % 3]),
    "a.b[0]": twelve((i) => "FM"[i % 2]),
  };
  const results = [
    await run([noise, twelve((i) => i * i)], columns, { features: ["f1"] }),
    await run([twelve(() => 1)], columns, { features: ["f1"] }),
    await run([noise], { age: twelve((i) => 30.5 + i) }, { fixed: ["age"], features: ["f1"] }),
    await onStored("balanced", { method: "anova", features: ["f03"] }),
  ];
  for (const result of results) {
    assert.doesNotMatch(prose(result), /undefined|NaN|null/);
    for (const { spec } of present(result, { feature: "f1" }).figures) {
      const svg = await new View(parse(compile(spec).spec), { renderer: "none" }).toSVG();
      assert.doesNotMatch(svg, /<img|NaN/);
    }
  }
});

test("in any design, known shares are not negative and add up to one", async () => {
  const sizes = { cohort: fc.integer({ min: 1, max: 6 }), platform: fc.integer({ min: 1, max: 4 }) };
  const study = fc.record({
    samples: fc.integer({ min: 3, max: 40 }),
    levels: fc.record(sizes),
    gaps: fc.nat(6),
    seed: fc.nat(1e6),
  });
  const random = ["cohort", "platform", "cohort:platform"];
  const property = fc.asyncProperty(study, fc.constantFrom("reml", "ml"), async (design, method) => {
    const table = simulateStudy({ ...design, random, features: 8 });
    // The last feature is complete, so that no sample lacks every value.
    table.values.fill(1, -design.samples);
    const result = await variance(table, {
      random,
      method,
      intervals: true,
      features: ["f1"],
    });
    assert.doesNotMatch(prose(result), /undefined|NaN|null/);
    for (const { status, fractions, variances, intervals } of result.features) {
      assert.notEqual(status, "not-converged");
      if (status !== "ok" && status !== "boundary") continue;
      assert.ok(fractions.every((share) => share >= 0));
      assert.ok(Math.abs(fractions.reduce((sum, share) => sum + share) - 1) < 1e-12);
      assert.ok(intervals.every(({ lower, upper }, c) => lower <= variances[c] && variances[c] <= (upper ?? 1 / 0)));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
