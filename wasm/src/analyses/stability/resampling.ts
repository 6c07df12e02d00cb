// The options and words that `stability` and `sources` share: how many clusters, and which samples are drawn.
import * as z from "zod";
import type { Algorithm, DrawPlan, Perturbation } from "#core";
import { InputError } from "../../errors.ts";
import { counted, formatPercent } from "../../format.ts";
import type { Table } from "../../table/table.ts";
import { columnValues } from "../metadata.ts";
import { algorithmNames } from "../pipeline.ts";
import { fraction, subsamples } from "../resampling-options.ts";

export const clusterCount = z.int().min(2).max(100);

export const k = z
  .union([z.enum(["auto"]), clusterCount])
  .default("auto")
  .meta({
    title: "Clusters (K)",
    description: "How many clusters. auto takes the K from 2 to 10 with the highest mean silhouette.",
    basic: true,
  });

export const drawShape = {
  fraction: fraction("the samples, or of the donors,"),
  donor: z.string().optional().meta({
    title: "Donor column",
    description: "A metadata column. Samples with the same value in it are drawn or left out together.",
    role: "column",
  }),
  subsamples,
};

export type DrawSettings = z.output<z.ZodObject<typeof drawShape>> & { perturbation: Perturbation };

export function toDrawPlan(table: Table, { perturbation, fraction, donor, subsamples }: DrawSettings): DrawPlan {
  if (donor !== undefined && subsamples) throw new InputError("Give a donor column or subsamples, not both.");
  const numbers = new Map<string | number, number>();
  const donors = (donor === undefined ? [] : columnValues(table, donor, "--donor")).map((value, sample) => {
    const key = value ?? sample;
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key) as number;
  });
  return { perturbation, fraction, donors, given: subsamples ?? [] };
}

export function drawNotes(table: Table, settings: DrawSettings): string[] {
  if (settings.donor === undefined) return [];
  const unknown = columnValues(table, settings.donor, "--donor").filter((value) => value === null).length;
  return unknown > 0 ? [`No donor is named for ${counted(unknown, "sample")}, so each was drawn by itself.`] : [];
}

export const autoKNote = (chosen: number, algorithm: Algorithm): string =>
  `No K was given, so K = ${chosen} was used: it gives ${algorithmNames[algorithm]} the highest mean silhouette. ` +
  "That is no evidence of groups; consensus tests for them.";

/** "100 subsamples of 80% of the samples". */
export function drawWords(count: number, { perturbation, fraction, donor, subsamples }: DrawSettings): string {
  const units = donor === undefined ? "samples" : `donors (${donor})`;
  if (subsamples) return counted(count, "supplied subsample");
  if (perturbation === "bootstrap") return `${counted(count, "bootstrap draw")} of the ${units}`;
  return `${counted(count, "subsample")} of ${formatPercent(fraction)} of the ${units}`;
}

export const capitalised = (text: string): string => text.replace(/^(?!k-)./, (letter) => letter.toUpperCase());
