import type * as z from "zod";
import type { Core, Execution } from "#core";
import { version } from "../../package.json";
import type { Presentation, Selection } from "./presentation.ts";
import type { Annotation, Table } from "./table/table.ts";

export interface Context {
  core: Core;
  table: Table;
  execution: Execution;
  /** Runs another analysis on the same table. */
  run(name: string, options: object, execution: Execution): Promise<Envelope>;
}

/** The part of a result that an analysis computes. `options` has each `auto` resolved, and no file's contents. */
export interface Findings {
  options: object;
  notes: string[];
}

/** What every result holds beside its findings. */
export interface Envelope {
  command: string;
  version: string;
  options: { samplesIn: Table["samplesIn"]; distances: boolean };
  samples: string[];
  annotations: Annotation[];
  notes: string[];
}

/** One command. The API, the CLI and the page know an analysis only through this. */
export interface Analysis<Options extends z.ZodObject = z.ZodObject, Found extends Findings = Findings> {
  name: string;
  title: string;
  /** The question that it answers. */
  question: string;
  /** Reached through `followUp` or the API, and not offered as a command or a tab. */
  hidden?: boolean;
  options: Options;
  /** Runs in the worker. */
  compute(context: Context, options: z.output<Options>): Found | Promise<Found>;
  present(result: Found & Envelope, selection: Selection): Presentation;
}

export function toResult<Found extends Findings>(command: string, table: Table, findings: Found): Found & Envelope {
  const envelope = {
    command,
    version,
    options: { samplesIn: table.samplesIn, distances: table.kind === "distances", ...findings.options },
    samples: table.samples,
    annotations: table.annotations,
    notes: [...table.notes, ...findings.notes],
  };
  // The envelope's keys come first in the JSON, and its values win.
  return { ...envelope, ...findings, ...envelope };
}
