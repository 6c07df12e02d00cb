import type { Core, Execution } from "#core";
import { version } from "../../../package.json";
import { findAnalysis } from "../analyses/registry.ts";
import type { Envelope } from "../analysis.ts";
import { parseOptions } from "../options.ts";
import { toTable } from "../table/input.ts";
import { readOptions } from "../table/options.ts";
import type { Table } from "../table/table.ts";
import type { Request } from "./protocol.ts";

/** The one path from an input and options to a result, whoever asks. */
export async function execute(request: Request, core: Core, execution: Execution): Promise<Table | Envelope> {
  const { command, input, options: given } = request;
  if (command === "read") return toTable(input, parseOptions(readOptions, given));

  const analysis = findAnalysis(command);
  const options = Object.entries(parseOptions(analysis.options.safeExtend(readOptions.shape), given));
  const forReading = (wanted: boolean) =>
    Object.fromEntries(options.filter(([key]) => key in readOptions.shape === wanted));
  const table = await toTable(input, parseOptions(readOptions, forReading(true)));
  const {
    options: resolved,
    notes,
    ...findings
  } = await analysis.compute({ core, table, execution }, forReading(false));
  return {
    command,
    version,
    options: { samplesIn: table.samplesIn, distances: table.kind === "distances", ...resolved },
    samples: table.samples,
    annotations: table.annotations,
    notes: [...table.notes, ...notes],
    ...findings,
  };
}
