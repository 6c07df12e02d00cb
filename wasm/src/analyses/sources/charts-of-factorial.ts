import type { InstabilitySource } from "#core";
import { type Heatmap, heatmap, thinningWords } from "../../charts/heatmap.ts";
import { ariChannel, decimals } from "../../charts/marks.ts";
import { accent, highlight, muted, sequential } from "../../charts/palette.ts";
import { annotationTracks, clusterTrack } from "../../charts/tracks.ts";
import { formatNumber } from "../../format.ts";
import type { Figure } from "../../presentation.ts";
import { gridOf } from "../grid.ts";
import type { Sources } from "./compute.ts";
import { choices, levelNames } from "./levels.ts";
import { allSources, sourceNames } from "./options.ts";
import { wholePercent } from "./words.ts";

/** The sample at a position is marked; -1 marks none. */
export type Drawer = (result: Sources, sample: number) => Figure;

export const sharesFigure: Drawer = (result, sample) => {
  const { shares, attributed, totalVariance } = result;
  const parts = ["Alone", "With other sources"];
  const varied = allSources.filter((source) => shares[source] !== null);
  const values = varied.flatMap((source) => {
    const [alone, all] = [shares[source] ?? 0, attributed[source] ?? 0];
    return [alone, all - alone].map((share, p) => ({ source: sourceNames[source], part: parts[p], share }));
  });
  const labels = allSources.map((source) => ({
    source: sourceNames[source],
    share: attributed[source] ?? 0,
    text: attributed[source] === null ? "not applicable" : wholePercent(attributed[source]),
  }));
  const own = result.bySample[sample];
  const marks = own ? varied.map((source) => ({ source: sourceNames[source], share: own.attributed[source] })) : [];
  const marked = own
    ? ` Diamonds are the shares for ${result.samples[sample]}, whose variance is ${formatNumber(own.totalVariance)}.`
    : "";
  return {
    id: "shares",
    title: "Where the instability comes from",
    caption: `Shares of a total variance of ${formatNumber(totalVariance)}, where 0.25 is the most possible. Each interaction is divided equally among its sources.${marked}`,
    spec: {
      description: "Each source's share of the variance of co-assignment.",
      height: 220,
      data: { values },
      encoding: {
        x: {
          field: "share",
          type: "quantitative",
          title: "Share of the variance",
          scale: { domain: [0, 1] },
          axis: { format: "%", tickCount: 5 },
        },
        y: { field: "source", type: "nominal", title: null, scale: { domain: Object.values(sourceNames) } },
      },
      layer: [
        {
          mark: { type: "bar", height: { band: 0.7 } },
          encoding: {
            color: {
              field: "part",
              type: "nominal",
              title: null,
              scale: { domain: parts, range: [accent, "#9ecae1"] },
            },
            order: { field: "part" },
            tooltip: [{ field: "source" }, { field: "part" }, { field: "share", format: ".1%" }],
          },
        },
        {
          data: { values: labels },
          mark: { type: "text", align: "left", dx: 6, color: "currentColor" },
          encoding: { text: { field: "text" } },
        },
        {
          data: { values: marks },
          mark: { type: "point", shape: "diamond", filled: true, size: 120, color: highlight, opacity: 1, yOffset: 13 },
        },
      ],
    },
  };
};

export const sampleMapFigure: Drawer = (result, sample) => {
  const { samples, labels, bySample } = result;
  const parts = allSources.filter((source) => result.shares[source] !== null);
  const total = (i: number): number => bySample[i]?.totalVariance ?? 0;
  const variance = (i: number, part: InstabilitySource): number => total(i) * (bySample[i]?.attributed[part] ?? 0);
  const order = [...samples.keys()].sort((a, b) => (labels[a] ?? 0) - (labels[b] ?? 0) || total(a) - total(b));
  const largest = order.reduce((most, i) => Math.max(most, ...parts.map((part) => variance(i, part))), 0.001);
  const tracks = [clusterTrack(labels), ...annotationTracks(result.annotations)];
  const map: Heatmap = {
    description: "The variance that each source gives each sample.",
    rows: parts.length,
    columns: samples.length,
    value: (row, column) => variance(order[column] as number, parts[row] as InstabilitySource),
    legend: { title: "Variance", domain: [0, largest], colours: sequential },
    samples,
    order,
    tracks,
    rowLabels: parts.map((part) => sourceNames[part]),
    selected: samples[sample],
    tip: (i) => ({ variance: total(i).toFixed(3), "main source": bySample[i]?.mainSource ?? "none" }),
    width: 680,
    // About as high as the legends beside it.
    height: Math.min(300, 90 + 50 * tracks.length),
  };
  return {
    id: "sample-map",
    title: "Which samples each source moves",
    caption: `Each column is a sample, by cluster and then from the steadiest. A dark cell is a source that, alone or with others, often changes whom the sample is grouped with.${thinningWords(map)}`,
    selects: "sample",
    wide: true,
    numbers: () =>
      gridOf(order, {
        Sample: (i) => samples[i],
        ...Object.fromEntries(parts.map((part) => [sourceNames[part], (i: number) => variance(i, part)])),
      }),
    spec: heatmap(map),
  };
};

export const curveFigure: Drawer = (result, sample) => {
  const names = levelNames(result);
  const varied = choices.filter((source) => result.shares[source] !== null);
  const values = result.specifications
    .toSorted((a, b) => b.meanAri - a.meanAri)
    .map((fit, place) => ({
      rank: place + 1,
      ...Object.fromEntries(varied.map((source) => [source, names[source][fit[source]]])),
      ari: fit.meanAri,
      least: fit.minAri,
      most: fit.maxAri,
      moves: fit.switched.includes(sample),
    }));
  const x = {
    field: "rank",
    type: "quantitative",
    scale: { domain: [0, values.length + 1] as number[], nice: false },
    axis: null,
  } as const;
  const color = { condition: { test: "datum.moves", value: highlight }, value: accent };
  const tooltip = [...varied.map((field) => ({ field })), decimals("ari", "mean ARI")];
  const size = values.length > 150 ? 12 : 30;
  const rowsOf = (source: (typeof choices)[number]) => {
    const domain = names[source].slice(0, source === "model" ? result.levels.models.length : undefined);
    return {
      height: 16 * domain.length,
      mark: { type: "square", size, opacity: 1, aria: false } as const,
      encoding: {
        x,
        y: {
          field: source,
          type: "nominal" as const,
          title: null,
          scale: { domain },
          axis: { grid: true, ticks: false, labelLimit: 220 },
        },
        color,
        tooltip,
      },
    };
  };
  const marked = sample < 0 ? "" : ` Orange ones usually move ${result.samples[sample]}.`;
  return {
    id: "specification-curve",
    title: "Specification curve",
    caption: `Each column is one combination of choices, with its mean and range over resamples and seeds. Choices that gather on the right take the clusters furthest from the baseline, which is the first row of each block.${marked}`,
    wide: true,
    spec: {
      description: "Agreement with the baseline for every specification, above the choices that make it up.",
      data: { values },
      spacing: 12,
      vconcat: [
        {
          height: 180,
          encoding: { x },
          layer: [
            {
              mark: { type: "rule", color: muted, opacity: 0.6, aria: false },
              encoding: { y: ariChannel("ARI with the baseline", "least"), y2: { field: "most" } },
            },
            {
              mark: { type: "circle", size: size + 10, opacity: 1, aria: false },
              encoding: { y: ariChannel("ARI with the baseline"), color, tooltip },
            },
          ],
        },
        ...varied.map(rowsOf),
      ],
    },
  };
};
