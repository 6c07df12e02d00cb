import { counted, formatPercent, listed } from "../../../format.ts";
import type { DataTable, Presentation } from "../../../presentation.ts";
import { algorithmNames, preparationMethods } from "../../pipeline.ts";
import { nameOf, qqFigure, ratesFigure } from "./charts.ts";
import type { Calibrated, MethodRates } from "./compute.ts";

const percentRange = ([low, high]: [number, number]): string => `${formatPercent(low)} to ${formatPercent(high)}`;

function ratesTable({ methods, options }: Calibrated): DataTable {
  return {
    id: "rates",
    title: "Error rates",
    caption: "Shares of the simulated tables and of all comparisons, each followed by its 95% interval.",
    inSummary: true,
    columns: ["Method", "Any marker", "From", "To", `p ≤ ${options.fdr}`, "p from", "p to", "False markers a table"],
    rows: methods.map((rates) => [
      nameOf(rates),
      rates.anyDiscoveryRate,
      ...rates.anyDiscoveryInterval,
      rates.rejectionRate,
      ...rates.rejectionInterval,
      rates.meanDiscoveries,
    ]),
  };
}

function population({ options }: Calibrated): string {
  const kept = options.null === "correlated" ? "means, variances and correlations" : "means and variances";
  return `${counted(options.simulations, "table")} of one Gaussian population with this table's ${kept}`;
}

/** A gate that stays shut has done its work. */
const madeNoTest = ({ method, testedShare }: MethodRates): boolean => testedShare === 0 && method !== "gated";

function methodWords(rates: MethodRates, { options }: Calibrated): string {
  const { method, anyDiscoveryRate, anyDiscoveryInterval } = rates;
  if (madeNoTest(rates)) return `${nameOf(rates)}: no test could be made.`;
  const hasOtherNull = (method === "split" || method === "permutation") && options.null === "correlated";
  const why =
    hasOtherNull && anyDiscoveryInterval[0] > options.fdr
      ? " Its null is that a feature is unrelated to the others, which correlation alone breaks."
      : "";
  return `${nameOf(rates)}: a marker in ${formatPercent(anyDiscoveryRate)} of tables (${percentRange(anyDiscoveryInterval)}).${why}`;
}

function verdict({ methods, options }: Calibrated): Pick<Presentation, "headline" | "tone"> {
  const chosen = methods.filter(({ method }) => method !== "naive");
  const failing = chosen.filter(({ anyDiscoveryInterval: [low] }) => low > options.fdr);
  const level = formatPercent(options.fdr);
  if (failing.length > 0) {
    const headline = `${listed(failing.map(nameOf))} would find markers in over ${level} of tables like this that have no groups.`;
    return { headline, tone: "caution" };
  }
  const idle = chosen.filter(madeNoTest);
  if (idle.length > 0) return { headline: `${listed(idle.map(nameOf))} could make no test.`, tone: "caution" };
  const worst = Math.max(...chosen.map(({ anyDiscoveryRate }) => anyDiscoveryRate));
  const isSure = chosen.every(({ anyDiscoveryInterval: [, high] }) => high <= 2.5 * options.fdr);
  const subject = chosen.length > 1 ? "The chosen methods find markers in at most" : "The method finds markers in";
  const ending = isSure ? `in line with the level of ${level}` : "but more simulations are needed to be sure of that";
  return {
    headline: `${subject} ${formatPercent(worst)} of tables without groups, ${ending}.`,
    tone: isSure ? "positive" : "neutral",
  };
}

export function presentCalibration(result: Calibrated): Presentation {
  const { options, methods, preparation } = result;
  const groups =
    options.labelsFrom === "external"
      ? "compared between the given groups"
      : `split into ${options.k} clusters by ${algorithmNames[options.algorithm]} and tested`;
  return {
    ...verdict(result),
    paragraphs: [
      `${population(result)} were each ${groups}. They hold no groups, so every marker is false.`,
      ...methods.map((rates) => methodWords(rates, result)),
    ],
    limits:
      "This does not show power, or whether the table's own markers are real. The simulated tables have no skew, outliers or gradients.",
    methods: `${preparationMethods(options, preparation)} To estimate error rates, ${population(result)} were each ${groups}, with feature selection and scaling done again. Intervals are Clopper and Pearson's, at the effective number of tests for single comparisons (Korn and Graubard 1998).`,
    choices: [],
    figures: [ratesFigure(result), qqFigure(result)],
    tables: [ratesTable(result)],
  };
}
