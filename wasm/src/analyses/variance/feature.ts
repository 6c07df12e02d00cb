// What there is to say about one feature.
import { counted, formatNumber, formatPercent, listed, statedP } from "../../format.ts";
import type { DataTable, Presentation } from "../../presentation.ts";
import type { Detail } from "./compute.ts";
import { separationWords } from "./design-words.ts";
import { cellsFigure, intervalsFigure, type Study } from "./feature-charts.ts";
import { methodNames } from "./options.ts";
import { methods, percent, scaleWords, sharesWords, statusWords } from "./words.ts";

/** Intervals need a likelihood, so one feature is never fitted by moments. */
const likelihoodOf = ({ options }: Study) => (options.method === "ml" ? "ml" : "reml");

function spreadWords({ spread }: Detail): string[] {
  if (spread.length === 0) return [];
  const unequal = spread.filter((check) => check.unequal);
  if (unequal.length === 0) {
    return [`There is no sign of unequal residual spread across ${listed(spread.map(({ column }) => column))}.`];
  }
  return unequal.map(({ column, ratio, p }) => {
    const how =
      ratio === null ? "one level has none" : `the largest SD is ${formatNumber(ratio, 2)} times the smallest`;
    return `Residual spread differs across ${column}: ${how} (${statedP(p)}). The model assumes one spread, so its intervals may mislead.`;
  });
}

function influenceWords({ influence }: Detail): string[] {
  if (influence.length === 0) return [];
  const dominant = influence
    .filter((one) => one.dominant)
    .map(({ sample, totalShare, residualShare }) =>
      (residualShare ?? 0) > totalShare
        ? `${sample} (${percent(residualShare ?? 0)} of the residual)`
        : `${sample} (${percent(totalShare)} of the total)`,
    );
  return [
    dominant.length === 0
      ? "No sample dominates a sum of squares."
      : `More of a sum of squares than chance allows rests on ${listed(dominant, 4)}.`,
  ];
}

function contrastWords({ contrasts, residualDf, influence }: Detail): string[] {
  if (residualDf === null && influence.length > 0) {
    return ["The terms have too many levels for contrasts and for checks of the residuals."];
  }
  const lacking = contrasts.filter(({ estimate }) => estimate === null).length;
  if (lacking === 0) return [];
  const which =
    lacking === contrasts.length ? "any difference" : `${lacking} of the ${counted(contrasts.length, "difference")}`;
  return [`With every term fixed, the design cannot estimate ${which} between levels apart from the other terms.`];
}

function tables(detail: Detail, study: Study): DataTable[] {
  const { feature, components, variances, fractions, intervals, p, anova, contrasts, spread, influence } = detail;
  const level = formatPercent(study.options.confidence);
  const estimates: DataTable = {
    id: "estimates",
    title: `Components of ${feature}`,
    caption: `By ${methodNames[likelihoodOf(study)]}, with ${level} intervals for the variances. p tests a variance against zero.`,
    inSummary: true,
    columns: ["Component", "Share", "Variance", "Lower", "Upper", "p"],
    rows: (detail.criterion === null ? [] : components).map((name, c) =>
      [name, fractions[c], variances[c], intervals?.[c]?.lower, intervals?.[c]?.upper, p[c]].map(
        (cell) => cell ?? null,
      ),
    ),
  };
  const squares: DataTable = {
    id: "anova",
    title: `Analysis of variance of ${feature}`,
    caption:
      "The design is balanced, so variances also follow from the mean squares. A negative one is shown as it is.",
    inSummary: true,
    columns: ["Component", "df", "Sum of squares", "Mean square", "F", "p", "Moment estimate", "Note"],
    rows: (anova ?? []).map(({ df, sumOfSquares, meanSquare, f, p, estimate }, c) => [
      components[c] ?? "",
      ...[df, sumOfSquares, meanSquare, f, p, estimate],
      estimate < 0 ? "negative" : "",
    ]),
  };
  const estimable = contrasts.filter(({ estimate }) => estimate !== null);
  const differences: DataTable = {
    id: "contrasts",
    title: `Differences between levels in ${feature}`,
    caption: `With every term fixed, so they hold for these levels only. With an interaction, they average the cells that both levels have. ${level} intervals; p is not adjusted.`,
    inSummary: true,
    columns: ["Column", "Contrast", "Estimate", "Standard error", "Lower", "Upper", "p", "Note"],
    rows: (estimable.length > 0 ? [...estimable, ...contrasts.filter(({ estimate }) => estimate === null)] : []).map(
      ({ column, a, b, estimate, standardError, lower, upper, p }) => [
        column,
        a === null ? "per unit" : `${a} − ${b}`,
        ...[estimate, standardError, lower, upper, p],
        estimate === null ? "not estimable" : "",
      ],
    ),
  };
  const spreads: DataTable = {
    id: "spread",
    title: `Residual spread of ${feature}`,
    caption: "Levels with at least two residual degrees of freedom. p is Bartlett's, for the column as a whole.",
    columns: ["Column", "Level", "Residual SD", "df", "p"],
    rows: spread.flatMap(({ column, levels, p }) => levels.map(({ level, sd, df }) => [column, level, sd, df, p])),
  };
  const samples: DataTable = {
    id: "influence",
    title: `Samples that weigh most in ${feature}`,
    caption: "The share of each sum of squares that goes when the sample is removed.",
    selects: "sample",
    columns: ["Sample", "Of the total", "Of the residual", "Dominant"],
    rows: influence.map(({ sample, totalShare, residualShare, dominant }) => [
      sample,
      totalShare,
      residualShare,
      dominant,
    ]),
  };
  return [estimates, squares, differences, spreads, samples];
}

export function presentFeature(detail: Detail, study: Study): Presentation {
  const { feature, design, fractions, status, n } = detail;
  const fitted = fractions.every((fraction) => fraction !== null);
  const doubtful = detail.spread.some(({ unequal }) => unequal) || detail.influence.some(({ dominant }) => dominant);
  const basis = `From ${counted(n, "sample")}, on the ${scaleWords[study.options.transform]}.`;
  const checks = [basis, ...spreadWords(detail), ...influenceWords(detail), ...contrastWords(detail)];
  const ownDesign = detail.values.includes(null) ? separationWords(design) : [];
  return {
    headline: fitted
      ? `In ${feature}, ${sharesWords(design, fractions)}.`
      : `${feature} has no shares: ${statusWords[status]}.`,
    tone: fitted && !doubtful ? "neutral" : "caution",
    paragraphs: [checks.join(" "), ...ownDesign],
    limits: "A feature picked for its large share tends to overstate it, and these intervals do not allow for that.",
    methods: methods({ ...study.options, method: likelihoodOf(study) }, design, { hasIntervals: true, adjusts: false }),
    choices: [],
    figures: [...cellsFigure(detail, study), ...intervalsFigure(detail, study)],
    tables: tables(detail, study),
  };
}
