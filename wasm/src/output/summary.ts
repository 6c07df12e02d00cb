import { present } from "../analyses/registry.ts";
import type { Envelope } from "../analysis.ts";
import { counted, formatNumber } from "../format.ts";
import type { Cell, DataTable } from "../presentation.ts";

const width = 100;
const mostRows = 15;

/** Ids come from files, and a control character in one could drive the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, "\uFFFD");

export function wrap(text: string, indent = ""): string {
  const lines = printable(text).match(new RegExp(`\\S.{0,${width - indent.length - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.join(`\n${indent}`);
}

function cellText(cell: Cell): string {
  if (typeof cell === "number") return formatNumber(cell);
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return cell === null ? "-" : printable(cell);
}

function tableText({ title, columns, rows }: DataTable): string {
  const lines = [columns, ...rows.slice(0, mostRows)].map((row) => row.map(cellText));
  const widths = columns.map((_, c) => Math.max(...lines.map((line) => line[c]?.length ?? 0)));
  const isText = columns.map((_, c) => rows.some((row) => typeof row[c] === "string"));
  const pad = (text: string, c: number) => (isText[c] ? text.padEnd(widths[c] ?? 0) : text.padStart(widths[c] ?? 0));
  const more =
    rows.length > mostRows ? [`  and ${counted(rows.length - mostRows, "more row")}: use --out or --json`] : [];
  return [printable(title), ...lines.map((line) => `  ${line.map(pad).join("  ").trimEnd()}`), ...more].join("\n");
}

/** A result as plain text. */
export function summary(result: Envelope): string {
  const { headline, paragraphs, limits, tables, parts } = present(result);
  const answers = parts?.map(({ question, answer }) => `${question}\n  ${wrap(answer, "  ")}`);
  const blocks = [
    ...(answers ?? [wrap(headline)]),
    ...paragraphs.map((paragraph) => wrap(paragraph)),
    ...tables.filter(({ inSummary, rows }) => inSummary && rows.length > 0).map(tableText),
    result.notes.map((note) => `- ${wrap(note, "  ")}`).join("\n"),
    wrap(limits),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
