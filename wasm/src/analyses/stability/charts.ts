import type { AlgorithmStability } from "#core";
import { heatmap } from "../../charts/heatmap.ts";
import { agreement, type PairValue, pairCells, pairGrid } from "../../charts/pairs.ts";
import { accent, clusterScale, highlight, muted, sequential } from "../../charts/palette.ts";
import { projectionChart } from "../../charts/projection.ts";
import { annotationTracks, clusterTrack } from "../../charts/tracks.ts";
import type { Figure, Selection } from "../../presentation.ts";
import { algorithmNames } from "../pipeline.ts";
import type { Stability } from "./compute.ts";
import { coverage } from "./coverage.ts";
import { ariChannel, decimals, rings, spread, spreadChannel } from "./marks.ts";

type Drawer = (result: Stability, found: AlgorithmStability, selection: Selection) => Figure;

const clusterColour = ({ byCluster }: AlgorithmStability) =>
  ({ field: "cluster", type: "nominal", title: "Cluster", scale: clusterScale(byCluster.length) }) as const;

const unitScale = { domain: [0, 1] };

const samplesFigure: Drawer = ({ samples, options }, found, selection) => {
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
          mark: { type: "circle", size: named ? 80 : 24, opacity: 1, aria: false },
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

const mdsFigure: Drawer = ({ projection, samples, annotations }, found, selection) => ({
  id: "mds",
  title: "Map of the distances (MDS)",
  caption: "Each point is a sample. Unstable samples tend to lie where clusters meet.",
  selects: "sample",
  spec: projectionChart({
    projection,
    isPca: false,
    samples,
    colour: annotationTracks(annotations).find(({ name }) => name === selection.colour) ?? clusterTrack(found.labels),
    selected: selection.sample,
  }),
});

const ariFigure: Drawer = ({ specifications }, found) => {
  const row = ({ algorithm }: AlgorithmStability) => ({ algorithm, name: algorithmNames[algorithm] });
  const values = specifications.flatMap((each) =>
    each.byResample.ari.map((ari, r) => ({ ...row(each), resample: r + 1, ari, spread: spread(r) })),
  );
  return {
    id: "ari",
    title: "Agreement with the full-data clusters",
    caption: "Each dot is a resample, and the bar is their mean. Every algorithm had the same resamples.",
    selects: "algorithm",
    spec: {
      description: "The adjusted Rand index of each resample, by algorithm.",
      height: Math.min(300, 90 * specifications.length),
      data: { values },
      encoding: {
        x: ariChannel("Adjusted Rand index"),
        y: { field: "name", type: "nominal", sort: null, title: null },
        yOffset: spreadChannel,
      },
      layer: [
        {
          mark: { type: "circle", size: 28, opacity: 0.55, aria: false },
          encoding: {
            color: { condition: { test: { field: "algorithm", equal: found.algorithm }, value: accent }, value: muted },
            tooltip: [{ field: "resample" }, decimals("ari", "ARI")],
          },
        },
        {
          data: { values: specifications.map((each) => ({ ...row(each), ari: each.meanAri, spread: 0.5 })) },
          mark: {
            type: "tick",
            color: "currentColor",
            thickness: 3,
            size: 200 / Math.max(4, specifications.length),
            opacity: 1,
          },
          encoding: { tooltip: [decimals("ari", "mean ARI")] },
        },
      ],
    },
  };
};

function pairMap(result: Stability, found: AlgorithmStability, selection: Selection, title: string, value: PairValue) {
  return {
    selects: "sample",
    numbers: () => pairGrid(found.pairs, result.samples, value),
    spec: heatmap({
      description: `${title} of every pair of samples.`,
      ...pairCells(found.pairs, result.samples, value),
      legend: { title, domain: [0, 1], colours: sequential },
      tracks: [clusterTrack(found.labels), ...annotationTracks(result.annotations)],
      selected: selection.sample,
      width: 360,
    }),
  };
}

const coclusteringFigure: Drawer = (result, found, selection) => ({
  id: "coclustering",
  title: "Co-clustering",
  caption:
    "How often two samples shared a cluster, of the resamples that held both. Grey pairs were never drawn together.",
  ...pairMap(result, found, selection, "Co-clustering", agreement(found.pairs)),
});

const coverageFigure: Drawer = (result, found, selection) => ({
  id: "coverage",
  title: "Pair coverage",
  caption: `The share of resamples that held both samples, which should be even. Pairs below ${result.options.minCoverage} are ignored.`,
  ...pairMap(result, found, selection, "Coverage", coverage(found.pairs, result.options.resamples)),
});

const barRows = (count: number): number => Math.max(180, 22 * count);

const jaccardFigure: Drawer = (_, found) => {
  const x = { field: "jaccard", type: "quantitative", title: "Mean Jaccard similarity", scale: unitScale } as const;
  return {
    id: "jaccard",
    title: "Recovery of each cluster",
    caption:
      "Overlap with the most similar cluster of each resample. At 0.5 or less a cluster has dissolved, and above 0.75 it is recovered.",
    spec: {
      description: "Each cluster's mean Jaccard similarity.",
      height: barRows(found.byCluster.length),
      data: {
        values: found.byCluster.map(({ size, jaccard, dissolved, recovered }, c) => ({
          cluster: c + 1,
          size,
          jaccard,
          dissolved,
          recovered,
        })),
      },
      layer: [
        {
          mark: { type: "bar", height: { band: 0.7 } },
          encoding: {
            x,
            y: { field: "cluster", type: "ordinal", title: "Cluster" },
            color: { ...clusterColour(found), legend: null },
            tooltip: [
              { field: "size" },
              decimals("jaccard", "Jaccard"),
              { field: "dissolved" },
              { field: "recovered" },
            ],
          },
        },
        {
          data: { values: [{ jaccard: 0.5 }, { jaccard: 0.75 }] },
          mark: { type: "rule", strokeDash: [5, 4], color: "currentColor" },
          encoding: { x },
        },
      ],
    },
  };
};

const representativesFigure: Drawer = ({ samples }, found, selection) => {
  const candidates = found.bySample
    .map(({ chosen, drawn, representativeRate }, i) => ({
      sample: samples[i],
      cluster: found.labels[i],
      rate: representativeRate ?? 0,
      chosen,
      drawn,
    }))
    .filter(({ chosen, sample }) => chosen > 0 || sample === selection.sample)
    .sort((a, b) => b.rate - a.rate);
  const shown = found.byCluster.length > 6 ? 2 : 3;
  const values = found.byCluster.flatMap((_, c) =>
    candidates
      .filter(({ cluster }) => cluster === c + 1)
      .filter(({ sample }, place) => place < shown || sample === selection.sample),
  );
  return {
    id: "representatives",
    title: "Representatives",
    caption:
      "The samples most often at the centre of their cluster. One long bar means that the cluster has a dependable example.",
    selects: "sample",
    spec: {
      description: "How often the leading samples of each cluster were its representative.",
      height: barRows(values.length),
      data: { values },
      encoding: {
        x: {
          field: "rate",
          type: "quantitative",
          title: "Chosen, when drawn",
          scale: unitScale,
          axis: { format: "%" },
        },
        y: { field: "sample", type: "nominal", sort: null, title: null },
      },
      layer: [
        {
          mark: "bar",
          encoding: {
            color: clusterColour(found),
            tooltip: [{ field: "sample" }, { field: "chosen" }, { field: "drawn" }],
          },
        },
        {
          data: { values: values.filter(({ sample }) => sample === selection.sample) },
          mark: { type: "bar", filled: false, stroke: highlight, strokeWidth: 3, aria: false },
        },
      ],
    },
  };
};

export function stabilityFigures(result: Stability, found: AlgorithmStability, selection: Selection): Figure[] {
  // Noise leaves every sample in, so every pair has a coverage of 1.
  const maps = result.options.perturbation === "noise" ? [coclusteringFigure] : [coclusteringFigure, coverageFigure];
  return [samplesFigure, mdsFigure, ariFigure, ...maps, jaccardFigure, representativesFigure].map((draw) =>
    draw(result, found, selection),
  );
}
