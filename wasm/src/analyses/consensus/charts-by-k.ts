// Charts with one value for each K. Clicking a K selects it.
import type { TopLevelSpec } from "vega-lite";
import type { ConsensusFit } from "#core";
import { accent, chartSize, highlight, muted } from "../../charts/palette.ts";
import type { Figure } from "../../presentation.ts";
import type { Consensus } from "./compute.ts";
import { objectiveNames } from "./options.ts";

type Layer = Extract<TopLevelSpec, { layer: unknown }>["layer"][number];

interface Plot extends Pick<Figure, "id" | "title" | "caption"> {
  /** The numbers of one K. The line follows the first of them. */
  row(fit: ConsensusFit): Record<string, number | null | undefined>;
  axis: object;
  behind?: Layer[];
}

function figureByK({ byK }: Consensus, selected: number, { row, axis, behind = [], ...names }: Plot): Figure {
  const values = byK.map((fit) => ({ k: fit.k, ...row(fit) }));
  const fields = Object.keys(values[0] ?? {});
  const y = { field: fields[1], type: "quantitative", ...axis } as const;
  const isSelected = `datum.k === ${selected}`;
  return {
    ...names,
    selects: "k",
    spec: {
      description: names.title,
      ...chartSize,
      data: { values },
      encoding: { x: { field: "k", type: "ordinal", title: "Number of clusters, K", axis: { labelAngle: 0 } } },
      layer: [
        ...behind,
        { mark: { type: "line", color: accent }, encoding: { y } },
        {
          mark: { type: "point", filled: true, opacity: 1, cursor: "pointer" },
          encoding: {
            y,
            color: { condition: { test: isSelected, value: highlight }, value: accent },
            size: { condition: { test: isSelected, value: 170 }, value: 70 },
            tooltip: fields.map((field) => ({ field, type: "quantitative" as const, format: ".3~g" })),
          },
        },
      ],
    },
  };
}

const range = (low: string, high: string) => ({
  y: { field: low, type: "quantitative" as const },
  y2: { field: high },
});

const threshold = (datum: number): Layer => ({
  data: { values: [{}] },
  mark: { type: "rule", color: muted, strokeDash: [4, 3] },
  encoding: { x: { value: 0 }, x2: { value: "width" }, y: { datum, type: "quantitative" } },
});

export function objectiveFigure(result: Consensus, k: number): Figure {
  const { objective, simulations } = result.options;
  const name = objective === "pac" ? "Ambiguous pairs (PAC)" : "Entropy";
  const band: Layer[] = [
    { mark: { type: "area", color: muted, opacity: 0.22 }, encoding: range("nullLow", "nullHigh") },
    {
      mark: { type: "line", color: muted, strokeDash: [4, 3] },
      encoding: { y: { field: "nullMean", type: "quantitative" } },
    },
  ];
  return figureByK(result, k, {
    id: objective,
    title: simulations > 0 ? `${name}, against no groups` : name,
    caption: `Lower is more stable. ${simulations > 0 ? "Tables with no groups fall in the grey band 95% of the time" : "It tends to fall with K even without groups"}.`,
    row: (fit) => ({
      [objective]: fit[objective],
      ...(fit.null && { nullMean: fit.null.mean, nullLow: fit.null.low, nullHigh: fit.null.high }),
    }),
    axis: { title: name },
    behind: simulations > 0 ? band : [],
  });
}

export function rcsiFigure(result: Consensus, k: number): Figure {
  return figureByK(result, k, {
    id: "rcsi",
    title: "Stability beyond chance (RCSI)",
    caption:
      "Above zero is more stable than the average table with no groups. Bars are 95% intervals for that average, and are no test.",
    row: ({ rcsi, rcsiSe }) => {
      const bound = (z: number) => (rcsi === null || rcsiSe === null ? null : rcsi + z * rcsiSe);
      return { rcsi, low: bound(-1.96), high: bound(1.96) };
    },
    axis: { title: "RCSI" },
    behind: [threshold(0), { mark: { type: "rule", color: accent, strokeWidth: 2 }, encoding: range("low", "high") }],
  });
}

export function pValueFigure(result: Consensus, k: number): Figure {
  const caveat =
    result.verdict === "none"
      ? "The separation test found no groups, so a small value here is no evidence of them."
      : "The smallest p overstates the evidence: the verdict allows for trying every K.";
  return figureByK(result, k, {
    id: "p-values",
    title: "P-value of each K by itself",
    caption: `The dashed line is 0.05. ${caveat}`,
    row: ({ p, fittedP }) => ({ p, fittedP }),
    axis: {
      title: "Monte Carlo p",
      scale: {
        type: "log",
        reverse: true,
        domain: [Math.min(0.01, 1 / (result.options.simulations + 1)), 1],
        nice: false,
        padding: 8,
      },
      axis: { values: [1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.001], format: "~g" },
    },
    behind: [threshold(0.05)],
  });
}

export function penalisedFigure(result: Consensus, k: number): Figure {
  return figureByK(result, k, {
    id: "penalised",
    title: "Penalised score",
    caption: `The log of the ${objectiveNames[result.options.objective]}, plus ${result.penalised.lambda} K. The lowest point is chosen.`,
    row: ({ penalised }) => ({ penalised }),
    axis: { title: "Penalised score", scale: { zero: false } },
  });
}

export function deltaAreaFigure(result: Consensus, k: number): Figure {
  return figureByK(result, k, {
    id: "delta-area",
    title: "Delta area",
    caption:
      "The relative gain in the area under the consensus distribution. It is often reported, but has an elbow on noise too.",
    row: ({ deltaArea, cdfArea }) => ({ deltaArea, cdfArea }),
    axis: { title: "Relative gain in area" },
  });
}
