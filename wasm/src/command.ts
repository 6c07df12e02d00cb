import type * as z from "zod";
import type { Analysis, Envelope } from "./analysis.ts";
import { type RunOptions, submit } from "./engine/client.ts";
import type { TableInput } from "./engine/protocol.ts";
import type { ReadOptions } from "./table/options.ts";
import { toPortable } from "./table/portable.ts";
import { type Table, weighed } from "./table/table.ts";

async function send(name: string, input: TableInput, options: ReadOptions & RunOptions): Promise<unknown> {
  return submit(name, toPortable(input, options.samplesIn), options);
}

/** Runs the analysis with this name. */
export function analyse(name: string, table: TableInput, options: RunOptions & Record<string, unknown> = {}) {
  return send(name, table, options) as Promise<Envelope>;
}

/** Reads a file once, for any number of analyses. */
export async function readTable(source: TableInput, options: ReadOptions & RunOptions = {}): Promise<Table> {
  const table = (await send("read", source, options)) as Table;
  weighed(table.values);
  return table;
}

/** An empty strict object has an index signature, which would forbid the options that all commands share. */
type OwnOptions<Input> = { [Key in keyof Input as string extends Key ? never : Key]: Input[Key] };

export type Command<A extends Analysis> = (
  table: TableInput,
  options?: OwnOptions<z.input<A["options"]>> & ReadOptions & RunOptions,
) => Promise<Awaited<ReturnType<A["compute"]>> & Envelope>;

/** The API's function for an analysis. Only the analysis's type is needed here: its code runs in the worker. */
export function command<A extends Analysis>(name: string): Command<A> {
  return (table, options) => send(name, table, options ?? {}) as ReturnType<Command<A>>;
}
