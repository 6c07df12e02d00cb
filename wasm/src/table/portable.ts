// Posting a table to the worker copies it twice, number by number and id by id. This form crosses far faster.
import type { TableInput } from "../engine/protocol.ts";
import { fromRows } from "./rows.ts";
import { allocateValues, canShare, type Table } from "./table.ts";

/** A table with its numbers in shared memory, where the platform has it, and its features as JSON. */
export type PortableTable = Omit<Table, "features"> & { featuresJson: string };

export function toPortable(input: TableInput, samplesIn: unknown): TableInput {
  const table = Array.isArray(input) ? fromRows(input, samplesIn === "columns" ? "columns" : "rows") : input;
  // Whatever else it is, the worker says what is wrong with it.
  const { features, values } = (table ?? {}) as Partial<Table>;
  if (!Array.isArray(features) || !(values instanceof Float64Array)) return table;
  const { features: _, ...rest } = table as Table;
  const portable: PortableTable = { ...rest, featuresJson: JSON.stringify(features) };
  if (canShare() && values.buffer instanceof ArrayBuffer) {
    portable.values = allocateValues(values.length);
    portable.values.set(values);
  }
  return portable as unknown as Table;
}
