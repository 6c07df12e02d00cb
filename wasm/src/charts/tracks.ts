import { naturalOrder } from "../format.ts";
import type { Choice, Selection } from "../presentation.ts";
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
    const domain = levels.sort(naturalOrder);
    return [
      { name, values, type: "nominal", scale: { domain, range: domain.map(() => annotationColour(coloursUsed++)) } },
    ];
  });
}

/** The track that `colourChoices` has picked. */
export const chosenTrack = (annotations: Annotation[], { colour }: Selection, clusters: Track): Track =>
  annotationTracks(annotations).find(({ name }) => name === colour) ?? clusters;

/** The control that picks what colours a map of the samples, if there is more than the clusters to pick. */
export function colourChoices(annotations: Annotation[], { colour }: Selection): Choice[] {
  const values = ["Cluster", ...annotationTracks(annotations).map(({ name }) => name)];
  const selected = values.find((name) => name === colour) ?? "Cluster";
  return values.length > 1 ? [{ key: "colour", label: "Colour points by", values, selected }] : [];
}
