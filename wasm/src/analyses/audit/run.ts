// The order of an audit's stages, and each one's options. It computes nothing itself, so the page can drive it with a
// runner that remembers earlier results.
import type * as z from "zod";
import { type Envelope, type Findings, toResult } from "../../analysis.ts";
import { InputError } from "../../errors.ts";
import { parseOptions } from "../../options.ts";
import type { Table } from "../../table/table.ts";
import type { Consensus } from "../consensus/compute.ts";
import { consensusOptions } from "../consensus/options.ts";
import { usualK } from "../consensus/words.ts";
import { markersOptions } from "../markers/options.ts";
import type { Markers } from "../markers/result.ts";
import { pipelineShape } from "../pipeline.ts";
import type { Sources } from "../sources/compute.ts";
import { sourcesOptions } from "../sources/options.ts";
import type { Stability } from "../stability/compute.ts";
import { stabilityOptions } from "../stability/options.ts";
import type { Variance } from "../variance/compute.ts";
import { varianceOptions } from "../variance/options.ts";
import type { AssociationFindings, ColumnAssociation } from "./association.ts";
import { type AuditSettings, auditOptions } from "./options.ts";

export const stages = ["consensus", "stability", "sources", "markers", "variance"] as const;
export type Stage = (typeof stages)[number];

export interface AuditFindings extends Findings {
  options: Partial<AuditSettings> & { k: number };
  consensus: Consensus;
  stability: Stability | null;
  sources: Sources | null;
  markers: Markers | null;
  variance: Variance | null;
  /** Of the consensus clusters at `options.k`. */
  associations: ColumnAssociation[] | null;
  /** Why the inputs did not allow a stage. */
  skipped: Partial<Record<Stage, string>>;
}

export type Audit = AuditFindings & Envelope;

export type RunStage = (name: string, options: Record<string, unknown>) => Promise<Envelope>;

/** The settings that an analysis accepts. */
function acceptedBy({ shape }: z.ZodObject, settings: object): Record<string, unknown> {
  const fits = ([key, value]: [string, unknown]) => value !== undefined && shape[key]?.safeParse(value).success;
  return Object.fromEntries(Object.entries(settings).filter(fits));
}

const defaults = auditOptions.parse({});

/** Whether the user asked something of this stage in particular. Its refusal is then an error, and no reason to skip. */
function wasAskedFor(schema: z.ZodObject, settings: AuditSettings): boolean {
  const isShared = (key: string) => key in pipelineShape || key in consensusOptions.shape;
  const isDefault = (key: string, value: unknown) => String(value) === String(defaults[key as keyof AuditSettings]);
  return Object.entries(acceptedBy(schema, settings)).some(([key, value]) => !isShared(key) && !isDefault(key, value));
}

export async function auditFindings(
  table: Table,
  settings: AuditSettings,
  run: RunStage,
  onStage: (soFar: AuditFindings) => void = () => {},
): Promise<AuditFindings> {
  const consensus = (await run("consensus", acceptedBy(consensusOptions, settings))) as Consensus;
  const k = settings.k ?? usualK(consensus);
  const { covariance: _file, testTable: _otherFile, ...recorded } = settings;
  const { subsamples: _unused, ...resolved } = consensus.options;
  const found: AuditFindings = {
    options: { ...recorded, ...resolved, k },
    notes: consensus.notes.slice(table.notes.length),
    consensus,
    stability: null,
    sources: null,
    markers: null,
    variance: null,
    associations: null,
    skipped: {},
  };

  async function attempt(stage: Exclude<Stage, "consensus">, schema: z.ZodObject, changes: object): Promise<void> {
    onStage({ ...found, skipped: { ...found.skipped } });
    try {
      Object.assign(found, { [stage]: await run(stage, acceptedBy(schema, { ...settings, ...changes })) });
    } catch (failure) {
      // The core's errors have the name, but not the class.
      if ((failure as Error).name !== "InputError") throw failure;
      if (wasAskedFor(schema, { ...settings, k: undefined })) throw failure;
      found.skipped[stage] = (failure as Error).message;
    }
  }

  const labels = consensus.byK[k - 2]?.labels;
  if (!labels)
    throw new InputError(
      `K = ${k} is beyond the largest K tried, ${consensus.options.maxK}. Lower it, or raise --max-k.`,
    );
  // Only the gate takes labels that were made elsewhere; the other methods must see the clustering happen.
  const clustersItself =
    settings.method !== undefined &&
    settings.method !== "gated" &&
    markersOptions.shape.method.safeParse(settings.method).success;
  const groups =
    settings.labels === undefined && clustersItself ? { k } : { k: undefined, labels: settings.labels ?? labels };
  const algorithm = settings.algorithm === defaults.algorithm ? undefined : settings.algorithm;

  await attempt("stability", stabilityOptions, { k, algorithm: [settings.algorithm] });
  await attempt("sources", sourcesOptions, { k, resamples: undefined });
  await attempt("markers", markersOptions, { ...groups, algorithm });
  if (table.annotations.length > 0) {
    const compared = (await run("association", { labels, seed: settings.seed })) as Envelope & AssociationFindings;
    found.associations = compared.associations;
  }
  await attempt("variance", varianceOptions, {});
  return found;
}

/** A whole audit, as `holdfast audit --json` prints it. `onStage` hears of each part as it ends. */
export async function runAudit(
  table: Table,
  options: object,
  run: RunStage,
  onStage?: (soFar: Audit) => void,
): Promise<Audit> {
  const envelop = (findings: AuditFindings): Audit => toResult("audit", table, findings);
  return envelop(
    await auditFindings(table, parseOptions(auditOptions, options), run, (soFar) => onStage?.(envelop(soFar))),
  );
}
