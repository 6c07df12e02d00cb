// Writes one table in each layout that the reader opens, as the program named would write it.
// A table is { samples, features, rows, groups }: `rows[i][j]` is sample i's value of feature j, or null.
import { strToU8, zipSync } from "fflate";

const quote = (text) => `"${text.replaceAll('"', '""')}"`;
const quoteIfNeeded = (text) => (/[",;\t\n]/.test(text) ? quote(text) : text);

export const lines = (rows, delimiter = ",") => rows.map((cells) => `${cells.join(delimiter)}\n`).join("");

const byFeature = ({ features, rows }, lead, missing, write = String) =>
  features.map((id, j) => [...lead(id, j), ...rows.map((row) => (row[j] === null ? missing : write(row[j])))]);

const bySample = ({ samples, rows }, lead, missing) =>
  samples.map((id, i) => [...lead(id, i), ...rows[i].map((value) => value ?? missing)]);

function cellXml(value, column, row) {
  const letters = (c) => (c < 0 ? "" : letters(Math.floor(c / 26) - 1) + String.fromCharCode(65 + (c % 26)));
  const open = `<c r="${letters(column)}${row + 1}"`;
  if (value === null) return "";
  if (typeof value === "number") return `${open}><v>${value}</v></c>`;
  if (value instanceof Date) return `${open} s="1"><v>${value / 864e5 + 25569}</v></c>`;
  if (value === "#N/A") return `${open} t="e"><v>#N/A</v></c>`;
  return `${open} t="inlineStr"><is><t>${value.replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</t></is></c>`;
}

/** An .xlsx file from `{ sheetName: rows }`. A sheet given as a string is the XML of its rows. */
export function workbook(sheets) {
  const office = "http://schemas.openxmlformats.org";
  const [main, links] = [`xmlns="${office}/spreadsheetml/2006/main"`, `${office}/officeDocument/2006/relationships`];
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${links}/${type}" Target="${target}"/>`;
  const linkList = (body) => `<Relationships xmlns="${office}/package/2006/relationships">${body}</Relationships>`;
  const each = (write) => Object.keys(sheets).map(write).join("");
  const rowXml = (cells, r) => `<row r="${r + 1}">${cells.map((cell, c) => cellXml(cell, c, r)).join("")}</row>`;
  const parts = {
    "_rels/.rels": linkList(link("book", "officeDocument", "xl/workbook.xml")),
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${links}"><sheets>${each(
      (name, s) => `<sheet name="${name}" sheetId="${s + 1}" r:id="s${s}"/>`,
    )}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": linkList(
      each((_, s) => link(`s${s}`, "worksheet", `worksheets/sheet${s}.xml`)) + link("look", "styles", "styles.xml"),
    ),
    "xl/styles.xml": `<styleSheet ${main}><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>`,
  };
  for (const [s, rows] of Object.values(sheets).entries()) {
    const body = typeof rows === "string" ? rows : rows.map(rowXml).join("");
    parts[`xl/worksheets/sheet${s}.xml`] = `<worksheet ${main}><sheetData>${body}</sheetData></worksheet>`;
  }
  const files = Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]);
  return zipSync(Object.fromEntries(files), { level: 1, mtime: new Date(2020, 0, 1) });
}

const inColumns = { samplesIn: "columns" };
const inRows = { samplesIn: "rows" };
const tabbed = (rows) => lines(rows, "\t");
const plainIds = (ids) => ids.map(quoteIfNeeded);
const justId = (id) => [quoteIfNeeded(id)];
const inR = (value) => (Math.abs(value) === 1e5 ? value.toExponential().replace("+", "+0") : String(value));

/** `options` are those that the layout needs, and `groups` names the annotation that holds the table's groups. */
export const layouts = {
  "write.csv": {
    options: inColumns,
    write: (t) => lines([["", ...t.samples].map(quote), ...byFeature(t, (id) => [quote(id)], "NA", inR)]),
  },
  "write.csv2": {
    options: inColumns,
    write(t) {
      const withComma = (value) => inR(value).replace(".", ",");
      return lines([["", ...t.samples].map(quote), ...byFeature(t, (id) => [quote(id)], "NA", withComma)], ";");
    },
  },
  "write.table": {
    options: inColumns,
    write: (t) => lines([t.samples.map(quote), ...byFeature(t, (id) => [quote(id)], "NA", inR)], " "),
  },
  "write.table with tabs": {
    options: inRows,
    write: (t) => tabbed([t.features.map(quote), ...bySample(t, (id) => [quote(id)], "NA")]),
  },
  pandas: { options: inRows, write: (t) => lines([["", ...plainIds(t.features)], ...bySample(t, justId, "")]) },
  "pandas, saved twice": {
    options: inRows,
    groups: "tissue",
    write: (t) =>
      lines([
        ["", "Unnamed: 0", "tissue", ...plainIds(t.features)],
        ...bySample(t, (id, i) => [i, quoteIfNeeded(id), t.groups[i]], ""),
      ]),
  },
  "Excel's UTF-8 export": {
    write: (t) =>
      `\ufeff${lines([["Gene", ...plainIds(t.samples)], ...byFeature(t, justId, "#N/A")])}`.replaceAll("\n", "\r\n"),
  },
  "Excel workbook": {
    write: (t) =>
      workbook({
        "Read me": [["Supplementary table 2"], ["Values are log ratios."]],
        Data: [
          ["Table S2. Expression"],
          [],
          ["Gene", ...t.samples],
          ...byFeature(t, (id) => [id], "#N/A", Number),
          [],
          ["* Measured twice."],
        ],
      }),
  },
  Xena: { write: (t) => tabbed([["Ensembl_ID", ...plainIds(t.samples)], ...byFeature(t, justId, "NA")]) },
  "GEO series matrix": {
    groups: "tissue",
    write(t) {
      const traits = (row) => t.groups.map((group, i) => quote(i % 2 === row ? `tissue: ${group}` : `age: ${30 + i}`));
      return tabbed([
        ["!Series_title", '"Tumours, by type; a survey"'],
        ["!Series_summary", '"Each "type" was called "primary""'],
        ["!Series_type", '"Expression profiling by array"'],
        [],
        ["!Sample_description", ...t.samples.map((_, i) => `"The "core" of biopsy ${i}"`)],
        ["!Sample_geo_accession", ...t.samples.map(quote)],
        ["!Sample_characteristics_ch1", ...traits(0)],
        ["!Sample_characteristics_ch1", ...traits(1)],
        ["!series_matrix_table_begin"],
        ["ID_REF", ...t.samples].map(quote),
        ...byFeature(t, (id) => [quote(id)], "null"),
        ["!series_matrix_table_end"],
      ]);
    },
  },
  cBioPortal: {
    write: (t) =>
      tabbed([
        ["Hugo_Symbol", "Entrez_Gene_Id", ...plainIds(t.samples)],
        ...byFeature(t, (id, j) => [quoteIfNeeded(id), 7157 + j], "NA"),
      ]),
  },
  featureCounts: {
    write: (t) =>
      tabbed([
        ['# Program:featureCounts v2.0.1; Command:"featureCounts" "-a" "genes.gtf"'],
        ["Geneid", "Chr", "Start", "End", "Strand", "Length", ...plainIds(t.samples)],
        ...byFeature(t, (id, j) => [quoteIfNeeded(id), 1, j % 2 ? "11;40" : 11, 90, "+", 80 + j], "NA"),
      ]),
  },
  "GCT 1.2": {
    write: (t) =>
      tabbed([
        ["#1.2"],
        [t.features.length, t.samples.length],
        ["Name", "Description", ...plainIds(t.samples)],
        ...byFeature(t, (id, j) => [quoteIfNeeded(id), j], ""),
      ]),
  },
  "GCT 1.3": {
    groups: "tissue",
    write: (t) =>
      tabbed([
        ["#1.3"],
        [t.features.length, t.samples.length, 2, 2],
        ["id", "symbol", "landmark", ...plainIds(t.samples)],
        ["dose", "na", "na", ...t.samples.map((_, i) => i / 2)],
        ["tissue", "na", "na", ...t.groups],
        ...byFeature(t, (id, j) => [quoteIfNeeded(id), `G${j}`, j % 2], "NaN"),
      ]),
  },
  "merged HTSeq": {
    write: (t) =>
      tabbed([
        ["", ...plainIds(t.samples)],
        ...byFeature(t, justId, "NA"),
        ...["no_feature", "ambiguous", "too_low_aQual", "not_aligned", "alignment_not_unique"].map((name) => [
          `__${name}`,
          ...t.samples.map(() => 900),
        ]),
      ]),
  },
};

/** Each takes ids and a square of distances. Those marked `bare` need the option `distances`. */
export const distanceLayouts = {
  square: { write: (ids, d) => lines([["", ...ids].map(quote), ...d.map((row, i) => [quote(ids[i]), ...row])]) },
  "square with a short header": {
    write: (ids, d) => lines([ids.map(quote), ...d.map((row, i) => [quote(ids[i]), ...row])], " "),
  },
  "square with the columns in another order": {
    write: (ids, d) =>
      lines([["id", ...plainIds(ids).reverse()], ...d.map((row, i) => [...justId(ids[i]), ...row.toReversed()])]),
  },
  "lower triangle": {
    write: (ids, d) =>
      tabbed([["", ...plainIds(ids)], ...d.map((row, i) => [...justId(ids[i]), ...row.slice(0, i + 1)])]),
  },
  "lower triangle without its diagonal": {
    write: (ids, d) =>
      lines([
        ["", ...plainIds(ids)],
        ...d.map((row, i) => [...justId(ids[i]), ...row.map((x, j) => (j < i ? x : ""))]),
      ]),
  },
  "upper triangle in a workbook": {
    write: (ids, d) =>
      workbook({ d: [[null, ...ids], ...d.map((row, i) => [ids[i], ...row.map((x, j) => (j < i ? null : x))])] }),
  },
  "triangle as R prints it": {
    write: (ids, d) =>
      tabbed([
        ["", ...plainIds(ids.slice(0, -1))],
        ...d.map((row, i) => [...justId(ids[i]), ...row.slice(0, i)]).slice(1),
      ]),
  },
  PHYLIP: {
    bare: true,
    write: (ids, d) => tabbed([[ids.length], ...d.map((row, i) => [...justId(ids[i]), ...row.slice(0, i)])]),
  },
  "square PHYLIP": {
    bare: true,
    write: (ids, d) => tabbed([[ids.length], ...d.map((row, i) => [...justId(ids[i]), ...row])]),
  },
  "header without row ids": { bare: true, write: (ids, d) => lines([plainIds(ids), ...d]) },
};
