import type { Envelope } from "../../wasm/src/analysis.ts";
import { analyse } from "../../wasm/src/command.ts";
import type { Bench, Lesson, Reading } from "./lesson.ts";
import { noiseFrom } from "./toy.ts";
import type { Values } from "./values.ts";

export type Outcome = { reading: Reading; results: Envelope[] } | { failure: unknown };

async function outcomeOf(lesson: Lesson, values: Values): Promise<Outcome> {
  const results: Envelope[] = [];
  const bench: Bench = {
    noise: noiseFrom(values.seed),
    async analyse<Result>(...[command, table, options]: Parameters<Bench["analyse"]>) {
      const result = await analyse(command, table, { ...options });
      results.push(result);
      return result as Result;
    },
  };
  try {
    return { reading: await lesson.run(values, bench), results };
  } catch (failure) {
    return { failure };
  }
}

/**
 * Runs a lesson for the newest values only. A run that is overtaken is left to finish and then dropped, because
 * cancelling would restart the shared engine, which takes longer.
 */
export class Experiment {
  #wanted: [Lesson, Values] | undefined;
  #isRunning = false;
  readonly #report: (outcome: Outcome) => void;

  constructor(report: (outcome: Outcome) => void) {
    this.#report = report;
  }

  async run(lesson: Lesson, values: Values): Promise<void> {
    this.#wanted = [lesson, values];
    if (this.#isRunning) return;
    this.#isRunning = true;
    while (this.#wanted) {
      const started: [Lesson, Values] = this.#wanted;
      const outcome = await outcomeOf(...started);
      if (this.#wanted !== started) continue;
      this.#wanted = undefined;
      this.#report(outcome);
    }
    this.#isRunning = false;
  }

  drop(): void {
    this.#wanted = undefined;
  }
}
