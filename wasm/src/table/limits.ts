import { InputError } from "../errors.ts";
import { counted, formatCount } from "../format.ts";

export const limits = {
  samples: 100_000,
  features: 1_000_000,
  cells: 100_000_000,
  lineLength: 20_000_000,
  textBytes: 2_000_000_000,
  // A workbook, like metadata, is held whole while it is read.
  workbookBytes: 400_000_000,
  heldCells: 20_000_000,
  /** Tables of real data pack less tightly than this. */
  packingRatio: 100,
};

export const megabytes = (bytes: number): string => `${formatCount(Math.round(bytes / 1e6))} MB`;

/** The size to which a packed file may grow. Any file may reach `always`, and none may pass `most`. */
export const unpackedLimit = (packedBytes: number, always: number, most: number): number =>
  Math.min(most, Math.max(always, limits.packingRatio * packedBytes));

export const workbookTooLarge = (most: number): InputError =>
  new InputError(
    `The workbook unpacks to more than ${megabytes(most)}, the limit for one of its size. Save the sheet as CSV.`,
  );

/** @throws InputError saying what would fit. `subject` opens the sentence, as in "The table has". */
export function checkSize(samples: number, features: number, subject = "The table has"): void {
  if (samples <= limits.samples && features <= limits.features && samples * features <= limits.cells) return;
  const kept = Math.min(samples, limits.samples);
  const fitting = Math.min(limits.features, Math.floor(limits.cells / kept));
  throw new InputError(
    `${subject} ${counted(samples, "sample")} and ${counted(features, "feature")}, which is too large. The limits are ` +
      `${formatCount(limits.samples)} samples, ${formatCount(limits.features)} features and ${formatCount(limits.cells)} cells: ` +
      `${counted(kept, "sample")} would fit with up to ${counted(fitting, "feature")}.`,
  );
}

export function checkHeldText(cells: number): void {
  if (cells <= limits.heldCells) return;
  throw new InputError(
    `The annotations fill more than ${formatCount(limits.heldCells)} cells, the limit. Keep only those you need.`,
  );
}

/** The most rows that a file may have beside this many columns of numbers, whichever hold the samples. */
export const mostRows = (columns: number): number => Math.min(limits.features, Math.floor(limits.cells / columns));

export function tooManyRows(columns: number): InputError {
  return new InputError(
    `The table is too large: it has ${counted(columns, "column")} of numbers and more than ` +
      `${counted(mostRows(columns), "row")}, the most that would fit. The limits are ${formatCount(limits.cells)} cells and ` +
      `${formatCount(limits.features)} rows. Keep fewer samples or features.`,
  );
}
