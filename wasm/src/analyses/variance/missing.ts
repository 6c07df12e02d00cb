import type { FeatureVariance } from "#core";
import { InputError } from "../../errors.ts";
import { counted, listed } from "../../format.ts";
import type { Table } from "../../table/table.ts";

/** The positions of samples that have no value in any feature. */
export function emptySamples({ samples, features, values }: Table): number[] {
  const empty = [...samples.keys()].filter((i) =>
    features.every((_, j) => !Number.isFinite(values[j * samples.length + i])),
  );
  if (empty.length > 0 && samples.length - empty.length < 3) {
    throw new InputError("Fewer than three samples have any value. Check how the table was read.");
  }
  return empty;
}

export function missingNotes(
  { samples }: Table,
  empty: number[],
  leftOut: string[],
  fits: FeatureVariance[],
): string[] {
  const valueless = new Set(empty.map((i) => samples[i] ?? ""));
  const dropped = (ids: string[], why: string): string[] =>
    ids.length > 0 ? [`Left out ${counted(ids.length, "sample")} with ${why}: ${listed(ids, 5)}.`] : [];
  const gaps = fits.map(({ n }) => samples.length - leftOut.length - n).filter((count) => count > 0);
  const values = counted(
    gaps.reduce((sum, count) => sum + count, 0),
    "missing value",
  );
  return [
    ...dropped(
      leftOut.filter((id) => !valueless.has(id)),
      "missing metadata",
    ),
    ...dropped([...valueless], "no values"),
    ...(gaps.length > 0
      ? [`Dropped ${values} in ${counted(gaps.length, "feature")}; each feature is fitted on the samples that it has.`]
      : []),
  ];
}
