import { type Heatmap, heatmap, thinningWords } from "../../charts/heatmap.ts";
import { rings } from "../../charts/marks.ts";
import { accent, categoryColour, chartSize, diverging, muted } from "../../charts/palette.ts";
import { annotationTracks, type Track } from "../../charts/tracks.ts";
import type { Figure, Selection } from "../../presentation.ts";
import { type FeatureTest, type Group, groupName, isMarker, type Markers, pairName } from "./result.ts";
import { ordinaryTitle } from "./tables.ts";

const minusLog10 = (p: number | null): number => Math.abs(Math.log10(Math.max(p ?? 1, 1e-300)));

export function groupScale(groups: Pick<Group, "label" | "name">[]): { domain: string[]; range: string[] } {
  return { domain: groups.map(({ name }) => name), range: groups.map(({ label }) => categoryColour(label - 1)) };
}

export function countsFigure({ markers, naiveMarkers, options }: Markers): Figure {
  const values = [
    { test: "Ordinary (invalid)", markers: naiveMarkers, colour: muted },
    { test: "Valid", markers: markers.length, colour: accent },
  ];
  return {
    id: "counts",
    title: "Markers that each test reports",
    caption: `Features with q ≤ ${options.fdr} in any pair of clusters. Ordinary tests report markers even in pure noise.`,
    numbers: () => ({ columns: ["Test", "Markers"], rows: values.map((row) => [row.test, row.markers]) }),
    spec: {
      description: "The number of markers by ordinary and by valid tests.",
      ...chartSize,
      data: { values },
      encoding: {
        x: { field: "test", type: "nominal", title: null, axis: { labelAngle: 0 }, scale: { paddingInner: 0.4 } },
        y: {
          field: "markers",
          type: "quantitative",
          title: "Markers",
          axis: { tickMinStep: 1, format: ",d" },
          scale: { domain: [0, 1.1 * Math.max(naiveMarkers, markers.length, 1)] },
        },
        tooltip: [{ field: "test" }, { field: "markers" }],
      },
      layer: [
        { mark: "bar", encoding: { color: { field: "colour", type: "nominal", scale: null } } },
        {
          mark: { type: "text", dy: -9, fontSize: 13, color: "currentColor" },
          encoding: { text: { field: "markers", format: ",d" } },
        },
      ],
    },
  };
}

/** `tests` are ranked, so of those that would cover each other, the one with the smallest valid p is drawn. */
export function comparisonFigure(result: Markers, tests: FeatureTest[], { feature: selected }: Selection): Figure {
  const { groups, options } = result;
  const compared = tests.filter(({ naiveP }) => naiveP !== null);
  const most = minusLog10(compared.reduce((least, { naiveP, p }) => Math.min(least, naiveP ?? 1, p ?? 1), 0.01));
  const cell = (p: number | null): number => Math.round((150 * minusLog10(p)) / most);
  const covered = new Set<number>();
  const values = compared
    .filter(({ feature, naiveP, p }) => {
      const place = cell(naiveP) * 1000 + cell(p);
      return feature === selected || (!covered.has(place) && covered.add(place));
    })
    .map((test) => ({
      feature: test.feature,
      pair: pairName(groups, test),
      ordinary: minusLog10(test.naiveP),
      valid: minusLog10(test.p),
      finding: isMarker(test, options.fdr) ? "Marker" : test.p === null ? "Not tested" : "No evidence",
    }));
  const colours = new Map([
    ["Marker", accent],
    ["No evidence", muted],
    ["Not tested", categoryColour(1)],
  ]);
  const domain = [...colours.keys()].filter((name) => values.some(({ finding }) => finding === name));
  const scale = { domain: [0, most] };
  return {
    id: "ordinary-against-valid",
    title: "Ordinary against valid p-values",
    caption:
      "Each point is a feature. The further it lies below the line, the more the ordinary test overstates the evidence. One without a valid test lies at 0.",
    selects: "feature",
    numbers: () => ({
      columns: ["Feature", "Pair", "p", ordinaryTitle],
      rows: compared.map((test) => [test.feature, pairName(groups, test), test.p, test.naiveP]),
    }),
    spec: {
      description: "The valid p-value of each feature against its ordinary one, both as minus log 10.",
      ...chartSize,
      encoding: {
        x: { field: "ordinary", type: "quantitative", title: "−log10 ordinary p (invalid)", scale },
        y: { field: "valid", type: "quantitative", title: "−log10 valid p", scale },
      },
      layer: [
        {
          data: { values: [0, most].map((end) => ({ ordinary: end, valid: end })) },
          mark: { type: "line", color: muted, strokeDash: [4, 4], strokeWidth: 1, aria: false },
        },
        {
          data: { values },
          mark: { type: "circle", size: 26, opacity: 0.7, cursor: "pointer", aria: false },
          encoding: {
            color: {
              field: "finding",
              type: "nominal",
              title: null,
              scale: { domain, range: domain.map((name) => colours.get(name) as string) },
            },
            tooltip: [{ field: "feature" }, { field: "pair" }, { field: "finding" }],
          },
        },
        rings(values.filter(({ feature }) => feature === selected)),
      ],
    },
  };
}

export function heatmapFigure({ profiles, samples, labels, groups, annotations }: Markers, chosen: Selection): Figure {
  const members = groups.map(({ label }) => [...samples.keys()].filter((i) => labels[i] === label));
  const order = members.flat();
  const highestGroup = (values: (number | null)[]): number => {
    const means = members.map((own) => own.reduce((sum, i) => sum + (values[i] ?? 0), 0) / own.length);
    return means.indexOf(Math.max(...means));
  };
  const rows = profiles.map((row) => ({ ...row, group: highestGroup(row.values) })).sort((x, y) => x.group - y.group);
  const values = labels.map((label) => groupName(groups, label));
  const groupTrack: Track = { name: "Group", values, type: "nominal", scale: groupScale(groups) };
  const map: Heatmap = {
    description: "Z-scores of the leading markers in every sample.",
    rows: rows.length,
    columns: order.length,
    value: (row, column) => rows[row]?.values[order[column] as number] ?? null,
    legend: { title: "z-score", domain: [-2.5, 2.5], colours: diverging },
    samples,
    order,
    tracks: [groupTrack, ...annotationTracks(annotations)],
    rowLabels: rows.map(({ feature }) => feature),
    selected: chosen.sample,
    width: 760,
    height: Math.max(11 * rows.length, 180),
  };
  return {
    id: "heat-map",
    title: "Leading markers",
    caption: `Each row is a marker and each column a sample, sorted by group. Red is above the feature's mean.${thinningWords(map)}`,
    selects: "sample",
    wide: true,
    numbers: () => ({
      columns: ["Feature", ...order.map((i) => samples[i] as string)],
      rows: rows.map((row) => [row.feature, ...order.map((i) => row.values[i] ?? null)]),
    }),
    spec: heatmap(map),
  };
}
