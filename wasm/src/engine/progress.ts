import type { Execution } from "#core";

/** The part of some work between two shares of it. */
export function partOf(execution: Execution, from: number, to: number): Execution {
  return { ...execution, report: (stage, done) => execution.report(stage, from + done * (to - from)) };
}
