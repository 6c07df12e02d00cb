// Charts of how steadily each sample, and each pair of samples, is clustered.
import type { AlgorithmStability } from "#core";
import { decimals, dotSize, rings } from "../../charts/marks.ts";
import { agreement, pairFigure } from "../../charts/pairs.ts";
import { muted } from "../../charts/palette.ts";
import { projectionChart } from "../../charts/projection.ts";
import { annotationTracks, chosenTrack, clusterTrack } from "../../charts/tracks.ts";
import { clusterColour, type Drawer, unitScale } from "./charts-of-clusters.ts";
import type { Stability } from "./compute.ts";
import { coverage } from "./coverage.ts";

export const samplesFigure: Drawer = ({ samples, options }, found, selection) => {
  const named = samples.length <= 60;
  const values = found.pairs.order.map((i, place) => ({
    sample: samples[i],
    ...(!named && { place: place + 1 }),
    cluster: found.labels[i],
    stability: found.sampleStability[i],
    between: found.bySample[i]?.between,
  }));
  const x = named
    ? ({
        field: "sample",
        type: "nominal",
        scale: { domain: values.map(({ sample }) => sample as string) },
        title: null,
        axis: { ticks: false, labelLimit: 90, labelOverlap: true },
      } as const)
    : ({
        field: "place",
        type: "quantitative",
        scale: { domain: [0, samples.length + 1] as number[], nice: false },
        title: "Samples, by cluster",
        axis: { grid: false },
      } as const);
  const y = { field: "stability", type: "quantitative", title: "Co-clustering", scale: unitScale } as const;
  const tooltip = [
    { field: "sample" },
    { field: "cluster" },
    decimals("stability", "stability"),
    decimals("between", "between"),
  ];
  return {
    id: "sample-stability",
    title: "Stability of each sample",
    caption: `Dots show how often a sample stayed with its own cluster, and grey crosses how often it joined the others. Dots below the line at ${options.stableThreshold} need review.`,
    selects: "sample",
    wide: true,
    spec: {
      description: "Each sample's stability against the threshold.",
      data: { values },
      layer: [
        {
          data: { values: [{ stability: options.stableThreshold }] },
          mark: { type: "rule", strokeDash: [5, 4], color: "currentColor" },
          encoding: { y },
        },
        {
          mark: { type: "point", shape: "cross", filled: true, color: muted, size: named ? 36 : 12, aria: false },
          encoding: { x, y: { ...y, field: "between" }, tooltip },
        },
        {
          mark: { type: "circle", size: named ? 80 : 1.5 * dotSize(samples.length), opacity: 1, aria: false },
          encoding: { x, y, color: clusterColour(found), tooltip },
        },
        {
          ...rings(
            values.filter(({ sample }) => sample === selection.sample),
            260,
          ),
          encoding: { x, y },
        },
      ],
    },
  };
};

export const mdsFigure: Drawer = ({ projection, samples, annotations }, found, selection) => ({
  id: "mds",
  title: "Map of the distances (MDS)",
  caption: "Each point is a sample. Unstable samples tend to lie where clusters meet.",
  selects: "sample",
  spec: projectionChart({
    projection,
    isPca: false,
    samples,
    colour: chosenTrack(annotations, selection, clusterTrack(found.labels)),
    selected: selection.sample,
  }),
});

const pairsOf = ({ samples, annotations }: Stability, { pairs, labels }: AlgorithmStability) => ({
  counts: pairs,
  samples,
  tracks: [clusterTrack(labels), ...annotationTracks(annotations)],
});

export const coclusteringFigure: Drawer = (result, found, selection) => {
  const words = {
    id: "coclustering",
    title: "Co-clustering",
    name: "Co-clustering",
    caption:
      "How often two samples shared a cluster, of the resamples that held both. Grey pairs were never drawn together.",
  };
  return pairFigure({ ...words, ...pairsOf(result, found), value: agreement(found.pairs) }, selection);
};

export const coverageFigure: Drawer = (result, found, selection) => {
  const { minCoverage, resamples } = result.options;
  const words = {
    id: "coverage",
    title: "Pair coverage",
    name: "Coverage",
    caption: `The share of resamples that held both samples, which should be even. Pairs below ${minCoverage} are ignored.`,
  };
  return pairFigure({ ...words, ...pairsOf(result, found), value: coverage(found.pairs, resamples) }, selection);
};
