import type { Envelope } from "../../analysis.ts";
import { dotSize, spread } from "../../charts/marks.ts";
import { accent, annotationColour, mostCategories } from "../../charts/palette.ts";
import { formatPercent } from "../../format.ts";
import type { Figure } from "../../presentation.ts";
import { componentColour } from "./charts.ts";
import { byName } from "./columns.ts";
import type { Detail } from "./compute.ts";
import type { ResolvedModel } from "./options.ts";
import { scaleWords } from "./words.ts";

/** What a feature's detail needs from the result that holds it. */
export type Study = Pick<Envelope, "samples" | "annotations"> & { options: ResolvedModel };

export function cellsFigure(detail: Detail, { samples, annotations, options }: Study): Figure[] {
  const leftOut = new Set(detail.design.leftOut);
  const kept = samples.flatMap((sample, i) => (detail.values[i] === null || leftOut.has(sample) ? [] : i));
  const [first, ...others] = detail.design.factors.map((name) => {
    const values = annotations.find((column) => column.name === name)?.values ?? [];
    return { name, values, levels: [...new Set(kept.flatMap((i) => values[i] ?? []))].sort(byName) };
  });
  if (!first) return [];
  const second = others.find(({ levels }) => levels.length <= mostCategories);
  const dominant = new Set(detail.influence.flatMap((one) => (one.dominant ? one.sample : [])));
  const slots = second?.levels.length ?? 1;
  const points = kept.map((i) => {
    const within = second?.values[i] ?? "";
    const slot = Math.max(0, second?.levels.indexOf(within) ?? 0);
    const offset = 0.1 + (0.8 * (slot + 0.25 + 0.5 * spread(i))) / slots;
    return { sample: samples[i] ?? "", level: first.values[i] ?? "", within, value: detail.values[i] ?? null, offset };
  });
  const colour = second && {
    color: {
      field: "within",
      type: "nominal" as const,
      scale: { domain: second.levels, range: second.levels.map((_, l) => annotationColour(l)) },
      legend: { title: second.name, columns: 4 },
    },
  };
  const ringed = dominant.size > 0 ? " A ring marks a sample that dominates a sum of squares." : "";
  const figure: Figure = {
    id: "cells",
    title: `${detail.feature} by ${first.name}${second ? ` and ${second.name}` : ""}`,
    caption: `Each point is a sample.${ringed}`,
    selects: "sample",
    numbers: () => ({
      columns: ["Sample", first.name, ...(second ? [second.name] : []), "Value"],
      rows: points.map(({ sample, level, within, value }) => [sample, level, ...(second ? [within] : []), value]),
    }),
    spec: {
      description: "One feature's values in each cell of the design.",
      height: 260,
      encoding: {
        x: {
          field: "level",
          type: "nominal",
          title: first.name,
          scale: { domain: first.levels, paddingInner: 0, paddingOuter: 0 },
          axis: {
            labels: first.levels.length <= 30,
            ticks: false,
            grid: first.levels.length <= 30,
            tickBand: "extent",
            labelAngle: first.levels.join("").length > 40 ? -45 : 0,
          },
        },
        xOffset: { field: "offset", type: "quantitative", scale: { domain: [0, 1] } },
        y: {
          field: "value",
          type: "quantitative",
          title: scaleWords[options.transform].replace(/^v/, "V"),
          scale: { zero: false, padding: 8 },
          axis: { grid: false },
        },
        tooltip: [
          { field: "sample" },
          { field: "level" },
          ...(second ? [{ field: "within", title: "with" }] : []),
          { field: "value", format: ".4g" },
        ],
      },
      layer: [
        {
          data: { values: points },
          mark: { type: "circle", size: dotSize(points.length), opacity: 0.9, color: accent, aria: false },
          encoding: { ...colour },
        },
        {
          data: { values: points.filter(({ sample }) => dominant.has(sample)) },
          mark: { type: "point", size: 220, stroke: "currentColor", strokeWidth: 1.5, opacity: 1 },
        },
      ],
    },
  };
  return [figure];
}

/** Drawn as standard deviations, which are in the feature's units and keep a wide interval from hiding the rest. */
export function intervalsFigure(detail: Detail, { options }: Study): Figure[] {
  if (detail.criterion === null) return [];
  const root = (variance: number | null = null): number | null => (variance === null ? null : Math.sqrt(variance));
  const values = detail.components.map((component, c) => ({
    component,
    sd: root(detail.variances[c]),
    lower: root(detail.intervals?.[c]?.lower),
    upper: root(detail.intervals?.[c]?.upper),
  }));
  const x = (field: string) =>
    ({ field, type: "quantitative", title: `Standard deviation (${scaleWords[options.transform]})` }) as const;
  const figure: Figure = {
    id: "intervals",
    title: `How well the components of ${detail.feature} are known`,
    caption: `Estimates with ${formatPercent(options.confidence)} profile-likelihood intervals. One that reaches zero is compatible with no variance at all.`,
    spec: {
      description: "Each component's standard deviation, with its interval.",
      height: Math.max(260, 30 * values.length),
      data: { values },
      encoding: {
        y: { field: "component", type: "nominal", title: null, scale: { domain: detail.components } },
        color: { ...componentColour(detail.design), legend: null },
        tooltip: [{ field: "component" }, ...["sd", "lower", "upper"].map((field) => ({ field, format: ".3g" }))],
      },
      layer: [
        { mark: { type: "rule", strokeWidth: 3 }, encoding: { x: x("lower"), x2: { field: "upper" } } },
        { mark: { type: "circle", size: 130, opacity: 1 }, encoding: { x: x("sd") } },
      ],
    },
  };
  return [figure];
}
