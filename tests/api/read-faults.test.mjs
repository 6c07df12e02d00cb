// The inputs that commonly break such tools, each given to every analysis that it concerns.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import Papa from "papaparse";
import { calibrate, consensus, markers, present, sources, stability, toJson, variance } from "../../dist/node/index.js";
import { holdfast } from "../cli.mjs";
import { lines } from "../layouts.mjs";
import { plantedRows } from "../tables.mjs";
import { assertNote, assertRefused, read } from "./reading.mjs";

const using = (analysis, defaults) => (table, options) => analysis(table, { threads: 1, ...defaults, ...options });
const clustering = {
  consensus: using(consensus, { maxK: 3, resamples: 20, simulations: 19 }),
  stability: using(stability, { k: 2, resamples: 20 }),
  sources: using(sources, { k: 2, resamples: 3, repeats: 3 }),
  markers: using(markers, { k: 2 }),
  calibrate: using(calibrate, { k: 2, simulations: 10 }),
};
const every = { ...clustering, variance: using(variance, { random: ["batch"] }) };

const planted = plantedRows({ samples: 24, features: 6, groups: 2, shift: 3 });
const edited = (edit) => planted.map((row, i) => row.map((value, j) => edit(value, i, j)));
const grid = (rows) => [
  ["sample", ...rows[0].map((_, j) => `f${j + 1}`)],
  ...rows.map((row, i) => [`s${i + 1}`, ...row]),
];

/** A table whose metadata has a batch coded 1, 2, 3, and any other columns, each a function of the sample's position. */
function tableOf(rows, columns = {}) {
  const all = { batch: (i) => 1 + (i % 3), ...columns };
  const records = rows.map((_, i) => [`s${i + 1}`, ...Object.values(all).map((cell) => cell(i))]);
  return read(lines(grid(rows)), { metadata: lines([["id", ...Object.keys(all)], ...records]) });
}

/** What an analysis found, apart from how its table was read. */
const findings = ({ notes, options, annotations, ...found }) => toJson(found);

function wordsOf(result) {
  const { headline, paragraphs } = present(result);
  return [headline, ...paragraphs, ...result.notes].join("\n");
}

for (const [name, run] of Object.entries(every)) {
  test(`${name} finds the same in a turned file, under respelled ids, beside a numeric id`, async () => {
    const expected = await run(await tableOf(planted));
    const [ids, ...features] = grid(planted)[0].map((_, c) => grid(planted).map((row) => row[c]));
    const turned = [
      ["Hugo_Symbol", "Entrez_Gene_Id", ...ids.slice(1)],
      ...features.map(([id, ...values], j) => [id, 7157 + j, ...values]),
    ];
    const records = planted.map((_, i) => [`S${i + 1}`, 1 + (i % 3)]).reverse();
    const result = await run(lines(turned), { metadata: lines([["id", "batch"], ...records, ["S99", 1]]) });
    assert.equal(findings(result), findings(expected));
    assert.deepEqual(result.annotations, expected.annotations);
    assertNote(result, /another spelling.*"S99"/s);
  });

  test(`${name} takes a text column as metadata, and keeps a repeated feature`, async () => {
    const [header, ...rows] = grid(planted);
    const result = await run(
      lines([[...header.with(2, "f1"), "batch"], ...rows.map((row, i) => [...row, "xyz"[i % 3]])]),
    );
    assertNote(result, /Taken as metadata.*"batch".*"f1 \(2\)"/s);
  });

  test(`${name} recognises raw counts, and says so`, async () => {
    const logs = plantedRows({ samples: 24, features: 120, groups: 2, shift: 1 });
    const counts = logs.map((row, i) => row.map((x, j) => Math.round((1 + (i % 4)) * Math.exp(x / 2 + (j % 8)))));
    assertNote(await run(await tableOf(counts)), /raw counts/);
  });

  test(`${name} works after a refusal and after a cancel, on the same table`, async () => {
    const table = await tableOf(planted);
    const before = toJson(await run(table));
    await assertRefused(run(lines(grid(planted)).replace("sample", "id"), { preview: true }), /--samples-in/);
    const stop = new AbortController();
    const long = { resamples: 1000, simulations: 9999, signal: stop.signal, onProgress: () => stop.abort() };
    await assert.rejects(clustering.consensus(table, long), { name: "AbortError" });
    assert.equal(toJson(await run(table)), before);
  });
}

const gappy = edited((value, i, j) => (j === 5 && i > 2 ? "NA" : i === j && j < 2 ? ["NA", "Inf"][j] : value));
const crowd = Array.from({ length: 30000 }, (_, i) => [Math.sin(i), Math.cos(3 * i)]);

for (const [name, run] of Object.entries(clustering)) {
  test(`${name} drops a mostly missing feature, fills other gaps, and counts both`, async () =>
    assertNote(await run(await tableOf(gappy)), /Dropped 1 feature.*Filled 2 missing/s));

  test(`${name} skips a constant feature, runs on one feature, and refuses identical rows`, async () => {
    const result = await run(await tableOf(edited((value, _, j) => (j === 0 ? value : 5))));
    assertNote(result, /Skipped 5 constant features/);
    await assertRefused(run(edited((_, __, j) => j)), /constant/);
  });

  test(`${name} refuses more samples than it can hold, says how many fit, and then works`, async () => {
    await assertRefused(run(crowd), /\d samples would fit/);
    assert.equal((await run(planted)).samples.length, 24);
  });
}

test("with 8 samples, a largest K of 7 is capped, and a fixed K of 7 is refused with the range", async () => {
  const few = planted.slice(0, 8);
  const result = await every.consensus(few, { maxK: 7 });
  assert.equal(result.byK.at(-1).k, 5);
  assertNote(result, /K was capped at 5/);
  for (const run of [every.stability, every.sources]) await assertRefused(run(few, { k: 7 }), /K from 2 to 6/);
  assertNote(await every.markers(few, { k: 7 }), /not tested/);
});

test("a lone sample is named as an outlier, and has no stability or markers", async () => {
  const rows = [[0], [0.1], [0.2], [99]];
  assert.deepEqual((await every.consensus(rows, { maxK: 2 })).outliers, ["sample4"]);
  const result = await every.stability(rows);
  assert.equal(result.specifications[0].sampleStability[3], null);
  assert.match(wordsOf(result), /sample4 .*outlier/);
  assert.ok((await every.markers(rows)).tests.every(({ p }) => p === null));
});

test("a sample without a label is left out and counted", async () => {
  const table = await tableOf(planted, { g: (i) => (i === 3 ? "NA" : 1 + (i % 2)) });
  assertNote(await every.markers(table, { k: undefined, labels: "g" }), /Left out 1 sample.*s4/);
  assertNote(await every.variance(table, { random: ["g"] }), /Left out 1 sample.*s4/);
});

test("an empty column is named by whatever asks for it", async () => {
  const table = await tableOf(planted, { void: () => "" });
  await assertRefused(every.variance(table, { fixed: ["void"] }), /"void" is empty/);
  await assertRefused(every.markers(table, { k: undefined, labels: "void" }), /"void" is empty/);
  for (const run of [every.stability, every.sources])
    await assertRefused(run(table, { donor: "void" }), /"void" is empty/);
});

test("variance drops a missing value from its own feature alone", async () => {
  const { features } = await every.variance(await tableOf(gappy));
  assert.deepEqual(
    features.slice(0, 3).map(({ n }) => n),
    [23, 23, 24],
  );
});

test("variance takes batch 1, 2, 3 as categories, even as a fixed term", async () => {
  const table = await tableOf(planted, { named: (i) => "abc"[i % 3], g: (i) => "AB"[i % 2] });
  const fractions = async (term) =>
    (await every.variance(table, { random: ["g"], fixed: [term] })).features[0].fractions;
  assert.deepEqual(await fractions("batch"), await fractions("named"));
});

test("variance leaves out a factor of one level, and joins one of a sample a level with the residual", async () => {
  const table = await tableOf(planted, { same: () => "x", own: (i) => `u${i}` });
  const result = await every.variance(table, { random: ["batch", "same", "own"] });
  assert.deepEqual(result.components, ["batch", "own+residual"]);
  assert.match(wordsOf(result), /same is left out/);
});

test("a constant feature and one without a residual are flagged, and units change no fraction", async () => {
  const rows = planted.map(([x], i) => [x, x * 1e-6, x + 1e9, 5, 1 + 4 * (i % 2)]);
  const table = await tableOf(rows, { g: (i) => "AB"[i % 2] });
  const [plain, small, shifted, ...flagged] = (await every.variance(table, { random: ["g"] })).features;
  for (const { fractions } of [small, shifted]) assert.ok(Math.abs(fractions[0] - plain.fractions[0]) < 1e-6);
  assert.deepEqual(
    flagged.map(({ status }) => status),
    ["constant", "no-residual"],
  );
  const { tests } = await every.markers(table, { k: undefined, labels: "g", labelsFrom: "external" });
  assert.equal(tests.find(({ feature }) => feature === "f5").p, null);
  assert.ok(tests.find(({ feature }) => feature === "f1").p < 0.01);
});

const hostile = ["<img src=x>", "=1+1", "a.b[0]", "__proto__", "constructor", "@SUM(A1)"];
const commands = {
  inspect: [],
  consensus: ["--max-k", 3, "--resamples", 10, "--simulations", 9],
  stability: ["--k", 2, "--resamples", 10, "--donor", "=1+1"],
  sources: ["--k", 2, "--resamples", 3],
  markers: ["--labels", "__proto__", "--labels-from", "external"],
  variance: ["--random", "__proto__,<img src=x>", "--fixed", "a.b[0]", "--features", "=1+1,__proto__"],
};

for (const [command, flags] of Object.entries(commands)) {
  test(`ids like markup, formulas and field paths stay text in all that ${command} exports`, (context) => {
    const folder = mkdtempSync(join(tmpdir(), "holdfast-ids-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const [table, metadata, out] = ["table.csv", "metadata.csv", "out"].map((name) => join(folder, name));
    const ids = planted.map((_, i) => hostile[i] ?? `s${i}`);
    writeFileSync(table, lines([["id", ...hostile], ...planted.map((row, i) => [ids[i], ...row])]));
    const records = ids.map((id, i) => [id, hostile[i % 3], hostile[i >> 2], Math.sin(i), hostile[1 + 2 * (i % 2)]]);
    writeFileSync(metadata, lines([["id", ...hostile.slice(0, 4)], ...records]));

    const { status, stdout, stderr } = holdfast(
      command,
      table,
      "--metadata",
      metadata,
      ...flags,
      "--threads",
      1,
      "--out",
      out,
    );
    assert.deepEqual([status, stderr], [0, ""]);
    assert.deepEqual(JSON.parse(readFileSync(join(out, `${command}.json`), "utf8")).samples, ids);
    assert.doesNotMatch(stdout, /\[object|function /);
    for (const name of readdirSync(out, { recursive: true }).filter((path) => /\.(csv|svg|html)$/.test(path))) {
      const text = readFileSync(join(out, name), "utf8");
      assert.doesNotMatch(text, /\[object|native code/, name);
      if (name.endsWith(".csv"))
        assert.equal(
          Papa.parse(text)
            .data.flat()
            .find((cell) => /^[=@]/.test(cell)),
          undefined,
          name,
        );
      else assert.doesNotMatch(text, /<img src=x/, name);
    }
  });
}
