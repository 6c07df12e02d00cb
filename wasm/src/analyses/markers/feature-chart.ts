import type { Envelope } from "../../analysis.ts";
import { chartSize, highlight } from "../../charts/palette.ts";
import type { Figure, Selection } from "../../presentation.ts";
import { transformNames } from "../pipeline.ts";
import { groupScale } from "./charts.ts";
import type { Detail } from "./feature.ts";
import { groupName } from "./result.ts";

export function valuesFigure(
  { test, samples, labels, groups, values, transform }: Detail & Envelope,
  chosen: Selection,
): Figure {
  const goldenRatio = (1 + Math.sqrt(5)) / 2;
  const points = samples
    .map((sample, i) => ({
      sample,
      group: groupName(groups, labels[i] ?? null),
      value: values[i] ?? null,
      jitter: (i * goldenRatio) % 1,
    }))
    .filter(({ group, value }) => group !== null && value !== null);
  const scale = groupScale(groups);
  const xOffset = { field: "jitter", type: "quantitative", scale: { domain: [-0.4, 1.4] as number[] } } as const;
  const y = {
    field: "value",
    type: "quantitative",
    title: transform === "none" ? "Value" : `Value (${transformNames[transform]})`,
    scale: { zero: false },
  } as const;
  return {
    id: "values",
    title: `${test.feature} in each group`,
    caption: "Each point is a sample, and each bar a group's mean.",
    selects: "sample",
    numbers: () => ({
      columns: ["Sample", "Group", "Value"],
      rows: points.map(({ sample, group, value }) => [sample, group, value]),
    }),
    spec: {
      description: "One feature's values by group.",
      ...chartSize,
      data: { values: points },
      encoding: {
        x: {
          field: "group",
          type: "nominal",
          title: "Group",
          scale: { domain: scale.domain },
          axis: { labelAngle: 0 },
        },
      },
      layer: [
        {
          mark: { type: "circle", size: points.length > 500 ? 12 : 45, opacity: 0.75, cursor: "pointer", aria: false },
          encoding: {
            xOffset,
            y,
            color: { field: "group", type: "nominal", scale, legend: null },
            tooltip: [{ field: "sample" }, { field: "value", format: ".4~g" }],
          },
        },
        {
          transform: [
            { aggregate: [{ op: "mean", field: "value", as: "value" }], groupby: ["group"] },
            { calculate: "0.5", as: "jitter" },
          ],
          mark: { type: "point", shape: "stroke", size: 2500, stroke: "currentColor", strokeWidth: 2, opacity: 1 },
          encoding: { xOffset, y, tooltip: [{ field: "value", title: "Mean", format: ".4~g" }] },
        },
        {
          data: { values: points.filter(({ sample }) => sample === chosen.sample) },
          mark: { type: "point", filled: false, size: 150, color: highlight, strokeWidth: 2, aria: false },
          encoding: { xOffset, y },
        },
      ],
    },
  };
}
