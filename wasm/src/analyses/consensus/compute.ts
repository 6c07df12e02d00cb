import type { ConsensusResult } from "#core";
import type { Context, Envelope } from "../../analysis.ts";
import { counted } from "../../format.ts";
import { toMatrix } from "../../table/table.ts";
import { fromOne, preparationNotes, type ResolvedPipeline, resolvedPipeline, toCorePipeline } from "../pipeline.ts";
import type { ConsensusSettings } from "./options.ts";

export interface ConsensusFindings extends Omit<ConsensusResult, "outliers"> {
  options: ConsensusSettings & ResolvedPipeline;
  notes: string[];
  /** Ids of samples that stand alone. They are clustered, but take no part in the separation test. */
  outliers: string[];
}

export type Consensus = ConsensusFindings & Envelope;

/** Fewer null tables than this cannot give p ≤ 0.05. */
export const fewestSimulations = 19;

function consensusNotes(settings: ConsensusSettings, result: ConsensusResult, simulations: number): string[] {
  const largestK = result.byK.length + 1;
  const notes = [
    largestK < settings.maxK &&
      `K was capped at ${largestK}, because a subsample holds only ${result.subsampleSize} samples.`,
    result.pairsNeverDrawn > 0 &&
      `${counted(result.pairsNeverDrawn, "pair")} of samples never shared a subsample, and so have no consensus. Use more resamples.`,
    simulations > 0 &&
      simulations < fewestSimulations &&
      `With fewer than ${fewestSimulations} null tables, stability cannot reach p ≤ 0.05.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

export function computeConsensus({ core, table, execution }: Context, settings: ConsensusSettings): ConsensusFindings {
  const subsamples = settings.subsamples ?? [];
  const options = { ...settings, subsamples, nullModel: settings.null, pipeline: toCorePipeline(table, settings) };
  const result = core.consensus(toMatrix(table), options, execution);
  const simulations = result.byK[0]?.null?.scores.length ?? 0;
  return {
    options: {
      ...settings,
      ...resolvedPipeline(result.preparation),
      maxK: result.byK.length + 1,
      resamples: subsamples.length || settings.resamples,
      simulations,
    },
    notes: [...preparationNotes(table, settings, result.preparation), ...consensusNotes(settings, result, simulations)],
    ...result,
    outliers: result.outliers.map((sample) => table.samples[sample] as string),
    byK: result.byK.map((fit) => ({ ...fit, labels: fromOne(fit.labels) })),
  };
}
