import type { Alternatives, Driver, RepeatedSelection, SourceContrast, SourcesReport, VarianceSplit } from "#core";
import type { Context, Envelope } from "../../analysis.ts";
import { type Table, toMatrix } from "../../table/table.ts";
import { fromOne, preparationNotes, type ResolvedPipeline, resolvedPipeline, toCorePipeline } from "../pipeline.ts";
import { autoKNote, drawNotes, toDrawPlan } from "../stability/resampling.ts";
import type { SourcesSettings } from "./options.ts";

export interface Contrast extends Omit<SourceContrast, "drivers"> {
  drivers: (Omit<Driver, "feature"> & { feature: string })[];
}

export interface SourcesFindings extends VarianceSplit, Omit<SourcesReport, "overall" | "contrasts" | "selection"> {
  options: SourcesSettings & ResolvedPipeline & { k: number; seeds: number };
  notes: string[];
  contrasts: Contrast[];
  selection: (Omit<RepeatedSelection, "features"> & { features: string[] }) | null;
}

export type Sources = SourcesFindings & Envelope;

function alternatives(settings: SourcesSettings): Alternatives {
  return {
    top: settings.tryTop?.map((top) => (top === "all" ? 0 : top)) ?? null,
    filter: settings.tryFilter ?? null,
    transform: settings.tryTransform ?? null,
    scale: settings.tryScale ?? null,
    k: settings.tryK ?? null,
    distance: settings.tryDistance ?? null,
    algorithm: settings.tryAlgorithm ?? null,
  };
}

/** The options that would give these levels again. */
function resolvedLevels({ kind }: Table, { levels: { features, preprocessing, models } }: SourcesReport) {
  const distinct = <Level, Key extends keyof Level>(list: Level[], key: Key) => [
    ...new Set(list.map((level) => level[key])),
  ];
  const ofDistances = { tryK: distinct(models, "k"), tryAlgorithm: distinct(models, "algorithm") };
  if (kind === "distances") return ofDistances;
  return {
    tryTop: distinct(features, "top").map((top) => top || ("all" as const)),
    tryFilter: distinct(features, "filter"),
    tryTransform: distinct(preprocessing, "transform"),
    tryScale: distinct(preprocessing, "scale"),
    tryDistance: distinct(models, "distance"),
    ...ofDistances,
  };
}

export function computeSources({ core, table, execution }: Context, settings: SourcesSettings): SourcesFindings {
  const report = core.sources(
    toMatrix(table),
    {
      ...settings,
      pipeline: toCorePipeline(table, settings),
      k: settings.k === "auto" ? null : settings.k,
      resampling: toDrawPlan(table, settings),
      seeds: settings.seeds === "auto" ? null : settings.seeds,
      alternatives: alternatives(settings),
      hold: settings.hold ?? [],
    },
    execution,
  );
  const { overall, ...found } = report;
  const k = report.levels.models[0]?.k as number;
  const name = (feature: number) => table.features[feature] as string;
  return {
    options: {
      ...settings,
      ...resolvedPipeline(report.preparation),
      ...resolvedLevels(table, report),
      k,
      seeds: report.levels.seeds,
    },
    notes: [
      ...preparationNotes(table, settings, report.preparation),
      ...drawNotes(table, settings),
      ...(settings.k === "auto" ? [autoKNote(k, settings.algorithm)] : []),
    ],
    ...overall,
    ...found,
    labels: fromOne(report.labels),
    contrasts: report.contrasts.map((contrast) => ({
      ...contrast,
      drivers: contrast.drivers.map((driver) => ({ ...driver, feature: name(driver.feature) })),
    })),
    selection: report.selection && { ...report.selection, features: report.selection.features.map(name) },
  };
}
