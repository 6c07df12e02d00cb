// The options, notes and methods text of the steps that every clustering analysis shares.
import * as z from "zod";
import type { Distance, Filter, PipelineOptions, Preparation, Scale, Transform } from "#core";
import { algorithmNames } from "#core";
import { counted, formatPercent } from "../format.ts";
import { choice, count } from "../options.ts";
import type { Table } from "../table/table.ts";

export { algorithmNames };

export const distanceNames: Record<Distance, string> = {
  euclidean: "Euclidean",
  manhattan: "Manhattan",
  pearson: "Pearson",
  spearman: "Spearman",
  cosine: "cosine",
};

export const transformNames: Record<Transform, string> = {
  none: "none",
  log2: "log2",
  "log-counts": "normalised log counts",
};

export const scaleNames: Record<Scale, string> = {
  none: "none",
  center: "centred",
  zscore: "z-scores",
  robust: "median and MAD",
  range: "range 0 to 1",
};

export const filterNames: Record<Filter, string> = {
  variance: "variance",
  mad: "median absolute deviation",
  cv: "coefficient of variation",
};

/** Spread into an analysis's own `z.strictObject`. */
export const pipelineShape = {
  algorithm: choice(algorithmNames)
    .default("pam")
    .meta({ title: "Algorithm", description: "How samples are clustered." }),
  distance: choice(distanceNames)
    .default("euclidean")
    .meta({ title: "Distance", description: "How unlike two samples are." }),
  transform: choice({ auto: "auto", ...transformNames })
    .default("auto")
    .meta({
      title: "Transform",
      description: "auto normalises and logs raw counts, logs raw intensities, and leaves other tables alone.",
    }),
  scale: choice({ auto: "auto", ...scaleNames })
    .default("auto")
    .meta({
      title: "Scaling",
      description: "auto gives z-scores where the features seem to be in different units.",
    }),
  top: z
    .union([z.enum(["auto", "all"]), z.int().min(1)])
    .default("auto")
    .meta({
      title: "Features kept",
      description: "How many of the most variable features to cluster on; auto keeps up to 2,000.",
    }),
  filter: choice(filterNames)
    .default("variance")
    .meta({ title: "Rank features by", description: "What makes a feature variable." }),
  maxMissing: z.number().min(0).max(1).default(0.5).meta({
    title: "Most missing",
    description: "A feature with a larger share of missing values is dropped. Other gaps get the feature's median.",
  }),
  starts: count(1, 1000, 5).meta({
    title: "Random starts",
    description: "For k-means, spectral clustering and the mixture, which keep the best start.",
  }),
} satisfies Record<Exclude<keyof PipelineOptions, "distances">, z.ZodType>;

export type PipelineSettings = z.output<z.ZodObject<typeof pipelineShape>>;

/** The settings with each `auto` resolved. */
export type ResolvedPipeline = { transform: Transform; scale: Scale; top: number | "all" };

/** The pipeline's part of an analysis's options, to pass on to another analysis. */
export function pipelineSettings(options: PipelineSettings): PipelineSettings {
  return Object.fromEntries(Object.entries(options).filter(([key]) => key in pipelineShape)) as PipelineSettings;
}

const unlessAuto = <Value>(value: Value | "auto"): Value | null => (value === "auto" ? null : value);

export function toCorePipeline(table: Table, settings: PipelineSettings): PipelineOptions {
  const { algorithm, distance, filter, maxMissing, starts, top } = settings;
  return {
    distances: table.kind === "distances",
    transform: unlessAuto(settings.transform),
    scale: unlessAuto(settings.scale),
    top: top === "all" ? 0 : unlessAuto(top),
    algorithm,
    distance,
    filter,
    maxMissing,
    starts,
  };
}

export function resolvedPipeline({ transform, scale, top }: Preparation): ResolvedPipeline {
  return { transform, scale, top: top === 0 ? "all" : top };
}

export const autoTransformNotes: Record<Transform, string | undefined> = {
  none: undefined,
  log2: "The values look like raw intensities, so they were logged (base 2).",
  "log-counts": "The values look like raw counts, so each sample was scaled to the median total and logged (base 2).",
};

/** What the pipeline decided or changed by itself. */
export function preparationNotes(table: Table, settings: PipelineSettings, done: Preparation): string[] {
  const unused = (["transform", "scale", "top", "distance"] as const).filter(
    (key) => !["auto", "none", "all", "euclidean"].includes(String(settings[key])),
  );
  const notes = [
    table.kind === "distances" &&
      unused.length > 0 &&
      `A distance matrix is used as it is, without: ${unused.join(", ")}.`,
    settings.transform === "auto" && autoTransformNotes[done.transform],
    done.droppedMissing > 0 &&
      `Dropped ${counted(done.droppedMissing, "feature")} missing in over ${formatPercent(settings.maxMissing)} of samples.`,
    done.imputed > 0 && `Filled ${counted(done.imputed, "missing or infinite value")} with the feature's median.`,
    done.droppedConstant > 0 && `Skipped ${counted(done.droppedConstant, "constant feature")}.`,
    settings.top === "auto" &&
      done.top > 0 &&
      `Clustered on the ${counted(done.top, "feature")} with the largest ${filterNames[settings.filter]}.`,
    settings.scale === "auto" &&
      done.scale !== "none" &&
      "The features differ widely in spread, as if in different units, so each was scaled to z-scores.",
  ];
  return notes.filter((note) => typeof note === "string");
}

/** A methods sentence on how the table became distances. */
export function preparationMethods(
  options: Pick<PipelineSettings, "distance" | "filter"> & { distances: boolean },
  done: Preparation,
): string {
  if (options.distances) return "Distances between samples were supplied as a matrix.";
  const transform = {
    none: "Values were not transformed",
    log2: "Values were log2-transformed",
    "log-counts": "Counts were scaled to the median sample total and transformed as log2(x + 1)",
  }[done.transform];
  const features = counted(done.features.length, "feature");
  const selection = done.top > 0 ? `the ${features} with the largest ${filterNames[options.filter]}` : features;
  const scaling = done.scale === "none" ? "unscaled" : `after scaling (${scaleNames[done.scale]})`;
  const gaps = done.imputed > 0 ? `, and ${counted(done.imputed, "missing value")} took the feature's median` : "";
  return `${transform}${gaps}. ${distanceNames[options.distance].replace(/^c/, "C")} distances were computed on ${selection}, ${scaling}.`;
}

/** The core numbers clusters from 0, and results from 1. */
export const fromOne = (labels: number[]): number[] => labels.map((label) => label + 1);
