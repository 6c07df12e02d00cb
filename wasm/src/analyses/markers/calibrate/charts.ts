import { categoryColour, chartSize, highlight, muted } from "../../../charts/palette.ts";
import type { Figure } from "../../../presentation.ts";
import { methodNames } from "../options.ts";
import type { Calibrated, MethodRates } from "./compute.ts";

const names: Record<MethodRates["method"], string> = {
  ...methodNames,
  naive: "Ordinary (invalid)",
  external: "Welch's test",
};

export const nameOf = ({ method }: MethodRates): string => names[method];

function methodColour({ methods }: Calibrated) {
  const range = methods.map(({ method }, at) => (method === "naive" ? highlight : categoryColour(at)));
  return { field: "method", type: "nominal", title: null, scale: { domain: methods.map(nameOf), range } } as const;
}

const reference = { color: muted, strokeDash: [4, 4], strokeWidth: 1.5, aria: false };

export function ratesFigure(result: Calibrated): Figure {
  const values = result.methods.map((rates) => ({
    method: nameOf(rates),
    rate: rates.anyDiscoveryRate,
    low: rates.anyDiscoveryInterval[0],
    high: rates.anyDiscoveryInterval[1],
  }));
  const x = {
    type: "quantitative",
    title: "Tables with any false marker",
    axis: { format: "%" },
    scale: { domain: [0, 1] as number[] },
  } as const;
  const byMethod = {
    y: { field: "method", type: "nominal", title: null, scale: { domain: values.map(({ method }) => method) } },
    color: { ...methodColour(result), legend: null },
  } as const;
  const tooltip = [{ field: "method" }, ...["rate", "low", "high"].map((field) => ({ field, format: ".1%" }))];
  return {
    id: "rates",
    title: "How often noise gives markers",
    caption: "Bars are 95% intervals. A valid method lies at or left of the dashed line.",
    spec: {
      description: "The share of simulated tables in which each method reports a marker.",
      ...chartSize,
      data: { values },
      layer: [
        {
          data: { values: [{ rate: result.options.fdr }] },
          mark: { type: "rule", ...reference },
          encoding: { x: { ...x, field: "rate" } },
        },
        {
          mark: { type: "rule", strokeWidth: 3 },
          encoding: { ...byMethod, x: { ...x, field: "low" }, x2: { field: "high" } },
        },
        {
          mark: { type: "circle", size: 110, opacity: 1 },
          encoding: { ...byMethod, x: { ...x, field: "rate" }, tooltip },
        },
      ],
    },
  };
}

export function qqFigure(result: Calibrated): Figure {
  const values = result.methods.flatMap((rates) => rates.qq.map((point) => ({ method: nameOf(rates), ...point })));
  const most = Math.max(1, ...values.map(({ expected }) => expected));
  const highest = Math.min(Math.max(most, ...values.map(({ observed }) => observed)), 2.5 * most);
  return {
    id: "qq",
    title: "QQ plot of the p-values",
    caption:
      "All simulated tables together. Valid p-values lie on or below the dashed line. A comparison without a test counts as p = 1. The gate limits how many tables give markers, not how many each gives, so its line rises late and steeply.",
    spec: {
      description: "Observed against uniform p-values for each method, as minus log 10.",
      ...chartSize,
      data: { values },
      encoding: {
        x: { field: "expected", type: "quantitative", title: "Expected −log10 p", scale: { domain: [0, most] } },
        y: { field: "observed", type: "quantitative", title: "Observed −log10 p", scale: { domain: [0, highest] } },
      },
      layer: [
        {
          data: { values: [0, most].map((end) => ({ expected: end, observed: end })) },
          mark: { type: "line", ...reference },
        },
        {
          mark: { type: "line", strokeWidth: 2.5, clip: true },
          encoding: { color: methodColour(result), tooltip: [{ field: "method" }] },
        },
      ],
    },
  };
}
