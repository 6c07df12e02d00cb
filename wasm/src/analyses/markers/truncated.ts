// A selective test's null distribution, drawn with and without the truncation.
import { accent, chartSize, highlight, muted } from "../../charts/palette.ts";
import type { Figure } from "../../presentation.ts";
import type { Conditioned } from "./result.ts";

export interface Truncated extends Required<Omit<Conditioned, "interval">> {
  /** Of a chi distribution. Without it, the statistic is normal. */
  degrees?: number;
}

/** Closer together towards the ends, where a far tail has all its weight. */
function spread(low: number, high: number): number[] {
  const steps = 160;
  return Array.from({ length: steps + 1 }, (_, i) => low + (high - low) * Math.sin((Math.PI * i) / (2 * steps)) ** 2);
}

function curves({ statistic, scale, truncation, degrees = 1 }: Truncated, [low, high]: [number, number]) {
  const logDensity = (x: number): number =>
    (degrees - 1) * Math.log(Math.max(x / scale, 1e-300)) - (x / scale) ** 2 / 2;
  const heights = (parts: number[][], peak: number) =>
    parts.flatMap((xs, part) => xs.map((x) => ({ part, x, height: Math.exp(logDensity(x) - peak) })));
  const visible = truncation
    .map(([from, to]) => ({ from: Math.max(from ?? low, low), to: Math.min(to ?? high, high) }))
    .filter(({ from, to }) => from < to);
  const parts = visible.map(({ from, to }) => spread(from, to));
  const truncated = heights(parts, Math.max(...parts.map((part) => Math.max(...part.map(logDensity)))));
  return {
    visible,
    truncated,
    ordinary: heights([spread(low, high)], logDensity(scale * Math.sqrt(degrees - 1))),
    weighty: [statistic, ...truncated.filter(({ height }) => height > 0.01).map(({ x }) => x)],
  };
}

/** From zero to past the statistic, unless the truncated null would then be too thin to see. */
function windowFor(test: Truncated): { domain: [number, number]; isClose: boolean } {
  const { statistic, scale, degrees } = test;
  const high = Math.max(1.2 * Math.abs(statistic), scale * (Math.sqrt(degrees ?? 0) + 4));
  const whole: [number, number] = [degrees === undefined ? -high : 0, high];
  const { weighty } = curves(test, whole);
  const [from, to] = [Math.min(...weighty), Math.max(...weighty)];
  const isClose = to > from && to - from < 0.2 * (whole[1] - whole[0]) && Math.abs(statistic) > 4 * scale;
  return { domain: isClose ? [from - 0.3 * (to - from), to + 0.3 * (to - from)] : whole, isClose };
}

export function truncatedFigure(test: Truncated, id: string, title: string, axis: string): Figure {
  const { domain, isClose } = windowFor(test);
  const { visible, ordinary, truncated } = curves(test, domain);
  const x = { field: "x", type: "quantitative", title: axis, scale: { domain, nice: false, zero: false } } as const;
  const y = { field: "height", type: "quantitative", title: "Density, scaled to its peak" } as const;
  return {
    id,
    title,
    caption:
      "Only values in the shaded bands would have given these clusters. The ordinary null (dashed) is cut down to them (blue), and p is the share of blue that is further from 0 than the observed value (orange)." +
      (isClose ? " This is a close view of the ordinary null's tail." : ""),
    numbers: () => ({ columns: ["Allowed from", "Allowed to"], rows: test.truncation }),
    spec: {
      description: "The null distribution, truncated to the values that give the same clusters.",
      ...chartSize,
      layer: [
        {
          data: { values: visible },
          mark: { type: "rect", color: accent, opacity: 0.1 },
          encoding: {
            x: { ...x, field: "from" },
            x2: { field: "to" },
            tooltip: [
              { field: "from", format: ".4~g" },
              { field: "to", format: ".4~g" },
            ],
          },
        },
        {
          data: { values: truncated },
          mark: { type: "area", color: accent, opacity: 0.7, aria: false },
          encoding: { x, y: { ...y, stack: null }, detail: { field: "part" } },
        },
        {
          data: { values: ordinary },
          mark: { type: "line", color: muted, strokeDash: [4, 3], strokeWidth: 1.5, aria: false },
          encoding: { x, y },
        },
        {
          data: { values: [{ x: test.statistic }] },
          mark: { type: "rule", color: highlight, strokeWidth: 2 },
          encoding: { x, tooltip: [{ field: "x", title: "Observed", format: ".4~g" }] },
        },
      ],
    },
  };
}
