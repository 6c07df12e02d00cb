// One feature of a markers result, whose values the result itself does not hold.
import * as z from "zod";
import type { Analysis, Envelope, Findings } from "../../analysis.ts";
import { chartSize, highlight } from "../../charts/palette.ts";
import { InputError } from "../../errors.ts";
import { formatNumber, formatP, formatPercent } from "../../format.ts";
import { choice } from "../../options.ts";
import type { Figure, Presentation, Selection } from "../../presentation.ts";
import { transformNames } from "../pipeline.ts";
import { groupScale } from "./charts.ts";
import { featureValues } from "./compute.ts";
import { type FeatureTest, type Group, groupName, isExternal, isMarker, type Markers, pairName } from "./result.ts";
import { truncatedFigure } from "./truncated.ts";

const apiOnly = { apiOnly: true };

const options = z.strictObject({
  transform: choice(transformNames),
  fdr: z.number(),
  external: z.boolean(),
  labels: z.array(z.int().nullable()).meta(apiOnly),
  groups: z.custom<Group[]>(Array.isArray).meta(apiOnly),
  test: z.custom<FeatureTest>((test) => typeof test === "object" && test !== null).meta(apiOnly),
});

type Detail = z.output<typeof options> & Findings & { values: (number | null)[] };

export function followUp(result: Markers, test: FeatureTest): NonNullable<Presentation["followUp"]> {
  const { labels, groups } = result;
  const { transform, fdr } = result.options;
  return { command: "marker", options: { transform, fdr, external: isExternal(result), labels, groups, test } };
}

function valuesFigure(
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

function intervalWords({ test: { interval }, fdr }: Detail): string {
  if (!interval) return "";
  const [low, high] = interval.map((end, at) => (end === null ? ["−∞", "∞"][at] : formatNumber(end)));
  return ` Given the clusters, its ${formatPercent(1 - fdr)} interval runs from ${low} to ${high}.`;
}

function present(detail: Detail & Envelope, selection: Selection): Presentation {
  const { test, groups, fdr, external } = detail;
  const { feature, difference, p, q, naiveP, statistic, scale, truncation } = test;
  const finding = isMarker(test, fdr) ? "is a marker" : p === null ? "has no valid test" : "is not shown to differ";
  const evidence = p === null ? "" : ` (p = ${formatP(p)}, q = ${formatP(q)})`;
  const ordinary = external || naiveP === null ? "" : ` The ordinary p-value, ${formatP(naiveP)}, is invalid.`;
  const isSelective = statistic !== undefined && scale !== undefined && truncation !== undefined;
  return {
    headline: `${feature} ${finding} for ${pairName(groups, test)}${evidence}.`,
    tone: isMarker(test, fdr) ? "positive" : "neutral",
    paragraphs: [`The difference in means is ${formatNumber(difference)}.${intervalWords(detail)}${ordinary}`],
    limits: external ? "" : "Clusters differ in the features that made them, so the picture alone is no evidence.",
    methods: "",
    choices: [],
    figures: [
      valuesFigure(detail, selection),
      ...(isSelective
        ? [truncatedFigure({ statistic, scale, truncation }, "null", "Its truncated null", "Difference in means")]
        : []),
    ],
    tables: [],
  };
}

export const featureAnalysis: Analysis<typeof options, Detail> = {
  name: "marker",
  title: "Feature",
  question: "How does one feature differ?",
  hidden: true,
  options,
  compute(context, given) {
    const { transform, test } = given;
    if (!context.table.features.includes(test.feature)) {
      throw new InputError(`The table has no feature "${test.feature}". Run the marker tests on this table first.`);
    }
    const values = featureValues(context, transform, [test.feature], false)[0]?.values ?? [];
    return { ...given, options: { transform }, notes: [], values };
  },
  present,
};
