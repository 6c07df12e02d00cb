// Charts of the samples and their pairs at the selected K.
import type { ConsensusFit } from "#core";
import { agreement, pairFigure } from "../../charts/pairs.ts";
import { categoryColour, chartSize, highlight, muted } from "../../charts/palette.ts";
import { projectionChart } from "../../charts/projection.ts";
import { annotationTracks, chosenTrack, clusterTrack } from "../../charts/tracks.ts";
import type { Figure, Selection } from "../../presentation.ts";
import type { Consensus } from "./compute.ts";
import { fitAt, usualK } from "./words.ts";

/**
 * Each cluster's place in the palette. A lineage keeps its colour from one K to the next, and at the usual K the
 * colours are in the order of the clusters, as every other analysis of them has it.
 */
function slotsOf(result: Consensus, { lineages }: ConsensusFit): number[] {
  const order = [...new Set([fitAt(result, usualK(result)), ...result.byK].flatMap((fit) => fit.lineages))];
  return lineages.map((lineage) => order.indexOf(lineage));
}

export function matrixFigure(result: Consensus, fit: ConsensusFit, selection: Selection): Figure {
  const map = {
    id: "consensus-matrix",
    title: `Consensus matrix at K = ${fit.k}`,
    caption:
      "How often each pair of samples shared a cluster. Crisp blocks are stable clusters, which noise can give too.",
    name: "Consensus",
    counts: fit.matrix,
    value: agreement(fit.matrix),
    samples: result.samples,
    tracks: [clusterTrack(fit.labels, slotsOf(result, fit)), ...annotationTracks(result.annotations)],
  };
  return pairFigure(map, selection);
}

export function projectionFigure(result: Consensus, fit: ConsensusFit, selection: Selection): Figure {
  const { projection, samples, options } = result;
  const isPca = !options.distances && options.distance === "euclidean";
  const colour = chosenTrack(result.annotations, selection, clusterTrack(fit.labels, slotsOf(result, fit)));
  return {
    id: "projection",
    title: isPca ? "Principal components" : "Map of the distances (MDS)",
    caption:
      "Each point is a sample. Clusters of one population also take up separate regions: look for gaps between them.",
    selects: "sample",
    spec: projectionChart({ projection, isPca, samples, colour, selected: selection.sample }),
  };
}

export function cdfFigure({ byK }: Consensus, { k: selected }: ConsensusFit): Figure {
  const values = byK.flatMap(({ k, cdf }) =>
    cdf.map((share, bin) => ({ k, consensus: (bin + 1) / cdf.length, share })),
  );
  const line = { type: "line", interpolate: "step-after" } as const;
  return {
    id: "cdf",
    title: "Distribution of consensus",
    caption: `K = ${selected} is orange, and the other K grey. A flat middle means few ambiguous pairs.`,
    selects: "k",
    spec: {
      description: "Cumulative distribution of the consensus of all pairs, for each K.",
      ...chartSize,
      data: { values },
      encoding: {
        x: { field: "consensus", type: "quantitative", title: "Consensus" },
        y: { field: "share", type: "quantitative", title: "Pairs at or below", axis: { format: "%" } },
        detail: { field: "k", type: "ordinal" },
        tooltip: [{ field: "k", title: "K" }],
      },
      layer: [
        { mark: { ...line, color: muted, opacity: 0.6, strokeWidth: 1.5, cursor: "pointer" } },
        {
          transform: [{ filter: { field: "k", equal: selected } }],
          mark: { ...line, color: highlight, strokeWidth: 3 },
        },
      ],
    },
  };
}

export function trackingFigure(result: Consensus, { k: selected }: ConsensusFit): Figure {
  const { byK, samples } = result;
  const difference = (a: number, b: number): number => {
    const first = byK.find(({ labels }) => labels[a] !== labels[b]);
    return first ? (first.labels[a] as number) - (first.labels[b] as number) : 0;
  };
  const order = samples.map((_, i) => i).sort(difference);
  const runs: { k: number; cluster: number; start: number; end: number; colour: string }[] = [];
  for (const fit of byK) {
    const { k, labels } = fit;
    const slots = slotsOf(result, fit);
    order.forEach((sample, position) => {
      const [last, cluster = 1] = [runs.at(-1), labels[sample]];
      if (last?.k === k && last.cluster === cluster) last.end++;
      else
        runs.push({
          k,
          cluster,
          start: position,
          end: position + 1,
          colour: categoryColour(slots[cluster - 1] ?? 0),
        });
    });
  }
  return {
    id: "tracking",
    title: "Clusters from one K to the next",
    caption:
      "Each column is a sample. Real groups split and stay split; samples that keep changing colour belong nowhere firmly.",
    selects: "k",
    numbers: () => ({
      columns: ["Sample", ...byK.map(({ k }) => `K = ${k}`)],
      rows: order.map((i) => [samples[i] ?? null, ...byK.map(({ labels }) => labels[i] ?? null)]),
    }),
    spec: {
      description: "The cluster of every sample at every K.",
      ...chartSize,
      data: { values: runs },
      mark: { type: "bar", cursor: "pointer", aria: false },
      encoding: {
        x: {
          field: "start",
          type: "quantitative",
          title: "Samples",
          scale: { domain: [0, samples.length], nice: false },
          axis: { grid: false },
        },
        x2: { field: "end" },
        y: { field: "k", type: "ordinal", title: "Number of clusters, K" },
        color: { field: "colour", type: "nominal", scale: null },
        opacity: { condition: { test: `datum.k === ${selected}`, value: 1 }, value: 0.5 },
        tooltip: [{ field: "k", title: "K" }, { field: "cluster" }],
      },
    },
  };
}
