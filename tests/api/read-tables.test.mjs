import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { layouts, lines, workbook } from "../layouts.mjs";
import { example } from "../tables.mjs";
import { annotationOf, assertNote, assertRefused, inColumns, inRows, read, rowsOf } from "./reading.mjs";

const body = "A,1.5,2\nB,3,-4\nC,5,6\n";
const numbers = [
  [1.5, 2],
  [3, -4],
  [5, 6],
];
const many = (count, write) => Array.from({ length: count }, (_, i) => write(i));

const spellings = {
  "old Mac line ends": `id,x,y\n${body}`.replaceAll("\n", "\r"),
  "mixed line ends, and none at the end": "id,x,y\r\nA,1.5,2\nB,3,-4\r\nC,5,6",
  "blank lines and bare delimiters": "\nid,x,y\nA,1.5,2\n   \nB,3,-4\n,,\nC,5,6\n,,\n\n",
  "titles and export details": `Study 4, visit 2\nExported by,Lab\nDate:,2020-01-02\n\n,x,y\n${body}`,
  comments: `# made by hand, twice\nid,x,y\nA,1.5,2\n# a remark\nB,3,-4\nC,5,6\n`,
  "a code fence": `\`\`\`csv\nid,x,y\n${body}\`\`\`\n`,
  "Excel's hint": `sep=;\nid;x;y\n${body.replaceAll(",", ";")}`,
  "a row of units": `id,x,y\n,mm,mm\n${body}`,
  "thousands of empty cells after every line": `id,x,y\n${body}`.replaceAll("\n", `${",".repeat(16000)}\n`),
  "a row of dashes": `id,x,y\n,-,-\n${body}`,
  "a row of group names": `,Size,Size\nkey,x,y\n${body}`,
  "totals and a footnote": `id,x,y\n${body}Total,9.5,4\nValues are means of three.\n`,
  "a delimiter after every line": `id,x,y\n${body}`.replaceAll("\n", ",\n"),
  "a delimiter after every row of data": `key,x,y\n${body.replaceAll("\n", ",\n")}`,
  "spaces after commas": `id,x,y\n${body}`.replaceAll(",", ", "),
  "columns lined up with spaces": "     x   y\nA  1.5   2\nB  3.0  -4\nC  5.0   6\n",
  "ids in the last column": "x,y,id\n1.5,2,A\n3,-4,B\n5,6,C\n",
  "R's row numbers before the ids": '"","name","x","y"\n"1","A",1.5,2\n"2","B",3,-4\n"3","C",5,6\n',
  "write.table's row numbers before the ids": '"id" "x" "y"\n"1" "A" 1.5 2\n"2" "B" 3 -4\n"3" "C" 5 6\n',
  "a header written as a comment": `# id,x,y\n${body}`,
  "exponents and a typographic minus": "id,x,y\nA,15e-1,+2\nB,3.,−4\nC,.5E+01,6\n",
  "quoted decimal commas": 'id,x,y\nA,"1,5",2\nB,3,-4\nC,5,6\n',
};

for (const [name, text] of Object.entries(spellings)) {
  test(`a table with ${name} is read`, async () => {
    const table = await read(text, inRows);
    assert.deepEqual([table.samples, table.features, rowsOf(table)], [["A", "B", "C"], ["x", "y"], numbers]);
  });
}

test("ids keep their letters in UTF-8, UTF-16 and Windows-1252, however far down they are", async () => {
  const padding = many(20000, (i) => `s${i},1\n`).join("");
  for (const text of ["id,x\nJosé µ,2\n", `id,x\n${padding}José µ,2\n`]) {
    const wide = Buffer.from(`\ufeff${text}`, "utf16le");
    for (const bytes of [Buffer.from(text), Buffer.from(text, "latin1"), wide, Buffer.from(wide).swap16()]) {
      assert.equal((await read(bytes, inRows)).samples.at(-1), "José µ");
    }
  }
  assert.deepEqual((await read(Buffer.from("id,x\n\x80 \x93a\x94,2\n", "latin1"), inRows)).samples, ["€ “a”"]);
});

test("a large file gives the same table from every kind of source, with odd cells and rows throughout", async () => {
  const odd = [
    ["", NaN],
    ["NA", NaN],
    ["#N/A", NaN],
    ["-Inf", NaN],
    ['"7.5"', 7.5],
    [" 2 ", 2],
    ["+3", 3],
    ["1e-3", 1e-3],
  ];
  const cell = (i, j) => ((i + 3 * j) % 41 === 0 ? odd[(i + j) % odd.length] : [`${(i * j) / 64}`, (i * j) / 64]);
  const note = (i) => (i === 1500 ? '"two\n1,2,3\nlines"' : ['"a,1,b"', '"5"" disk"', "é"][i % 3]);
  const [n, p] = [3000, 200];
  const row = (i) => [`00${i}`, ...many(p, (j) => cell(i, j)[0]).toSpliced(50, 0, note(i))];
  const text = lines([["id", ...many(p, (j) => `f${j}`).toSpliced(50, 0, "note")], ...many(n, row)]);
  const expected = Float64Array.from(many(n * p, (at) => cell(at % n, Math.floor(at / n))[1]));
  const bytes = Buffer.from(text.replaceAll("\n", "\r\n"));
  assert.ok(bytes.length > 2 ** 22, "large enough to be borrowed");
  for (const source of [
    text,
    bytes,
    new Blob([bytes]),
    gzipSync(bytes, { level: 1 }),
    Buffer.from(`\ufeff${text}`, "utf16le"),
  ]) {
    const table = await read(source, inRows);
    assert.deepEqual(table.values, expected);
    assert.equal(table.samples.at(-1), "002999");
    assert.deepEqual(annotationOf(table, "note").values.slice(1500, 1504), [
      "two\n1,2,3\nlines",
      '5" disk',
      "é",
      "a,1,b",
    ]);
  }
});

test("a table that is changed between calls is checked again", async () => {
  const table = await read(`id,x,y\n${body}`, inRows);
  assert.deepEqual((await read(table)).features, ["x", "y"]);
  table.features[1] = "x";
  assert.deepEqual((await read(table)).features, ["x", "x (2)"]);
  table.features[1] = 5;
  await assertRefused(read(table), /"features.1" is wrong/);
});

const faults = {
  "an empty file": ["", /The file is empty/],
  "a header alone": ["id,x,y\n", /header but no rows/],
  "a short row": ["id,x,y\nA,1,2\n\nB,3\nC,5,6\n", /Line 4 \("B"\) has 2 cells, but the header has 3\. Add/],
  "a long row": ["id,x,y\nA,1,2\nB,3,4,5\nC,5,6\n", /Line 3 \("B"\) has 4 cells.*Remove/],
  "a last row that is cut short": [`id,x,y\n${body}D,7`, /Line 5 .*cut short/],
  "a header that lost a name": [`id,x\n${body}`, /Line 2 .*3 cells, but the header has 2/],
  "a word among numbers": ["id,x,y\nA,1,2\nB,3,high\nC,5,6\n", /Line 3 \("B"\), column "y", holds "high".*write NA/],
  "a word in the first row": ["id,x,y\nA,low,2\nB,3,4\nC,5,6\n", /Line 2 \("A"\), column "x", holds "low"/],
  "a column of numbers in brackets": ["id,x,y\nA,1,(2)\nB,3,(4)\nC,5,6\n", /column "y", holds "\(2\)"/],
  "a column that is mostly one word": ["id,x,y\nA,1,ND\nB,3,ND\nC,5,6\n", /Line 2 .*"y", holds "ND"/],
  "a first sample of words": ["id,x,y\nA,ND,ND\nB,3,4\nC,5,6\n", /Line 2 \("A"\), column "x", holds "ND"/],
  "quotation marks that swallow a line": ['id\tnote\tx\nA\t"5\t1\nB\t6"\t2\nC\tc\t3\n', /Line 2 has a quotation mark/],
  "hexadecimal digits": [`id,x,y\n${body}D,0x1F,1\n`, /holds "0x1F"/],
  "two decimal marks": ["id;x;y\nA;1,5;2,5\nB;3.5;4\n", /Line 3 .*"3\.5".*one decimal mark/],
  "numbers that read two ways": ['id,x,y\nA,"1,234",2\nB,3,4\n', /"1,234".*--decimal/],
  "an open quotation mark": ['id,x,y\nA,1,2\n"B,3,4\nC,5,6\n', /Line 3 has a quotation mark/],
  "a column without a name": [`id,x,\n${body}`, /Column 3 holds numbers but has no name/],
  "the same sample twice": [`id,x,y\n${body}A,7,8\n`, /"A" appears twice, in line 2 and line 5/],
  "a sample without an id": [`id,x,y\n${body},7,8\n`, /line 5 has no id/],
  "words alone": ["id,class\nA,ALL\nB,AML\n", /No measurements.*--metadata/],
  "a picture": [Uint8Array.from({ length: 400 }, (_, i) => (i * i) % 31), /not a text file/],
  "an old workbook": [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0, 0), /\.xls workbook/],
  "a gzip file cut short": [gzipSync(`id,x,y\n${body}`).subarray(0, 30), /damaged or cut short/],
  "a workbook cut short": [workbook({ a: numbers }).subarray(0, 300), /workbook is damaged/],
  "a path in place of contents": ["data/counts.csv", /looks like a path/],
};

for (const [name, [source, message]] of Object.entries(faults)) {
  test(`${name} is refused with the cause`, () => assertRefused(read(source, inRows), message));
}

test("the orientation is settled by the option, the format, the metadata or the corner, in that order", async () => {
  const cases = [
    [`gene,x,y\n${body}`, inRows, "rows", "option"],
    [`Hugo_Symbol,x,y\n${body}`, {}, "columns", "format"],
    [`gene,x,y\n${body}`, { metadata: "id,g\nB,u\nA,v\n" }, "rows", "metadata"],
    [`id,x,y\n${body}`, { metadata: "id,g\nx,u\ny,v\n" }, "columns", "metadata"],
    [`Gene ID,x,y\n${body}`, {}, "columns", "corner"],
    [`sample_id,x,y\n${body}`, {}, "rows", "corner"],
    [`sample,x,y\n${body}`, {}, "rows", "corner"],
    [`sample,x,y\n${body}`.replaceAll(",", "\t"), {}, "columns", "corner"],
  ];
  for (const [text, options, samplesIn, settledBy] of cases) {
    const table = await read(text, options);
    assert.deepEqual([table.samplesIn, table.reading.settledBy], [samplesIn, settledBy], text);
    assert.deepEqual(table.samples, samplesIn === "rows" ? ["A", "B", "C"] : ["x", "y"]);
  }
});

test("an orientation that nothing settles is asked for", async () => {
  await assertRefused(read(example("penguins")), /107 rows \("p002".* 2 columns \("bill_length_mm".*--samples-in/);
  const unsettled = [`,x,y\n${body}`, "sample\tgene1\tgene2\ns1\t1\t2\ns2\t3\t4\n", "sample,TCGA-1,TCGA-2\nTP53,1,2\n"];
  for (const text of unsettled) await assertRefused(read(text), /--samples-in/);
  const numberedTwice = ",1,2,3\n1,7,5,6\n2,5,9,6\n3,1,5,8\n";
  await assertRefused(read(numberedTwice, { metadata: "id,g\n1,a\n2,b\n3,a\n" }), /Neither the file nor/);
});

test("evidence at the end of a long file changes how all of it is read", async () => {
  const text = lines([["id", "x", "note", "y"], ...many(300, (i) => [`r${i}`, i, i === 250 ? "redone" : "", -i - 1])]);
  const table = await read(text, inRows);
  assert.deepEqual(
    [table.features, rowsOf(table)[299]],
    [
      ["x", "y"],
      [299, -300],
    ],
  );
  assert.equal(annotationOf(table, "note").values[250], "redone");
  const tall = lines([["id", "x", "y"], ...many(700, (i) => [`r${i}`, i, 2 * i])]);
  const joined = await read(tall, { metadata: "id,g\nr698,a\nr699,b\n" });
  assert.deepEqual([joined.samplesIn, rowsOf(joined)[699]], ["rows", [699, 1398]]);
});

test("a preview shows a file that cannot be analysed yet", async () => {
  const open = await read(`A title\nid,x,y\n${body}`, { preview: true });
  assert.match(open.reading.problem, /--samples-in/);
  assert.deepEqual(open.reading.corner[0], { line: 2, cells: ["id", "x", "y"] });
  assert.deepEqual(open.reading.skipped, [{ line: 1, text: "A title", reason: "above the table" }]);
  assert.deepEqual([open.reading.settledBy, rowsOf(open)], [null, numbers]);
  await assertRefused(read(open), /--samples-in/);

  const faulty = await read(`id,x,y\n${body}D,?!,1\n`, { preview: true, ...inRows });
  assert.match(faulty.reading.problem, /Line 5/);
  assert.deepEqual(faulty.samples, []);
  assert.deepEqual(
    faulty.reading.columns.map(({ role }) => role),
    ["id", "measurement", "measurement"],
  );
});

test("tables without ids or without a header lose no numbers", async () => {
  const iris = await read("length,width,species\n1.5,2,setosa\n3,-4,setosa\n5,6,virginica\n", inRows);
  assert.deepEqual([iris.samples[0], rowsOf(iris)], ["sample1", numbers]);
  assert.deepEqual(annotationOf(iris, "species").values, ["setosa", "setosa", "virginica"]);
  for (const text of [
    body,
    "1.5 2\n3 -4\n5 6\n",
    "0,1\n1.5,2\n3,-4\n5,6\n",
    `key,400,401\n${body}`.replace("key", "id"),
  ]) {
    assert.deepEqual(rowsOf(await read(text, inRows)), numbers, text);
  }
  assert.deepEqual((await read("marker,205,101\ng1,4,7\ng2,3,9\n", inColumns)).samples, ["205", "101"]);
  assert.deepEqual(rowsOf(await read("x\n0\n0.1\n99\n", inRows)), [[0], [0.1], [99]]);
  assert.deepEqual(rowsOf(await read("S1,S2\n7,1\n3,2\n9,3\n", inColumns)), [
    [7, 3, 9],
    [1, 2, 3],
  ]);
  assert.deepEqual((await read(`nm,400,401\n${body}`, { ...inRows, headerLine: 1 })).features, ["400", "401"]);
});

test("text and codes among the measurements become metadata, on either side", async () => {
  const rows = [
    ["id", "x", "batch", "class", "y"],
    ["A", 1.5, 1, "u", 2],
    ["B", 3, 2, "v", -4],
    ["C", 5, 3, "u", 6],
  ];
  const turned = rows[0].map((_, c) => rows.map((row) => row[c]));
  for (const table of [await read(lines(rows), inRows), await read(lines(turned), inColumns)]) {
    assert.deepEqual(rowsOf(table), numbers);
    assert.deepEqual(table.annotations, [
      { name: "batch", kind: "category", values: ["1", "2", "3"] },
      { name: "class", kind: "category", values: ["u", "v", "u"] },
    ]);
    assertNote(table, /Taken as metadata.*"batch" and "class"/);
  }
});

test("a measurement is not lost for having the name of an id or of a grouping", async () => {
  assert.deepEqual(rowsOf(await read("protein,fat\n1.5,2\n3,-4\n5,6\n", inRows)), numbers);
  const genes = await read(",S1,S2\npatient,P1,P2\nprotein,1,2\nrun,300,41\n", inColumns);
  assert.deepEqual(
    [genes.samples, genes.features],
    [
      ["S1", "S2"],
      ["protein", "run"],
    ],
  );
  assert.deepEqual(annotationOf(genes, "patient").values, ["P1", "P2"]);
});

test("options change the columns' roles and the decimal mark", async () => {
  const text = 'id,tube,batch,age,x\nA,t1,1,30,"1,234"\nB,t2,2,41,5\n';
  const roles = { idColumn: "tube", measurementColumns: ["batch"], annotationColumns: ["age"], skipColumns: ["id"] };
  const table = await read(text, { ...inRows, ...roles, decimal: "point" });
  assert.deepEqual(
    [table.samples, rowsOf(table)],
    [
      ["t1", "t2"],
      [
        [1, 1234],
        [2, 5],
      ],
    ],
  );
  assert.deepEqual(table.annotations, [{ name: "age", kind: "number", values: ["30", "41"] }]);
  assert.equal(rowsOf(await read(text, { ...inRows, decimal: "comma" }))[0][1], 1.234);
  await assertRefused(read(text, { skipColumns: ["z"] }), /no column "z"\. Its columns are "id"/);
});

test("every spelling of a missing value is missing, and the unusual ones are noted", async () => {
  const cells = ["", "NA", "NaN", "n/a", "null", "Inf", "-inf", "#DIV/0!", "-", "7"];
  const table = await read(lines([["id", "x", "y"], ...cells.map((cell, i) => [`s${i}`, i, cell])]), inRows);
  assert.deepEqual(
    rowsOf(table).map((row) => row[1]),
    [...Array(9).fill(null), 7],
  );
  assertNote(table, /Read 5 cells as missing: "n\/a", "Inf"/);
});

test("blank and repeated genes are kept and told apart, and a numeric id is never a sample", async () => {
  const table = await read("Hugo_Symbol,Entrez_Gene_Id,S1,S2\nTP53,7157,5,8\n,999,1,2\nTP53,7158,3,4\n");
  assert.deepEqual(
    [table.samples, table.features],
    [
      ["S1", "S2"],
      ["TP53", "999", "TP53 (2)"],
    ],
  );
  assert.deepEqual(rowsOf(table), [
    [5, 1, 3],
    [8, 2, 4],
  ]);
  await assertRefused(read("gene,S1,S2,S1\nA,1,2,3\n"), /"S1" appears twice, in column 2 and column 4/);
});

test("a workbook's sheets are named, chosen and usable as metadata", async () => {
  const book = workbook({
    Samples: [
      ["id", "arm"],
      ["y", "drug"],
      ["x", "placebo"],
    ],
    Counts: [
      ["gene", "x", "y"],
      [new Date("2020-03-01"), 1, 2],
      ["TP53", 3, "#N/A"],
    ],
    Old: [
      ["gene", "x"],
      ["TP53", 9],
    ],
  });
  const table = await read(book, { metadataSheet: "Samples" });
  assert.deepEqual([table.reading.sheet, table.reading.sheets], ["Counts", ["Samples", "Counts", "Old"]]);
  assert.deepEqual(
    [table.features, rowsOf(table)],
    [
      ["2020-03-01", "TP53"],
      [
        [1, 3],
        [2, null],
      ],
    ],
  );
  assert.deepEqual(annotationOf(table, "arm").values, ["placebo", "drug"]);
  assertNote(table, /Read the sheet "Counts", and not "Old".*ids are dates/s);
  assert.deepEqual(rowsOf(await read(book, { sheet: "Old" })), [[9]]);
  await assertRefused(read(book, { sheet: "New" }), /no sheet "New"\. Its sheets are "Samples"/);
});

test("a first feature without values is not taken for the header", async () => {
  const table = await read(",S1,S2\n\ng1,NA,NA\ng2,1,2\n", inColumns);
  assert.deepEqual(
    [table.samples, table.features],
    [
      ["S1", "S2"],
      ["g1", "g2"],
    ],
  );
});

test("a GCT or GEO file that is cut short or has no table says so", async () => {
  const table = {
    samples: ["a", "b"],
    features: ["f", "g", "h"],
    rows: [
      [1, 2, 3],
      [4, 5, 6],
    ],
    groups: ["u", "v"],
  };
  const lessLastLine = (name) => layouts[name].write(table).replace(/.*\n$/, "");
  await assertRefused(read(lessLastLine("GCT 1.2")), /promises 3 rows and 2 samples, but the file has 2 rows/);
  await assertRefused(read(lessLastLine("GEO series matrix")), /cut short/);
  await assertRefused(read(layouts["GEO series matrix"].write({ ...table, features: [] })), /supplementary/);
});

test("rows of numbers and tables made by hand are checked", async () => {
  assert.deepEqual(rowsOf(await read([[1, null], Float64Array.of(3, 4)])), [
    [1, null],
    [3, 4],
  ]);
  assert.deepEqual(rowsOf(await read([[1, 2, 3]], inColumns)), [[1], [2], [3]]);
  const made = { samples: ["a", "b"], features: ["f"], values: Float64Array.of(1, 2) };
  assert.deepEqual(rowsOf(await read(made)), [[1], [2]]);
  const wrong = [
    [[], /array of arrays/],
    [[1, 2], /array of arrays/],
    [[[1, 2], [3]], /Row 2 has 1 value, but row 1 has 2/],
    [[[1, "2"]], /Row 1, column 2 holds "2" \(string\)/],
    [undefined, /Give a file's contents/],
    [{ ...made, values: [1, 2] }, /"values" is wrong: expected a Float64Array/],
    [{ ...made, features: ["f", "g"] }, /2 values for 2 samples and 2 features/],
    [{ ...made, samples: ["a", "a"] }, /"a" appears twice/],
    [{ ...made, annotations: [{ name: "g", kind: "category", values: ["x"] }] }, /"g" needs one value for each/],
  ];
  for (const [input, message] of wrong) await assertRefused(read(input), message);
  await assertRefused(read(made, inColumns), /read the file again/);
  await assertRefused(read(made, { sheet: "a" }), /"sheet" applies only to a file/);
});
