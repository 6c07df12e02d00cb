import type { Algorithm, AlgorithmStability, StabilityReport } from "#core";
import type { Context, Envelope } from "../../analysis.ts";
import { counted } from "../../format.ts";
import { toMatrix } from "../../table/table.ts";
import { fromOne, preparationNotes, type ResolvedPipeline, resolvedPipeline, toCorePipeline } from "../pipeline.ts";
import type { StabilitySettings } from "./options.ts";
import { autoKNote, drawNotes, toDrawPlan } from "./resampling.ts";

export interface StabilityFindings extends Omit<StabilityReport, "k" | "minCoverage"> {
  options: StabilitySettings & ResolvedPipeline & { k: number; minCoverage: number };
  notes: string[];
}

export type Stability = StabilityFindings & Envelope;

/** Each id's place in code-unit order, which is the same in every locale. */
function idRanks(samples: string[]): number[] {
  const ranks = new Map(samples.toSorted().map((id, rank) => [id, rank]));
  return samples.map((id) => ranks.get(id) as number);
}

const numberedFromOne = (found: AlgorithmStability): AlgorithmStability => ({
  ...found,
  labels: fromOne(found.labels),
  representatives: { ...found.representatives, cluster: fromOne(found.representatives.cluster) },
});

function stabilityNotes(settings: StabilitySettings, report: StabilityReport): string[] {
  const { algorithm, bySample } = report.specifications[0] as AlgorithmStability;
  const others = bySample.length - 1;
  const ignored = bySample.reduce((sum, sample) => sum + others - sample.withinPairs - sample.betweenPairs, 0) / 2;
  const notes = [
    settings.k === "auto" && autoKNote(report.k, algorithm),
    settings.minCoverage === "auto" &&
      report.minCoverage !== 0.5 &&
      `These resamples hold few pairs half of the time, so the least pair coverage was lowered to ${report.minCoverage}.`,
    ignored > 0 && `Ignored ${counted(ignored, "pair")} of samples drawn together too seldom.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

export function computeStability({ core, table, execution }: Context, settings: StabilitySettings): StabilityFindings {
  const algorithms = [...new Set(settings.algorithm)];
  const pipeline = { ...settings, algorithm: algorithms[0] as Algorithm };
  const report = core.stability(
    toMatrix(table),
    {
      ...settings,
      pipeline: toCorePipeline(table, pipeline),
      algorithms,
      k: settings.k === "auto" ? null : settings.k,
      resampling: toDrawPlan(table, settings),
      minCoverage: settings.minCoverage === "auto" ? null : settings.minCoverage,
      idRanks: idRanks(table.samples),
    },
    execution,
  );
  const { k, minCoverage, ...found } = report;
  return {
    options: {
      ...settings,
      ...resolvedPipeline(report.preparation),
      algorithm: algorithms,
      k,
      minCoverage,
      resamples: report.resampleSizes.length,
    },
    notes: [
      ...preparationNotes(table, pipeline, report.preparation),
      ...drawNotes(table, settings),
      ...stabilityNotes(settings, report),
    ],
    ...found,
    specifications: report.specifications.map(numberedFromOne),
  };
}
