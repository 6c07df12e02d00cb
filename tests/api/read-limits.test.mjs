import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { inspect } from "../../dist/node/index.js";
import { workbook } from "../layouts.mjs";
import { assertRefused, inRows, read } from "./reading.mjs";

/** A gzip file may be many joined together, which makes a huge one cheap to write. */
const repeated = (start, text, times) => Buffer.concat([gzipSync(start), ...Array(times).fill(gzipSync(text))]);
const header = (columns) => `id,${Array.from({ length: columns }, (_, c) => `c${c}`)}\n`;

const oversized = {
  "a GCT header": [
    "#1.2\n104000\t36000\nName\tDescription\ta\n",
    /promises 36,000 samples and 104,000 features.*up to 2,777 features/,
  ],
  "a Matrix Market header": ["%%MatrixMarket matrix coordinate integer general\n104000 36000 9\n", /too large/],
  "a table of too many cells": [
    repeated(header(50000), `r${",0".repeat(50000)}\n`, 9000),
    /50,000 columns.*2,000 rows/,
  ],
  "a file of too many rows": [repeated("id,a\n", "r,1\n".repeat(1e5), 5000), /1,000,000 rows/],
  "one endless line": [repeated("", "0".repeat(1e6), 5000), /Line 1 has more than 20,000,000 characters/],
  "endless blank lines": [repeated("id,a\nr,1\n", "\n".repeat(1e6), 5000), /more than 1,000,000 lines/],
  "gigabytes of padding": [repeated("id,a\n", `r,1${" ".repeat(1e5)}\n`, 6000), /unpacks to more than 256 MB/],
  "a workbook of padding": [workbook({ a: " ".repeat(4e7) }), /workbook unpacks to more than 32 MB/],
  "a workbook with a garbled address": [workbook({ a: '<row r="1"><c r="AAAAAAAA"><v>1</v></c></row>' }), /damaged/],
  "a workbook with one distant cell": [
    workbook({ a: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }),
    /stray cell/,
  ],
};

for (const [name, [source, message]] of Object.entries(oversized)) {
  test(`${name} is refused before memory is taken`, () => assertRefused(read(source, inRows), message));
}

test("100,000 features and 10,000 samples are within the limits", async () => {
  const wide = await read(`${header(100000)}a${",1".repeat(100000)}\nb${",2".repeat(100000)}\n`, inRows);
  assert.deepEqual([wide.features.length, wide.values.at(-1)], [100000, 2]);
  const many = await read(`${header(10000)}a${",1".repeat(10000)}\n`, { samplesIn: "columns" });
  assert.equal(many.samples.length, 10000);
});

test("inspect sums up a table that is larger than one of its blocks", async () => {
  const rows = [0, 1, 2].map((i) => Array.from({ length: 100000 }, (_, j) => (i === 2 && j % 2 ? null : j - i)));
  const { featureMeans, missing, minimum, maximum } = await inspect(rows, { threads: 1 });
  assert.deepEqual([featureMeans.length, featureMeans.slice(-2)], [100000, [99997, 99998.5]]);
  assert.deepEqual([missing, minimum, maximum], [50000, -2, 99999]);
});
