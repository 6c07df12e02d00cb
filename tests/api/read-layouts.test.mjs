import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { distanceLayouts, layouts, lines } from "../layouts.mjs";
import { normals } from "../tables.mjs";
import { annotationOf, inRows, read, rowsOf } from "./reading.mjs";

const runs = { seed: 1, numRuns: Number(process.env.HOLDFAST_RUNS ?? 30) };

const awkward = [
  "<img src=x>",
  "=1+1",
  "a.b[0]",
  "__proto__",
  "5'-NT, cytosolic",
  'a "b" c',
  "P1;P2",
  "β-actin",
  "患者",
];
const id = fc.oneof(fc.stringMatching(/^[B-D][a-z]?[-_. ]?\d{1,3}$/), fc.constantFrom(...awkward));
const ids = (least, most) => fc.uniqueArray(id, { minLength: least, maxLength: most, size: "max" });
const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });

const number = fc.oneof(
  fc.integer({ min: -99999, max: 99999 }).map((digits) => digits / 1000),
  fc.nat(5000),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
  fc.constant(1e5),
);
const value = fc.oneof({ arbitrary: number, weight: 9 }, fc.constant(null));

const table = fc.tuple(ids(2, 9), ids(2, 14)).chain(([samples, features]) =>
  fc.record({
    samples: fc.constant(samples),
    features: fc.constant(features.map((name) => `${name}f`)),
    rows: exactly(exactly(value, features.length), samples.length).filter((rows) => rows[0].some((x) => x !== null)),
    groups: exactly(fc.constantFrom("liver", "bone marrow"), samples.length),
  }),
);

const packed = (contents, gzip) => (gzip ? gzipSync(contents) : contents);

for (const [name, { write, options, groups }] of Object.entries(layouts)) {
  test(`random tables survive being written as ${name}`, () =>
    fc.assert(
      fc.asyncProperty(table, fc.boolean(), async (written, gzip) => {
        const found = await read(packed(write(written), gzip), options);
        assert.deepEqual(found.samples, written.samples);
        assert.deepEqual(found.features, written.features);
        assert.deepEqual(rowsOf(found), written.rows);
        assert.deepEqual(annotationOf(found, groups)?.values, groups && written.groups);
      }),
      runs,
    ));
}

const points = ids(4, 12).chain((names) => fc.tuple(fc.constant(names), exactly(fc.nat(4000), names.length)));

for (const [name, { write, bare }] of Object.entries(distanceLayouts)) {
  test(`random distances survive being written as ${name}`, () =>
    fc.assert(
      fc.asyncProperty(points, fc.boolean(), async ([names, places], asked) => {
        const square = places.map((a, i) => places.map((b, j) => (i === j ? 0 : (1 + Math.abs(a - b)) / 8)));
        const found = await read(write(names, square), { distances: bare || asked });
        assert.equal(found.kind, "distances");
        assert.deepEqual(found.samples, names);
        assert.deepEqual(rowsOf(found), square);
      }),
      runs,
    ));
}

test("every decimal is read as the engine's own parser reads it", () =>
  fc.assert(
    fc.asyncProperty(exactly(fc.stringMatching(/^-?\d{1,17}(\.\d{0,24})?([eE][-+]?\d{1,2})?$/), 200), async (texts) => {
      const found = await read(lines([["id", "x"], ...texts.map((text, i) => [`s${i}`, text])]), inRows);
      assert.deepEqual([...found.values], texts.map(Number));
    }),
    runs,
  ));

test("full-precision numbers and exact ties are read to the last bit", async () => {
  const normal = normals(1);
  const ties = Array.from({ length: 500 }, (_, i) => [`${2n ** 53n + BigInt(i)}`, `${2n ** 52n + BigInt(i)}.5`]).flat();
  const drawn = Array.from({ length: 60000 }, (_, i) => (normal() * 10 ** ((i % 7) - 3)).toPrecision(16 + (i % 5)));
  const texts = [...ties, ...drawn];
  const found = await read(`x\n${texts.join("\n")}`, inRows);
  assert.deepEqual([...found.values], texts.map(Number));
});

test("quotes, line ends and letters that straddle two pieces of a large file stay whole", async () => {
  const samples = Array.from({ length: 30000 }, (_, i) => `é${i} "患",\nx`);
  const rows = samples.map((name, i) => [`"${name.replaceAll('"', '""')}"`, i, i / 4]);
  const text = lines([["id", "a", "b"], ...rows]).replaceAll("\n", "\r\n");
  for (const source of [text, new Blob([text]), gzipSync(text)]) {
    const found = await read(source, inRows);
    assert.deepEqual(found.samples, samples);
    assert.deepEqual([...found.values], [...rows.map((row) => row[1]), ...rows.map((row) => row[2])]);
  }
  await assert.rejects(read(`${text}last,1\r\n`, inRows), /Line 60002 /);
});
