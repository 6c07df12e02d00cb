// Metadata columns as the core takes them.

import type { Association, DesignColumn } from "#core";
import type { Context } from "../../analysis.ts";
import { InputError } from "../../errors.ts";
import { naturalOrder } from "../../format.ts";
import type { Annotation } from "../../table/table.ts";

export const byName = (a: string, b: string): number => naturalOrder(a, b) || Number(a > b) - Number(a < b);

export const levelsOf = ({ values }: Annotation): string[] =>
  [...new Set(values)].filter((value) => value !== null).sort(byName);

export function toDesignColumn(annotation: Annotation, categorical = annotation.kind === "category"): DesignColumn {
  const codes = new Map(categorical ? levelsOf(annotation).map((level, code) => [level, code]) : []);
  const number = (value: string): number => {
    const found = codes.get(value) ?? Number(value);
    if (!Number.isNaN(found)) return found;
    throw new InputError(`The column "${annotation.name}" holds "${value}", which is not a number. Correct it.`);
  };
  return {
    name: annotation.name,
    categorical,
    values: annotation.values.map((value) => (value === null ? null : number(value))),
  };
}

/** How closely cluster labels follow a metadata column: Cramér's V or eta squared, with a permutation p-value. */
export function associationWith(
  { core, execution }: Pick<Context, "core" | "execution">,
  labels: (number | null)[],
  annotation: Annotation,
  { seed = 1, permutations = 9999 } = {},
): Association {
  const known = labels.map((label) => label ?? -1);
  return core.association(known, toDesignColumn(annotation), { seed, permutations }, execution);
}
