// Metadata columns, as the analyses use them.
import { InputError } from "../errors.ts";
import { listed } from "../format.ts";
import type { Annotation, Table } from "../table/table.ts";

/** The values of the column that the option `flag` names. */
export function columnValues(
  { annotations }: Table,
  name: string,
  flag: string,
  owner = "metadata",
): Annotation["values"] {
  const column = annotations.find((annotation) => annotation.name === name);
  if (!column) {
    const names = annotations.map((annotation) => annotation.name);
    const remedy = names.length > 0 ? `Choose from ${listed(names, 20)}.` : `Add it to the ${owner}.`;
    throw new InputError(`There is no ${owner} column "${name}" for ${flag}. ${remedy}`);
  }
  if (column.values.every((value) => value === null)) {
    throw new InputError(`The column "${name}" is empty. Choose another for ${flag}.`);
  }
  return column.values;
}
