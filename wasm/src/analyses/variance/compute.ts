// Runs the core, and puts names where its results have positions.
import type * as Core from "#core";
import type { Context, Envelope, Findings } from "../../analysis.ts";
import { InputError } from "../../errors.ts";
import { listed } from "../../format.ts";
import { type Table, toMatrix } from "../../table/table.ts";
import { autoTransformNotes } from "../pipeline.ts";
import { emptySamples, missingNotes } from "./missing.ts";
import type { ModelSettings, ResolvedModel, VarianceSettings } from "./options.ts";
import { buildModel, candidateFactors, type Model } from "./terms.ts";

type Named<Value, Key extends keyof Value, Name = string> = Omit<Value, Key> & Record<Key, Name>;

export type Pair = Named<Omit<Core.FactorPair, "cells">, "first" | "second"> & {
  cells: Named<Core.DesignCell, "first" | "second">[];
};
export type Design = Omit<Core.DesignReport, "pairs" | "leftOut"> & {
  pairs: Pair[];
  leftOut: string[];
  factors: string[];
};
export type FeatureFit = { feature: string } & Core.FeatureVariance;

/** One feature, on the samples in which it has a value. Its components may therefore differ from the study's. */
export interface Detail extends FeatureFit, Pick<Core.FeatureDetail, "values" | "anova" | "residualDf"> {
  components: string[];
  design: Design;
  contrasts: Named<Named<Core.LevelContrast, "column">, "a" | "b", string | null>[];
  spread: (Named<Omit<Core.SpreadCheck, "levels">, "column"> & { levels: Named<Core.LevelSpread, "level">[] })[];
  influence: Named<Core.SampleInfluence, "sample">[];
}

export interface VarianceFindings extends Findings, Pick<Core.VarianceComponents, "summaries" | "degreesOfFreedom"> {
  options: ResolvedModel & Pick<VarianceSettings, "intervals" | "features">;
  components: string[];
  design: Design;
  features: FeatureFit[];
  /** For the features named in the options. */
  details: Detail[];
}

export interface FeatureFindings extends Findings, Detail {
  options: ResolvedModel & { feature: string };
}

export type Variance = VarianceFindings & Envelope;

const columnName = (model: Model, column: number): string => model.design.columns[column]?.name ?? "";
const levelName = (model: Model, column: number, level: number): string => model.levels[column]?.[level] ?? "";

function nameDesign(report: Core.DesignReport, model: Model, { samples }: Table): Design {
  const pairs = report.pairs.map((pair) => ({
    ...pair,
    first: columnName(model, pair.first),
    second: columnName(model, pair.second),
    cells: pair.cells.map(({ first, second, samples }) => ({
      first: levelName(model, pair.first, first),
      second: levelName(model, pair.second, second),
      samples,
    })),
  }));
  const factors = model.design.columns.filter(({ categorical }) => categorical).map(({ name }) => name);
  return { ...report, leftOut: report.leftOut.map((i) => samples[i] ?? ""), pairs, factors };
}

function coreOptions(
  model: Model,
  { method, confidence, transform }: ModelSettings,
  intervals: boolean,
): Core.VarianceOptions {
  return { design: model.design, method, confidence, transform: transform === "auto" ? null : transform, intervals };
}

function resolved(
  { random, fixed }: Model,
  { method, confidence }: ModelSettings,
  transform: Core.Transform,
): ResolvedModel {
  return { random, fixed, method, confidence, transform };
}

function featureIndex({ features }: Table, feature: string): number {
  const index = features.indexOf(feature);
  if (index < 0)
    throw new InputError(`The table has no feature "${feature}". Its features are ${listed(features, 5)}.`);
  return index;
}

function lookAt({ core, table }: Context, model: Model, settings: ModelSettings, feature: string) {
  const { transform, fit, design, contrasts, spread, influence, ...rest } = core.featureDetail(
    toMatrix(table),
    featureIndex(table, feature),
    coreOptions(model, settings, true),
  );
  const detail: Detail = {
    feature,
    components: design.components.map(({ name }) => name),
    ...fit,
    design: nameDesign(design, model, table),
    ...rest,
    contrasts: contrasts.map(({ column, a, b, ...numbers }) => ({
      column: columnName(model, column),
      a: a === null ? null : levelName(model, column, a),
      b: b === null ? null : levelName(model, column, b),
      ...numbers,
    })),
    spread: spread.map((check) => ({
      ...check,
      column: columnName(model, check.column),
      levels: check.levels.map((one) => ({ ...one, level: levelName(model, check.column, one.level) })),
    })),
    influence: influence.map((one) => ({ ...one, sample: table.samples[one.sample] ?? "" })),
  };
  return { transform, detail };
}

const withInteraction = (factors: string[]): string[] =>
  factors.length === 2 ? [...factors, factors.join(":")] : factors;

function chooseRandom({ annotations }: Table, { cohort, platform, random, fixed }: VarianceSettings) {
  const picked = [cohort, platform].filter((name) => name !== undefined);
  if (picked.length + random.length + fixed.length > 0)
    return { terms: [...withInteraction(picked), ...random], notes: [] };
  const candidates = candidateFactors(annotations);
  if (candidates.length === 0) {
    throw new InputError(
      annotations.length === 0
        ? "Splitting variance needs metadata that puts the samples in groups, such as cohorts or batches. Add a metadata file."
        : `No metadata column clearly puts the samples in groups. Name the terms, from ${listed(annotations.map(({ name }) => name))}.`,
    );
  }
  const terms = withInteraction(candidates.slice(0, 2));
  const others = candidates.length > 2 ? ` Not in the model: ${listed(candidates.slice(2))}.` : "";
  return { terms, notes: [`No terms were given, so the model has ${listed(terms)}.${others}`] };
}

function requireMeasurements({ kind }: Table): void {
  if (kind === "distances") throw new InputError("A distance matrix has no features. Give the table of measurements.");
}

export function computeVariance(context: Context, settings: VarianceSettings): VarianceFindings {
  const { core, table, execution } = context;
  requireMeasurements(table);
  const { terms, notes } = chooseRandom(table, settings);
  const model = buildModel(table.annotations, terms, settings.fixed);
  // A sample without values must not count as a replicate in the map of the design.
  const empty = emptySamples(table);
  for (const { values } of model.design.columns) for (const i of empty) values[i] = null;
  const { intervals } = settings;
  const chosen = [...new Set(settings.features)];
  for (const feature of chosen) featureIndex(table, feature);

  const found = core.varianceComponents(toMatrix(table), coreOptions(model, settings, intervals), execution);
  const design = nameDesign(found.design, model, table);
  const transformNote = settings.transform === "auto" && autoTransformNotes[found.transform];
  if (transformNote) notes.push(transformNote);
  notes.push(...missingNotes(table, empty, design.leftOut, found.features));
  const options = resolved(model, settings, found.transform);
  return {
    options: { ...options, intervals, features: chosen },
    notes,
    components: design.components.map(({ name }) => name),
    design,
    summaries: found.summaries,
    degreesOfFreedom: found.degreesOfFreedom,
    features: found.features.map((fit, j) => ({ feature: table.features[j] ?? "", ...fit })),
    details: chosen.map((feature) => lookAt(context, model, options, feature).detail),
  };
}

export function computeFeature(context: Context, settings: ModelSettings & { feature: string }): FeatureFindings {
  requireMeasurements(context.table);
  const model = buildModel(context.table.annotations, settings.random, settings.fixed);
  const { transform, detail } = lookAt(context, model, settings, settings.feature);
  return { options: { feature: settings.feature, ...resolved(model, settings, transform) }, notes: [], ...detail };
}
