// Charts of one source at a time.

import { ariChannel, decimals, rings, spread, spreadChannel } from "../../charts/marks.ts";
import { accent, muted } from "../../charts/palette.ts";
import type { Drawer } from "./charts-of-factorial.ts";
import type { Contrast, Sources } from "./compute.ts";
import { contrastName, featureLevelName, isCrossed } from "./levels.ts";
import { sourceNames } from "./options.ts";

const ringWords = ({ samples }: Sources, sample: number): string =>
  sample < 0 ? "" : ` Rings mark those that move ${samples[sample]}.`;

function contrastPoints(result: Sources, contrasts: Contrast[], sample: number) {
  const point = (contrast: Contrast, index: number) => ({
    source: sourceNames[contrast.source],
    change: contrastName(result, contrast),
    crossed: isCrossed(result, contrast),
    ari: contrast.change.ari,
    overlap: contrast.overlap,
    switched: contrast.change.switched.length,
    spread: spread(index),
  });
  const values = contrasts.map(point);
  return { values, moving: values.filter((_, c) => contrasts[c]?.change.switched.includes(sample)) };
}

const dots = { type: "circle", size: 55, opacity: 0.7, color: accent, aria: false } as const;
const changeTooltip = [{ field: "change" }, decimals("ari", "ARI"), { field: "switched", title: "samples switched" }];

export const contrastsFigure: Drawer = (result, sample) => {
  const { values, moving } = contrastPoints(result, result.contrasts, sample);
  const uncrossed = result.levels.uncrossedModels.length > 0 ? " Grey dots are other K, left out of the shares." : "";
  return {
    id: "one-at-a-time",
    title: "One source at a time",
    caption: `Each dot is a run that changes one thing from the baseline.${uncrossed}${ringWords(result, sample)}`,
    spec: {
      description: "Agreement with the baseline when each source varies alone.",
      height: 240,
      data: { values },
      encoding: {
        x: ariChannel("ARI with the baseline"),
        y: { field: "source", type: "nominal", sort: null, title: null },
        yOffset: spreadChannel,
        tooltip: changeTooltip,
      },
      layer: [
        { mark: dots, encoding: { color: { condition: { test: "datum.crossed", value: accent }, value: muted } } },
        rings(moving),
      ],
    },
  };
};

export const selectionFigure: Drawer = (result, sample) => {
  const { rule, features, frequencies } = result.selection as NonNullable<Sources["selection"]>;
  // Features of equal frequency are one bar, so that thousands draw at once.
  const steps = [...new Set(frequencies)].map((frequency) => {
    const [from, to] = [frequencies.indexOf(frequency), frequencies.lastIndexOf(frequency) + 1];
    return {
      frequency,
      from,
      to,
      features: to - from,
      examples: features.slice(from, Math.min(to, from + 5)).join(", "),
    };
  });
  const selections = result.contrasts.filter(({ source }) => source === "features");
  const { values, moving } = contrastPoints(result, selections, sample);
  return {
    id: "selection-frequencies",
    title: "Selection of features",
    caption: `Above: how often each feature is in the ${featureLevelName(rule)} of a resample; a cliff is a firm selection. Below: each dot is a selection, since different features can still give the same clusters.${ringWords(result, sample)}`,
    numbers: () => ({
      columns: ["Feature", "Frequency"],
      rows: features.map((feature, j) => [feature, frequencies[j] ?? null]),
    }),
    spec: {
      description: "Selection frequencies, and the agreement of clusters against the overlap of features.",
      vconcat: [
        {
          height: 110,
          data: { values: steps },
          mark: { type: "rect", color: accent, aria: false },
          encoding: {
            x: {
              field: "from",
              type: "quantitative",
              title: "Features, most often selected first",
              scale: { nice: false },
            },
            x2: { field: "to" },
            y: {
              field: "frequency",
              type: "quantitative",
              title: "Selected",
              scale: { domain: [0, 1] },
              axis: { format: "%" },
            },
            y2: { datum: 0 },
            tooltip: [{ field: "frequency", format: ".0%" }, { field: "features" }, { field: "examples" }],
          },
        },
        {
          height: 110,
          data: { values },
          encoding: {
            x: ariChannel("Overlap with the baseline's features (Jaccard)", "overlap"),
            y: ariChannel("ARI"),
            tooltip: [...changeTooltip, decimals("overlap", "overlap")],
          },
          layer: [{ mark: dots }, rings(moving)],
        },
      ],
    },
  };
};

export const solutionsFigure: Drawer = (result, sample) => {
  const values = result.solutions.map(({ objective, share, starts, converged, change }, s) => ({
    solution: s + 1,
    objective,
    share,
    starts,
    converged,
    ari: change.ari,
  }));
  return {
    id: "solutions",
    title: "Solutions from single starts",
    caption: `Each dot is a distinct partition, and the best is on the left. The fewer starts reach it, the more the baseline needs.${ringWords(result, sample)}`,
    spec: {
      description: "The objective of each distinct solution, and the share of starts that reach it.",
      data: { values },
      encoding: {
        x: {
          field: "objective",
          type: "quantitative",
          title: "Objective (lower is better)",
          scale: { zero: false, padding: 12 },
          axis: { tickCount: 5 },
        },
        y: { field: "share", type: "quantitative", title: "Share of starts", axis: { format: "%" } },
        tooltip: [
          { field: "solution" },
          decimals("objective", "objective"),
          { field: "starts" },
          { field: "converged" },
          decimals("ari", "ARI with baseline"),
        ],
      },
      layer: [
        { mark: { type: "rule", color: muted, aria: false }, encoding: { y2: { datum: 0 } } },
        { mark: { ...dots, opacity: 1 } },
        rings(values.filter((_, s) => result.solutions[s]?.change.switched.includes(sample))),
      ],
    },
  };
};
