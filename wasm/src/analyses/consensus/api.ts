import type { ConsensusFit } from "#core";
import { agreement } from "../../charts/pairs.ts";
import { command } from "../../command.ts";
import { InputError } from "../../errors.ts";
import type { consensusAnalysis } from "./index.ts";

/** Whether there are groups, and how many: consensus clustering against tables of one population. */
export const consensus = command<typeof consensusAnalysis>("consensus");
export type ConsensusResult = Awaited<ReturnType<typeof consensus>>;

/** One K's consensus matrix, in the order of `samples`. A pair that was never drawn together is `null`. */
export function consensusMatrix({ matrix }: ConsensusFit): (number | null)[][] {
  if (matrix.block > 1) throw new InputError(`This matrix is pooled. Run with matrixSize: ${matrix.order.length}.`);
  const positions: number[] = [];
  for (const [position, sample] of matrix.order.entries()) positions[sample] = position;
  const value = agreement(matrix);
  return positions.map((row) => positions.map((column) => value(row, column)));
}
