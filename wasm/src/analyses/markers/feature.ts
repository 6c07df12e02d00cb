// One feature of a markers result, whose values the result itself does not hold.
import * as z from "zod";
import type { Analysis, Envelope, Findings } from "../../analysis.ts";
import { InputError } from "../../errors.ts";
import { formatNumber, formatPercent, statedP } from "../../format.ts";
import { choice } from "../../options.ts";
import type { Presentation, Selection } from "../../presentation.ts";
import { transformNames } from "../pipeline.ts";
import { featureValues } from "./compute.ts";
import { valuesFigure } from "./feature-chart.ts";
import { type FeatureTest, type Group, isExternal, isMarker, type Markers, pairName } from "./result.ts";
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

export type Detail = z.output<typeof options> & Findings & { values: (number | null)[] };

export function followUp(result: Markers, test: FeatureTest): NonNullable<Presentation["followUp"]> {
  const { labels, groups } = result;
  const { transform, fdr } = result.options;
  return { command: "marker", options: { transform, fdr, external: isExternal(result), labels, groups, test } };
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
  const evidence = p === null ? "" : ` (${statedP(p)}, ${statedP(q, "q")})`;
  const ordinary = external || naiveP === null ? "" : ` The ordinary test, with ${statedP(naiveP)}, is invalid.`;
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
