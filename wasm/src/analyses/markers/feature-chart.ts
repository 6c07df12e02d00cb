import type { Envelope } from "../../analysis.ts";
import { dotSize, rings, spread, spreadChannel } from "../../charts/marks.ts";
import { chartSize } from "../../charts/palette.ts";
import type { Figure, Selection } from "../../presentation.ts";
import { transformNames } from "../pipeline.ts";
import { groupScale } from "./charts.ts";
import type { Detail } from "./feature.ts";
import { groupName } from "./result.ts";

export function valuesFigure(
  { test, samples, labels, groups, values, transform }: Detail & Envelope,
  chosen: Selection,
): Figure {
  const points = samples
    .map((sample, i) => ({
      sample,
      group: groupName(groups, labels[i] ?? null),
      value: values[i] ?? null,
      spread: spread(i),
    }))
    .filter(({ group, value }) => group !== null && value !== null);
  const scale = groupScale(groups);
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
          mark: { type: "circle", size: dotSize(points.length), opacity: 0.75, cursor: "pointer", aria: false },
          encoding: {
            xOffset: spreadChannel,
            y,
            color: { field: "group", type: "nominal", scale, legend: null },
            tooltip: [{ field: "sample" }, { field: "value", format: ".4~g" }],
          },
        },
        {
          transform: [
            { aggregate: [{ op: "mean", field: "value", as: "value" }], groupby: ["group"] },
            { calculate: "0.5", as: "spread" },
          ],
          mark: { type: "point", shape: "stroke", size: 2500, stroke: "currentColor", strokeWidth: 2, opacity: 1 },
          encoding: { xOffset: spreadChannel, y, tooltip: [{ field: "value", title: "Mean", format: ".4~g" }] },
        },
        {
          ...rings(points.filter(({ sample }) => sample === chosen.sample)),
          encoding: { xOffset: spreadChannel, y },
        },
      ],
    },
  };
}
