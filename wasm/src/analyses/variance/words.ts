import type { FitStatus, Transform } from "#core";
import { counted, formatPercent, listed } from "../../format.ts";
import type { Tone } from "../../presentation.ts";
import type { Design, Variance } from "./compute.ts";
import { termsOf } from "./design-words.ts";
import type { ResolvedModel } from "./options.ts";

export const scaleWords: Record<Transform, string> = {
  none: "values as given",
  log2: "log2 values",
  "log-counts": "log2 normalised counts",
};

export const statusWords: Record<FitStatus, string> = {
  ok: "every variance is above zero",
  boundary: "a variance is estimated as zero",
  negative: "a moment estimate is negative, which suggests a variance near zero",
  confounded: "missing values leave some components inseparable",
  "not-converged": "the fit did not converge",
  constant: "all values are equal",
  "too-few-values": "too few values are present",
  "no-residual": "the terms fit the values exactly, leaving no residual",
  unbalanced: "missing values rule out the ANOVA formulas",
};

export const percent = (share: number): string =>
  share > 0 && share < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`;

/** "40% of the variance goes with a and 9% with b; 51% is residual" */
export function sharesWords({ components }: Design, shares: (number | null)[]): string {
  const parts = components.map(({ name }, c) => ({ name, share: shares[c] ?? 0 }));
  const last = parts.pop() ?? { name: "residual", share: 1 };
  const largest = parts.sort((a, b) => b.share - a.share).slice(0, 4);
  const phrases = largest.map(
    ({ name, share }, i) => `${percent(share)} ${i === 0 ? "of the variance goes " : ""}with ${name}`,
  );
  return phrases.length === 0
    ? `all of the variance is ${last.name}`
    : `${listed(phrases)}; ${percent(last.share)} is ${last.name}`;
}

export function headline({ design, summaries, options }: Variance): { headline: string; tone: Tone } {
  const fitted = summaries.at(-1)?.features ?? 0;
  if (fitted === 0) return { headline: "No feature's variance could be split.", tone: "caution" };
  const average = fitted === 1 ? "in the one feature fitted" : `on average over ${counted(fitted, "feature")}`;
  // An interaction that joins a nested factor or the residual is routine. Two factors that join are the main finding.
  const given = (name: string): boolean => design.factors.includes(name) || options.fixed.includes(name);
  for (const [c, component] of design.components.entries()) {
    const confounded = termsOf(design, component).flatMap(({ name }) => (given(name) ? name : []));
    if (confounded.length < 2 || component.kind === "residual") continue;
    const together = `Together they go with ${percent(summaries[c]?.mean ?? 0)} of the variance, ${average}.`;
    return { headline: `This design cannot tell ${listed(confounded)} apart. ${together}`, tone: "caution" };
  }
  const shares = sharesWords(
    design,
    summaries.map(({ mean }) => mean),
  );
  return { headline: `${average.replace(/^./, (letter) => letter.toUpperCase())}, ${shares}.`, tone: "neutral" };
}

function testWords({ components, summaries, design }: Variance): string[] {
  const found = summaries.flatMap(({ discoveries }, c) =>
    discoveries ? `${components[c]} (${counted(discoveries, "feature")})` : [],
  );
  const lacking = components.filter((_, c) => summaries[c]?.discoveries === 0);
  const evidence = [
    found.length > 0 && `evidence of variance with ${listed(found)}`,
    lacking.length > 0 && `too little evidence in any one feature for ${listed(lacking)}`,
  ].filter(Boolean);
  if (evidence.length === 0) return [];
  const overlapping = lacking.length > 0 && design.pairs.some(({ emptyCells }) => emptyCells > 0);
  const hidden = "Each test asks what a term adds to the others, so terms that nearly coincide can hide each other.";
  return [`At a 5% false discovery rate, there is ${evidence.join(", and ")}.`, ...(overlapping ? [hidden] : [])];
}

export function fitWords(result: Variance): string[] {
  const { features, options } = result;
  const statuses = (Object.keys(statusWords) as FitStatus[]).flatMap((status) => {
    const names = features.filter((fit) => fit.status === status).map(({ feature }) => feature);
    if (status === "ok" || names.length === 0) return [];
    const which = status === "boundary" ? "" : ` (${listed(names, 3)})`;
    return `In ${counted(names.length, "feature")}${which}, ${statusWords[status]}.`;
  });
  return [[`Variances are of the ${scaleWords[options.transform]}.`, ...testWords(result), ...statuses].join(" ")];
}

export const limits =
  "Shares describe how these samples vary under this model and on this scale. They do not show that a factor causes a " +
  "difference, or whether it is technical or biological: a factor stands for all that differs between its levels. " +
  "A variance of zero is an estimate, and does not show that there is no difference.";

export function methods(
  { random, fixed, method, transform, confidence }: ResolvedModel,
  design: Design,
  { hasIntervals, adjusts }: { hasIntervals: boolean; adjusts: boolean },
): string {
  const terms = [
    random.length > 0 && `random intercepts for ${listed(random, 64)}`,
    fixed.length > 0 && `fixed effects of ${listed(fixed, 100)}`,
  ].filter(Boolean);
  const estimator = {
    reml: "restricted maximum likelihood (Patterson and Thompson 1971)",
    ml: "maximum likelihood",
    anova: "equating the mean squares of the balanced analysis of variance to their expectations",
  }[method];
  const test =
    method === "anova"
      ? "by F tests"
      : "against zero by likelihood ratio, against an equal mixture of zero and chi-square on one degree of freedom (Self and Liang 1987)";
  const sums = design.components.filter(({ terms }) => terms.length > 1).map(({ name }) => name);
  return [
    `Each feature (${scaleWords[transform]}) was modelled with ${terms.join(", and ")}, leaving out its missing values.`,
    `Variances were estimated by ${estimator}, and expressed as fractions of their sum.`,
    sums.length > 0 && `Terms that the design could not separate were estimated as a sum (${listed(sums)}).`,
    fixed.length > 0 &&
      "The variance of the fitted fixed effects was shared among the covariates in proportion to their own.",
    random.length > 0 && `Components were tested ${test}.`,
    random.length > 0 && adjusts && "P-values were adjusted over features (Benjamini and Hochberg 1995).",
    hasIntervals && `Intervals are ${formatPercent(confidence)} profile-likelihood intervals.`,
  ]
    .filter(Boolean)
    .join(" ");
}
