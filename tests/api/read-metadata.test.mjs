import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { lines, workbook } from "../layouts.mjs";
import { annotationOf, assertNote, assertRefused, inRows, read } from "./reading.mjs";

const tableOf = (ids) => lines([["id", "x"], ...ids.map((id, i) => [id, i + 0.5])]);
const join = (ids, metadata, options) => read(tableOf(ids), { ...inRows, metadata, ...options });
const groupsOf = async (ids, metadata) => annotationOf(await join(ids, metadata), "g").values;

test("metadata is joined by id, and ids without a match are listed", async () => {
  const table = await join(["S2", "S1", "S3"], "id,g\nS1,a\nS2,b\nS9,c\n");
  assert.deepEqual(table.annotations, [{ name: "g", kind: "category", values: ["b", "a", null] }]);
  assert.deepEqual(table.reading.unmatched, { samples: ["S3"], metadata: ["S9"] });
  assertNote(table, /no row for 1 sample: "S3".*no sample for 1 id of the metadata: "S9"/s);
});

test("metadata joins a table that has been read, and rows of numbers", async () => {
  const table = await read(await read(tableOf(["S2", "S1"]), inRows), { metadata: "id,g\nS1,a\nS2,b\n" });
  assert.deepEqual(annotationOf(table, "g").values, ["b", "a"]);
  const rows = await read([[1], [2]], { metadata: "id,g\nsample2,a\nsample1,b\n" });
  assert.deepEqual(annotationOf(rows, "g").values, ["b", "a"]);
});

test("ids match under another spelling only one to one, and stay as typed", async () => {
  const typed = ["TCGA.A1", "X2day", "/runs/S7.sorted.bam", "007", "CD4.", "out/S8/hits.bam"];
  const table = await join(typed, "id,g\nTCGA-A1,a\n2day,b\nS7,c\n7,d\nCD4+,e\nS8,f\n");
  assert.deepEqual([table.samples, annotationOf(table, "g").values], [typed, [..."abcdef"]]);
  assertNote(table, /Matched 6 samples .*"TCGA\.A1" and "TCGA-A1"/);
  assert.deepEqual(await groupsOf(["A.1", "B"], "id,g\nA-1,a\nA 1,b\nB,c\n"), [null, "c"]);
  assert.deepEqual(await groupsOf(["A.1", "A-1"], "id,g\nA-1,a\nB,b\n"), [null, "a"]);
  assert.deepEqual(await groupsOf(["CD4+", "B"], "id,g\nCD4-,a\nB,b\n"), [null, "b"]);
});

const clinical = "#Patient\tSample\tGroup\n#Patient\tSample\tGroup\n#STRING\tSTRING\tSTRING\n#1\t1\t1\n";
const forms = {
  "cBioPortal's clinical file": `${clinical}PATIENT_ID\tSAMPLE_ID\tg\nP1\tS1\ta\nP1\tS2\tb\n`,
  "write.table's short header": '"g"\n"S1" "a"\n"S2" "b"\n',
  "write.table's short header over two columns": '"g" "h"\n"S1" "a" "x"\n"S2" "b" "y"\n',
  "R's row numbers": '"","tube","g"\n"1","S2","b"\n"2","S1","a"\n',
  "an empty corner": ",g\nS1,a\nS2,b\n",
  "QIIME's header": "#SampleID\tg\n#q2:types\tcategorical\nS1\ta\nS2\tb\n",
  "a title and a footnote": "Our cohort\n\ntube,g\nS1,a\nS2,b\nCollected in May\n",
  "ids in the last column": "g,tube\na,S1\nb,S2\n",
  "a column for each sample": "id,S2,S1\ng,b,a\n",
  "a row repeated exactly": "id,g\nS1,a\nS2,b\nS1,a\n",
  "spaces around values": "id , g\n S1 , a \nS2, b\n",
  "a column named like a name": "tube,g,kind\nS1,a,x\nS2,b,y\nsample,c,z\n",
  gzip: gzipSync("id,g\nS1,a\nS2,b\n"),
  "a workbook": workbook({ About: [["Cohort"]], Samples: [["Patients"], ["id", "g"], ["S1", "a"], ["S2", "b"]] }),
};

for (const [name, metadata] of Object.entries(forms)) {
  test(`metadata with ${name} is joined`, async () =>
    assert.deepEqual(await groupsOf(["S1", "S2"], metadata), ["a", "b"]));
}

test("metadata without a header keeps its first sample", async () => {
  const { annotations } = await join(["S1", "S2"], "S1,a\nS2,b\n");
  assert.deepEqual(annotations, [{ name: "column 2", kind: "category", values: ["a", "b"] }]);
});

test("codes are categories, quantities are numbers, and options overrule both", async () => {
  const metadata =
    "id;batch;age;level;arm;drug;empty\nA;1;30;1,5;0;None;\nB;2;30;NA;1;NA;\nC;3;41;2;0;-;\nD;4;41;3;1;x;\n";
  const { annotations } = await join([..."ABCD"], metadata);
  assert.deepEqual(annotations, [
    { name: "batch", kind: "category", values: ["1", "2", "3", "4"] },
    { name: "age", kind: "number", values: ["30", "30", "41", "41"] },
    { name: "level", kind: "number", values: ["1.5", null, "2", "3"] },
    { name: "arm", kind: "category", values: ["0", "1", "0", "1"] },
    { name: "drug", kind: "category", values: ["None", null, "-", "x"] },
    { name: "empty", kind: "category", values: [null, null, null, null] },
  ]);
  const changed = await join([..."ABCD"], metadata, { asNumber: ["batch"], asCategory: ["age"] });
  assert.deepEqual(
    changed.annotations.slice(0, 2).map(({ kind }) => kind),
    ["number", "category"],
  );
  await assertRefused(join([..."ABCD"], metadata, { asNumber: ["drug"] }), /"drug" holds "None"/);
});

test("accents are one label however they are stored, and labels that differ in case are pointed out", async () => {
  assert.deepEqual(await groupsOf(["A", "B"], "id,g\nA,Orle\u0301ans\nB,Orl\u00e9ans\n"), ["Orléans", "Orléans"]);
  assertNote(await join(["A", "B"], "id,g\nA,Tumour\nB,tumour\n"), /both "Tumour" and "tumour"/);
});

test("metadata that cannot be joined is refused with the cause", async () => {
  const faults = [
    ["id,g\nP1,a\nP2,b\n", /No id in the metadata matches.*"S1" and "S2".*"P1" and "P2"/],
    ["id,g\nS1,a\nS2,b\nS1,c\n", /"S1" twice, with different values of "g"/],
    ["id,g,h\nS1,a,1\nS2,b\n", /metadata cannot be read\. Line 3/],
    ["", /metadata cannot be read\. The file is empty/],
    ["samples.csv", /looks like a path/],
  ];
  for (const [metadata, message] of faults) await assertRefused(join(["S1", "S2"], metadata), message);
});

test("a column of full-width digits stays text, with a note", async () => {
  const table = await read("id,x\na,1\nb,2\n", { metadata: "id,age\na,３０\nb,４１\n" });
  assert.equal(annotationOf(table, "age").kind, "category");
  assertNote(table, /"age" is taken as categories.*not in plain digits/);
});
