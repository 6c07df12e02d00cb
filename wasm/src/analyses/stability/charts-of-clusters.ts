// Charts of how well each clustering and each of its clusters comes back.
import type { AlgorithmStability } from "#core";
import { ariChannel, decimals, spread, spreadChannel } from "../../charts/marks.ts";
import { accent, clusterScale, highlight, muted } from "../../charts/palette.ts";
import type { Figure, Selection } from "../../presentation.ts";
import { algorithmNames } from "../pipeline.ts";
import type { Stability } from "./compute.ts";

export type Drawer = (result: Stability, found: AlgorithmStability, selection: Selection) => Figure;

export const clusterColour = ({ byCluster }: AlgorithmStability) =>
  ({ field: "cluster", type: "nominal", title: "Cluster", scale: clusterScale(byCluster.length) }) as const;

export const unitScale = { domain: [0, 1] };

export const ariFigure: Drawer = ({ specifications }, found) => {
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

const barRows = (count: number): number => Math.max(180, 22 * count);

export const jaccardFigure: Drawer = (_, found) => {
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

export const representativesFigure: Drawer = ({ samples }, found, selection) => {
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
