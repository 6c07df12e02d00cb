import { InputError } from "../errors.ts";
import { counted } from "../format.ts";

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

const whole = (count: number): string => count.toLocaleString("en");

export const megabytes = (bytes: number): string => `${whole(Math.round(bytes / 1e6))} MB`;

/** The size to which a packed file may grow. Any file may reach `always`, and none may pass `most`. */
export const unpackedLimit = (packedBytes: number, always: number, most: number): number =>
  Math.min(most, Math.max(always, limits.packingRatio * packedBytes));

/** @throws InputError saying what would fit. `subject` opens the sentence, as in "The table has". */
export function checkSize(samples: number, features: number, subject = "The table has"): void {
  if (samples <= limits.samples && features <= limits.features && samples * features <= limits.cells) return;
  const kept = Math.min(samples, limits.samples);
  const fitting = Math.min(limits.features, Math.floor(limits.cells / kept));
  throw new InputError(
    `${subject} ${counted(samples, "sample")} and ${counted(features, "feature")}, which is too large. The limits are ` +
      `${whole(limits.samples)} samples, ${whole(limits.features)} features and ${whole(limits.cells)} cells: ` +
      `${counted(kept, "sample")} would fit with up to ${counted(fitting, "feature")}.`,
  );
}

export function checkHeldText(cells: number): void {
  if (cells <= limits.heldCells) return;
  throw new InputError(
    `The annotations fill more than ${whole(limits.heldCells)} cells, the limit. Keep only those you need.`,
  );
}

/** The most rows that a file may have beside this many columns of numbers, whichever hold the samples. */
export const mostRows = (columns: number): number => Math.min(limits.features, Math.floor(limits.cells / columns));

export function tooManyRows(columns: number): InputError {
  return new InputError(
    `The table is too large: it has ${counted(columns, "column")} of numbers and more than ` +
      `${counted(mostRows(columns), "row")}, the most that would fit. The limits are ${whole(limits.cells)} cells and ` +
      `${whole(limits.features)} rows. Keep fewer samples or features.`,
  );
}
