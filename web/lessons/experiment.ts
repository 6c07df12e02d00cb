import type { Envelope } from "../../wasm/src/analysis.ts";
import { analyse } from "../../wasm/src/command.ts";
import type { Bench, Lesson, Reading } from "./lesson.ts";
import { noiseFrom } from "./toy.ts";
import type { Values } from "./values.ts";

export interface Outcome {
  reading: Reading;
  results: Envelope[];
}

/** Runs a lesson at some values. It is never cancelled, because restarting the shared engine would take longer. */
export async function experiment(lesson: Lesson, values: Values): Promise<Outcome> {
  const results: Envelope[] = [];
  const bench: Bench = {
    noise: noiseFrom(values.seed),
    async analyse<Result>(...[command, table, options]: Parameters<Bench["analyse"]>) {
      const result = await analyse(command, table, { ...options });
      results.push(result);
      return result as Result;
    },
  };
  return { reading: await lesson.run(values, bench), results };
}
