// A table whose ids, feature names, metadata and file name look like markup, formulas, field paths and object keys.
import { plantedRows } from "../tables.mjs";

export const hostileIds = [
  "<img src=x>",
  "=1+1",
  "a.b[0]",
  "__proto__",
  "constructor",
  "</script><b id=x>",
  `it's "x" & \\`,
  "@SUM(A1)",
];
export const hostileName = "it's $(a) & b.csv";

const line = (cells) =>
  cells.map((cell) => (typeof cell === "string" ? `"${cell.replaceAll('"', '""')}"` : cell.toFixed(3))).join();
const names = (count, stem) => Array.from({ length: count }, (_, i) => hostileIds[i] ?? `${stem}${i}`);
const samples = names(32, "s");
const rows = plantedRows({ samples: 32, features: 24, groups: 2, shift: 1.5 });

export const hostileTable = [["sample", ...names(24, "f")], ...rows.map((row, i) => [samples[i], ...row])]
  .map(line)
  .join("\n");

export const hostileMetadata = [
  ["id", "<img src=x>", "__proto__", "a.b[0]", "constructor"],
  ...samples.map((id, i) => [
    id,
    hostileIds[i % 4],
    hostileIds[3 + (i % 5)],
    hostileIds[i % 3],
    hostileIds[(i >> 2) % 2],
  ]),
]
  .map(line)
  .join("\n");
