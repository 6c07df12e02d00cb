import { dotSize, rings } from "../../charts/marks.ts";
import { accent, categoryColour, muted } from "../../charts/palette.ts";
import type { Figure } from "../../presentation.ts";
import type { Design, FeatureFit, Variance } from "./compute.ts";
import { scaleWords } from "./words.ts";

const mostBars = 15;
const mostPoints = 2500;

export function componentColour({ components }: Design) {
  const domain = components.map(({ name }) => name);
  const range = components.map(({ kind }, c) => (kind === "residual" ? muted : categoryColour(c)));
  return { field: "component", type: "nominal", scale: { domain, range } } as const;
}

const shareAxis = (field: string, title = "Share of variance") =>
  ({ field, type: "quantitative", title, axis: { format: ".0%" } }) as const;

/** Each component has a row one unit high: its histogram stands on the row's base, with the quantiles just below. */
export function fractionsFigure({ design, components, summaries, options }: Variance): Figure {
  const base = (c: number): number => components.length - c - 0.72;
  const bins = summaries.flatMap(({ histogram }, c) =>
    histogram.flatMap((features, bin) => {
      const height = Math.max(0.015, (0.48 * features) / Math.max(...histogram));
      const [from, to] = [bin / histogram.length, (bin + 1) / histogram.length];
      return features === 0 ? [] : { component: components[c], from, to, features, y: base(c), y2: base(c) + height };
    }),
  );
  const boxes = summaries.map(({ p5, p25, median, p75, p95 }, c) => ({
    component: components[c],
    p5,
    p25,
    median,
    p75,
    p95,
    y: base(c) - 0.11,
  }));
  const labels = design.components.map(({ name, poorlyEstimated }, c) => ({
    text: poorlyEstimated ? `${name} (poorly estimated)` : name,
    y: base(c) + 0.6,
  }));
  const x = (field: string) => ({
    ...shareAxis(field),
    scale: { domainMax: Math.max(1, ...boxes.map(({ p95 }) => p95 ?? 0)) },
  });
  const tooltip = [{ field: "component" }, ...["p25", "median", "p75"].map((field) => ({ field, format: ".1%" }))];
  const span = (from: string, to: string, strokeWidth: number) => ({
    data: { values: boxes },
    mark: { type: "rule" as const, color: "currentColor", strokeWidth },
    encoding: { x: x(from), x2: { field: to }, tooltip },
  });
  return {
    id: "fractions",
    title: "Share of variance, across features",
    caption: `Bars count features, each row on its own scale. The dot is the median, the thick line the middle half, and the thin line 5% to 95%. Scale: ${scaleWords[options.transform]}.`,
    numbers: () => ({
      columns: ["Component", "From", "To", "Features"],
      rows: bins.map(({ component, from, to, features }) => [component ?? "", from, to, features]),
    }),
    spec: {
      description: "The distribution over features of each component's share of the variance.",
      height: Math.max(280, 64 * components.length),
      encoding: {
        y: { field: "y", type: "quantitative", axis: null, scale: { domain: [0, components.length], nice: false } },
      },
      layer: [
        {
          data: { values: bins },
          mark: { type: "rect", x2Offset: -1 },
          encoding: {
            x: x("from"),
            x2: { field: "to" },
            y2: { field: "y2" },
            color: { ...componentColour(design), legend: null },
            tooltip: [
              { field: "component" },
              { field: "from", format: ".0%" },
              { field: "to", format: ".0%" },
              { field: "features" },
            ],
          },
        },
        span("p5", "p95", 1),
        span("p25", "p75", 4),
        {
          data: { values: boxes },
          mark: { type: "circle", size: 80, opacity: 1, color: "currentColor" },
          encoding: { x: x("median"), tooltip },
        },
        {
          data: { values: labels },
          mark: { type: "text", x: 2, align: "left", fontWeight: 600, limit: 280, color: "currentColor" },
          encoding: { text: { field: "text" } },
        },
      ],
    },
  };
}

/** The features that have a share of one component, largest first. */
export function rankedBy(features: FeatureFit[], c: number): FeatureFit[] {
  return features
    .filter(({ fractions }) => fractions[c] !== null)
    .sort((a, b) => (b.fractions[c] ?? 0) - (a.fractions[c] ?? 0));
}

export function barsFigure(
  { design, components, options }: Variance,
  ranked: FeatureFit[],
  c: number,
  selected?: string,
): Figure {
  const asked = options.features.length > 0;
  const shown = ranked.filter(
    ({ feature }, rank) => feature === selected || (asked ? options.features.includes(feature) : rank < mostBars),
  );
  const values = shown.flatMap(({ feature, fractions }) =>
    components.map((component, k) => ({ feature, component, share: fractions[k] ?? null, place: k === c ? -1 : k })),
  );
  return {
    id: "features",
    title: asked ? "The chosen features" : `Features with the largest share of ${components[c]}`,
    caption: `Each bar is one feature's variance (${scaleWords[options.transform]}). Select one for its intervals, values and checks.`,
    selects: "feature",
    numbers: () => ({
      columns: ["Feature", ...components],
      rows: shown.map(({ feature, fractions }) => [feature, ...fractions]),
    }),
    spec: {
      description: "Stacked bars of the components' shares, one for each feature.",
      height: Math.max(60, 18 * shown.length),
      encoding: {
        y: { field: "feature", type: "nominal", title: null, scale: { domain: shown.map(({ feature }) => feature) } },
      },
      layer: [
        {
          data: { values },
          mark: "bar",
          encoding: {
            x: { ...shareAxis("share"), scale: { nice: false } },
            color: {
              ...componentColour(design),
              legend: { title: null, columns: components.join("").length > 36 ? 2 : 4, labelLimit: 200 },
            },
            order: { field: "place" },
            tooltip: [{ field: "feature" }, { field: "component" }, { field: "share", format: ".1%" }],
          },
        },
        {
          data: { values: shown.filter(({ feature }) => feature === selected).map(({ feature }) => ({ feature })) },
          mark: { type: "rect", filled: false, stroke: "currentColor", strokeWidth: 2, x: 0, x2: "width" },
        },
      ],
    },
  };
}

export function totalsFigure(
  { components, options }: Variance,
  ranked: FeatureFit[],
  c: number,
  selected?: string,
): Figure {
  const step = Math.ceil(ranked.length / mostPoints);
  const values = ranked
    .filter(({ feature, total }, rank) => total && (rank % step === 0 || feature === selected))
    .map(({ feature, total, fractions }) => ({ feature, total, share: fractions[c] }));
  const thinned = step > 1 ? ` One feature in ${step} is drawn.` : "";
  return {
    id: "totals",
    title: `Share of ${components[c]} against total variance`,
    caption: `A large share of a small variance may matter less than a modest share of a large one.${thinned}`,
    selects: "feature",
    numbers: () => ({
      columns: ["Feature", "Total variance", "Share"],
      rows: ranked.map(({ feature, total, fractions }) => [feature, total, fractions[c] ?? null]),
    }),
    spec: {
      description: "Each feature's share of one component against its total variance.",
      height: 280,
      encoding: {
        x: {
          field: "total",
          type: "quantitative",
          title: `Total variance (${scaleWords[options.transform]})`,
          scale: { type: "log", nice: false, padding: 10 },
          axis: { grid: false, format: "~g", tickCount: 5 },
        },
        y: { ...shareAxis("share"), scale: { domainMax: Math.max(1, values[0]?.share ?? 0) } },
        tooltip: [{ field: "feature" }, { field: "total", format: ".3g" }, { field: "share", format: ".1%" }],
      },
      layer: [
        {
          data: { values },
          mark: { type: "circle", size: dotSize(values.length), opacity: 0.55, color: accent, aria: false },
        },
        rings(values.filter(({ feature }) => feature === selected)),
      ],
    },
  };
}
