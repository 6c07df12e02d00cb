import type { ConsensusResult, Execution } from "#core";
import type { Context, Envelope } from "../../analysis.ts";
import { partOf } from "../../engine/progress.ts";
import { counted } from "../../format.ts";
import { toMatrix } from "../../table/table.ts";
import type { OpinionFindings } from "../opinions/present.ts";
import {
  fromOne,
  pipelineSettings,
  preparationNotes,
  type ResolvedPipeline,
  resolvedPipeline,
  toCorePipeline,
} from "../pipeline.ts";
import type { ConsensusSettings } from "./options.ts";

export interface ConsensusFindings extends Omit<ConsensusResult, "outliers"> {
  options: ConsensusSettings & ResolvedPipeline;
  notes: string[];
  /** Ids of samples that stand alone. They are clustered, but take no part in the separation test. */
  outliers: string[];
  secondOpinions: Omit<OpinionFindings, "notes" | "labels" | "preparation"> | null;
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

function findGroups({ core, table }: Context, settings: ConsensusSettings, execution: Execution): ConsensusFindings {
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
    secondOpinions: null,
  };
}

/** The options with which SigClust and Clest judge the clusters at one K. */
export function opinionOptions({ options, byK }: ConsensusFindings, k: number): Record<string, unknown> {
  return { ...pipelineSettings(options), labels: byK[k - 2]?.labels, maxK: options.maxK, seed: options.seed };
}

export async function computeConsensus(context: Context, settings: ConsensusSettings): Promise<ConsensusFindings> {
  if (!settings.secondOpinions) return findGroups(context, settings, context.execution);
  const found = findGroups(context, settings, partOf(context.execution, 0, 0.5));
  const asked = context.run("opinions", opinionOptions(found, found.bestK), partOf(context.execution, 0.5, 1));
  const { options, sigclust, clest } = (await asked) as Envelope & OpinionFindings;
  return { ...found, secondOpinions: { options, sigclust, clest } };
}
