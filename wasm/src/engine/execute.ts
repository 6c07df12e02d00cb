import type { Core, Execution } from "#core";
import { findAnalysis } from "../analyses/registry.ts";
import { type Context, type Envelope, toResult } from "../analysis.ts";
import { parseOptions } from "../options.ts";
import { toTable } from "../table/input.ts";
import { readOptions } from "../table/options.ts";
import type { Table } from "../table/table.ts";
import { chapterOf } from "./ledger.ts";
import type { Request } from "./protocol.ts";

/** The core has no ids, and opens a message about one sample or feature with its position. */
function withIds(message: string, { samples, features }: Table): string {
  return message.replace(/^(Sample|Feature) (\d+) has/, (whole, kind: string, position: string) => {
    const id = (kind === "Sample" ? samples : features)[Number(position) - 1];
    return id === undefined ? whole : `${kind} "${id}" has`;
  });
}

function runnerFor(core: Core, table: Table, given: object): Context["run"] {
  return async function run(name, options, execution) {
    const analysis = findAnalysis(name);
    const ledger = execution.ledger && chapterOf(execution.ledger, name, options, given);
    const context = { core, table, execution: { ...execution, ledger }, run };
    try {
      return toResult(name, table, await analysis.compute(context, parseOptions(analysis.options, options)));
    } catch (failure) {
      if (failure instanceof Error) failure.message = withIds(failure.message, table);
      throw failure;
    }
  };
}

/** The one path from an input and options to a result, whoever asks. */
export async function execute(request: Request, core: Core, execution: Execution): Promise<Table | Envelope> {
  const { command, input, options } = request;
  const isForReading = (key: string): boolean => command === "read" || key in readOptions.shape;
  const part = (reading: boolean) =>
    Object.fromEntries(Object.entries(options).filter(([key]) => isForReading(key) === reading));

  const settings = parseOptions(readOptions, part(true));
  if (command === "read") return toTable(core, input, settings, execution.report);
  // A wrong option is reported before a large file is read.
  const { options: schema } = findAnalysis(command);
  if (!schema.safeParse(part(false)).success) parseOptions(schema.safeExtend(readOptions.shape), options);
  const table = await toTable(core, input, { ...settings, preview: false });
  return runnerFor(core, table, options)(command, part(false), execution);
}
