// Metadata columns as the core takes them.

import type { DesignColumn } from "#core";
import { InputError } from "../../errors.ts";
import { naturalOrder } from "../../format.ts";
import type { Annotation } from "../../table/table.ts";

export const byName = (a: string, b: string): number => naturalOrder(a, b) || Number(a > b) - Number(a < b);

export const levelsOf = ({ values }: Pick<Annotation, "values">): string[] =>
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
