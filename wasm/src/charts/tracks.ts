import type { Annotation } from "../table/table.ts";
import { annotationColour, clusterScale, mostCategories } from "./palette.ts";

/** A value for each sample, and how to colour it. */
export interface Track {
  name: string;
  values: (string | number | null)[];
  type: "nominal" | "quantitative";
  scale: { domain: (string | number)[]; range: string[] } | { scheme: "viridis" };
}

export function clusterTrack(labels: (number | null)[], slots?: number[]): Track {
  const k = labels.reduce<number>((most, label) => Math.max(most, label ?? 0), 0);
  return { name: "Cluster", values: labels, type: "nominal", scale: clusterScale(k, slots) };
}

/** The metadata columns that colours can show: numbers, and categories with a few levels. */
export function annotationTracks(annotations: Annotation[]): Track[] {
  let coloursUsed = 0;
  return annotations.flatMap(({ name, kind, values }): Track[] => {
    const levels = [...new Set(values)].filter((value) => value !== null);
    if (levels.length < 2) return [];
    if (kind === "number") {
      const numbers = values.map((value) => (value === null ? null : Number(value)));
      return [{ name, values: numbers, type: "quantitative", scale: { scheme: "viridis" } }];
    }
    if (levels.length > mostCategories) return [];
    const domain = levels.sort(new Intl.Collator("en", { numeric: true }).compare);
    return [
      { name, values, type: "nominal", scale: { domain, range: domain.map(() => annotationColour(coloursUsed++)) } },
    ];
  });
}
