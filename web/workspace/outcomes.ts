import type { Envelope } from "../../wasm/src/analysis.ts";
import type { Options } from "./opening.ts";
import type { Data } from "./session.ts";

/** A result, with everything that made it. */
export interface Outcome {
  data: Data;
  options: Options;
  result: Envelope;
  /** `partial` is an audit that has not ended. `saved` came from a file, and running again may give other numbers. */
  state: "complete" | "partial" | "saved";
}

/** The last result of each question about one reading of a file. */
export class Outcomes {
  /** The audit that is running, as far as it has come. */
  partial: Outcome | undefined;
  readonly #byCommand = new Map<string, Outcome>();
  #latest: Outcome | undefined;

  /** The result to show: this question's if it has one, and otherwise the last. */
  for(command: string): Outcome | undefined {
    return this.partial ?? this.#byCommand.get(command) ?? this.#latest;
  }

  keep(outcome: Outcome): void {
    if (this.#latest?.data !== outcome.data) this.#byCommand.clear();
    this.#byCommand.set(outcome.result.command, outcome);
    this.#latest = outcome;
    this.partial = undefined;
  }

  /** The answers of an audit that stopped are kept, unless a whole audit of the same data would be lost. */
  settlePartial(): void {
    const [partial, earlier] = [this.partial, this.#byCommand.get("audit")];
    this.partial = undefined;
    if (partial && !(earlier?.data === partial.data && earlier.state !== "partial")) this.keep(partial);
  }
}
