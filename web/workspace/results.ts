import type { Envelope } from "../../wasm/src/analysis.ts";
import { analyse } from "../../wasm/src/command.ts";
import type { RunOptions } from "../../wasm/src/engine/client.ts";
import type { Table } from "../../wasm/src/table/table.ts";
import type { Options } from "./opening.ts";

/** Enough for an audit and a few changes of mind. A consensus result can take tens of megabytes. */
const mostKept = 16;

const fileNumbers = new WeakMap<Blob, number>();
let filesSeen = 0;

/** The same text for the same options, in any order. */
export function optionsKey(options: Options): string {
  const entries = Object.entries(options).filter(([, value]) => value !== undefined);
  return JSON.stringify(
    entries.sort(([a], [b]) => (a < b ? -1 : 1)),
    (_, value) => {
      if (!(value instanceof Blob)) return value;
      if (!fileNumbers.has(value)) fileNumbers.set(value, filesSeen++);
      return { file: fileNumbers.get(value) };
    },
  );
}

/** Runs analyses on one table. One whose options have not changed is not computed again. */
export class Results {
  readonly #table: Table;
  readonly #kept = new Map<string, Envelope>();

  constructor(table: Table) {
    this.#table = table;
  }

  async of(command: string, options: Options, run: RunOptions = {}): Promise<Envelope> {
    const key = command + optionsKey(options);
    const result = this.#kept.get(key) ?? (await analyse(command, this.#table, { ...options, ...run }));
    this.#kept.delete(key);
    this.#kept.set(key, result);
    for (const oldest of [...this.#kept.keys()].slice(0, -mostKept)) this.#kept.delete(oldest);
    return result;
  }
}
