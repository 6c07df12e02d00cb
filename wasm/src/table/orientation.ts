// Where the samples are: settled by the option, the format, the metadata's ids or the corner cell, and never guessed.
import { counted } from "../format.ts";
import { some } from "./journal.ts";
import { bestMatch, type Metadata } from "./metadata.ts";
import type { Orientation, Reading } from "./table.ts";
import { lookLikeFeatures, lookLikeSamples, namesFeatures, namesSamples } from "./vocabulary.ts";

export interface Evidence {
  option: Orientation | undefined;
  /** Every format that is recognised has its samples in columns. */
  hasFormat: boolean;
  metadata: Metadata | undefined;
  corner: string;
  delimiter: string | null;
  rowIds: string[];
  columnIds: string[];
  /** `rowIds` may hold only the first. */
  rows: number;
  hasTextColumns: boolean;
}

/** With `settledBy` null, `samplesIn` is only the likelier way, for a preview to start from. */
export interface Verdict {
  samplesIn: Orientation;
  settledBy: Reading["settledBy"];
}

function byMetadata({ metadata, rowIds, columnIds }: Evidence): Orientation | undefined {
  if (!metadata) return undefined;
  const [rows, columns] = [bestMatch(metadata, rowIds).count, bestMatch(metadata, columnIds).count];
  // Where both sides are numbered, both match some ids.
  if (rows > 2 * columns) return "rows";
  return columns > 2 * rows ? "columns" : undefined;
}

function byLooks({ rowIds, columnIds }: Evidence): Orientation | undefined {
  const [rows, columns] = [rowIds.slice(0, 50), columnIds.slice(0, 50)];
  const inRows = lookLikeSamples(rows) || lookLikeFeatures(columns);
  const inColumns = lookLikeSamples(columns) || lookLikeFeatures(rows);
  if (inRows === inColumns) return undefined;
  return inRows ? "rows" : "columns";
}

function byCorner(evidence: Evidence): Orientation | undefined {
  const { corner, delimiter, hasTextColumns } = evidence;
  if (namesFeatures(corner)) return "columns";
  if (!namesSamples(corner)) return undefined;
  // "sample" can name the column below it or, as at UCSC Xena, the row beside it. So the ids must not disagree.
  const isXena = corner === "sample" && delimiter === "\t" && !hasTextColumns;
  const said = isXena ? "columns" : "rows";
  return (byLooks(evidence) ?? said) === said ? said : undefined;
}

export function orient(evidence: Evidence): Verdict {
  const { option, hasFormat, rows, columnIds, hasTextColumns } = evidence;
  if (option) return { samplesIn: option, settledBy: "option" };
  if (hasFormat) return { samplesIn: "columns", settledBy: "format" };
  const matched = byMetadata(evidence);
  if (matched) return { samplesIn: matched, settledBy: "metadata" };
  const named = byCorner(evidence);
  if (named) return { samplesIn: named, settledBy: "corner" };
  const isTall = rows > 500 && rows > columnIds.length && !hasTextColumns;
  return { samplesIn: byLooks(evidence) ?? (isTall ? "columns" : "rows"), settledBy: null };
}

export function orientationQuestion({ metadata, rows, rowIds, columnIds }: Evidence): string {
  const side = (count: number, noun: string, ids: string[]): string =>
    `${counted(count, noun)}${ids.some(Boolean) ? ` (${some(ids, 3)})` : ""}`;
  return (
    `Are the samples the ${side(rows, "row", rowIds)} or the ${side(columnIds.length, "column", columnIds)}? ` +
    `${metadata ? "Neither the file nor the metadata's ids say" : "The file does not say"}. ` +
    "Choose with --samples-in rows or --samples-in columns (samplesIn in the API)."
  );
}
