import assert from "node:assert/strict";
import { test } from "node:test";
import { workbook } from "../layouts.mjs";
import { example } from "../tables.mjs";
import { assertNote, assertRefused, inRows, read, rowsOf } from "./reading.mjs";

const asked = { distances: true };
const square = [
  [0, 1, 2],
  [1, 0, 3],
  [2, 3, 0],
];

test("a square with the same ids on both sides opens as distances, unless the samples are placed", async () => {
  const table = await read(example("scanpaths"));
  assert.deepEqual([table.kind, table.samples.length, rowsOf(table)[1][0]], ["distances", 9, 0.09]);
  assertNote(table, /Read as a distance matrix/);
  assert.equal((await read(example("scanpaths"), inRows)).kind, "measurements");
});

test("distances without names, or with numbers for names, are read", async () => {
  const forms = [
    "0,1,2\n1,0,3\n2,3,0\n",
    "0\n1 0\n2 3 0\n",
    "1\n2 3\n",
    ",0,1,2\n0,0,1,2\n1,1,0,3\n2,2,3,0\n",
    "0,1,2\n0,1,2\n1,0,3\n2,3,0\n",
    '"1" "2" "3"\n"1" 0 1 2\n"2" 1 0 3\n"3" 2 3 0\n',
    '"","V1","V2","V3"\n"a",0,1,2\n"b",1,0,3\n"c",2,3,0\n',
    ",X1a,X2.b,c\n1a,0,1,2\n2-b,1,0,3\nc,2,3,0\n",
    "c,b,a,id\n2,1,0,a\n3,0,1,b\n0,3,2,c\n",
    "     a    b\nb 1.00     \nc 2.00 3.00\n",
    workbook({ d: [[], [null, null, ..."abc"], ...square.map((row, i) => [null, "abc"[i], ...row])] }),
    square,
  ];
  for (const form of forms) assert.deepEqual(rowsOf(await read(form, asked)), square, String(form));
  assert.equal((await read("0,1,2,3\n1,0,1,2\n2,1,0,1\n3,2,1,0\n", asked)).samples.length, 4);
});

test("a column of text beside the distances becomes metadata", async () => {
  const table = await read("id,a,b,c,site\na,0,1,2,gut\nb,1,0,3,skin\nc,2,3,0,gut\n");
  assert.deepEqual([table.kind, rowsOf(table)], ["distances", square]);
  assert.deepEqual(table.annotations, [{ name: "site", kind: "category", values: ["gut", "skin", "gut"] }]);
});

test("rounding in the last digits is forgiven, and the result is exactly symmetric", async () => {
  const [[self, one], [other]] = rowsOf(await read(",a,b\na,1e-16,0.30000001\nb,0.3,-1e-16\n", asked));
  assert.deepEqual([self, one], [0, other]);
});

const faults = {
  asymmetric: [",a,b,c\na,0,1,2\nb,1,0,3\nc,2,4,0\n", /row "b", column "c" is 3, but row "c", column "b" is 4/],
  negative: [",a,b,c\na,0,1,-2\nb,1,0,3\nc,-2,3,0\n", /row "c", column "a" is negative \(-2\)/],
  incomplete: [",a,b,c\na,0,1,2\nb,1,0,NA\nc,2,3,0\n", /row "b", column "c" is missing/],
  "an incomplete triangle": [",a,b,c\na,0\nb,1,0\nc,,3,0\n", /row "c", column "a" is missing/],
  similarities: [",a,b\na,1,0.4\nb,0.4,1\n", /row "a", column "a" is 1.*similarities.*1 minus/],
  wordy: [",a,b,c\na,0,1,2\nb,1,0,far\nc,2,3,0\n", /Line 3 \("b"\), column "c", holds "far"/],
  oblong: [",a,b\na,0,1\nb,1,0\nc,2,3\nd,1,1\n", /square, but this has 4 rows and 2 columns/],
  "short of a row": [",a,b,c\na,0,1,2\nb,1,0,3\n", /2 rows and 3 columns/],
  "named differently on each side": [",a,b\na,0,1\nz,1,0\n", /row "z" has no column/],
  "repeating a sample": [",a,a\na,0,1\na,1,0\n", /"a" appears twice/],
  "asymmetric rows of numbers": [
    [
      [0, 1],
      [2, 0],
    ],
    /row "sample1", column "sample2" is 1/,
  ],
};

for (const [name, [source, message]] of Object.entries(faults)) {
  test(`distances that are ${name} are refused`, () => assertRefused(read(source, asked), message));
}

test("similarities are refused without the option too", () =>
  assertRefused(read(faults.similarities[0]), /similarities/));
