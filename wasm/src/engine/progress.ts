import type { Execution } from "#core";

/** The part of some work between two shares of it. */
export function partOf({ threads, report }: Execution, from: number, to: number): Execution {
  return { threads, report: (stage, done) => report(stage, from + done * (to - from)) };
}
