import type { Analysis } from "../../analysis.ts";
import { withDeferred } from "../../deferred.ts";
import type { Choice, Figure, Presentation, Selection } from "../../presentation.ts";
import { barsFigure, fractionsFigure, rankedBy, totalsFigure } from "./charts.ts";
import {
  computeFeature,
  computeVariance,
  type FeatureFindings,
  type Variance,
  type VarianceFindings,
} from "./compute.ts";
import { designFigure } from "./design-chart.ts";
import { designWords, separationWords } from "./design-words.ts";
import { presentFeature } from "./feature.ts";
import { featureOptions, varianceOptions } from "./options.ts";
import { componentsTable, featuresTable, pairsTable } from "./tables.ts";
import { fitWords, headline, limits, methods } from "./words.ts";

/** The parts of the features named in the options, with ids that tell them apart. */
function detailParts(result: Variance): Pick<Presentation, "paragraphs" | "figures" | "tables"> {
  const parts = result.details.map((detail) => presentFeature(detail, result));
  const numbered = <Part extends { id: string }>(list: Part[], d: number): Part[] =>
    list.map((part) => ({ ...part, id: `feature${d + 1}-${part.id}` }));
  return {
    paragraphs: parts.map(({ headline, paragraphs }) => [headline, ...paragraphs].join(" ")),
    figures: parts.flatMap(({ figures }, d) => numbered(figures, d)),
    tables: parts.flatMap(({ tables }, d) => numbered(tables, d)),
  };
}

function shareFigures(result: Variance, c: number, feature: string | undefined): Figure[] {
  const ranked = rankedBy(result.features, c);
  if (ranked.length === 0) return [];
  return [fractionsFigure(result), barsFigure(result, ranked, c, feature), totalsFigure(result, ranked, c, feature)];
}

function present(result: Variance, selection: Selection): Presentation {
  const { components, design, features } = result;
  const { random, fixed, method, confidence, transform } = result.options;
  const c = Math.max(0, components.indexOf(String(selection.component)));
  const names = features.map(({ feature }) => feature);
  const feature = names.find((name) => name === selection.feature);
  const pairNames = design.pairs.map(({ first, second }) => `${first} × ${second}`);
  const pairAt = Math.max(0, pairNames.indexOf(String(selection.factors)));
  const pair = design.pairs[pairAt];
  const choices: Choice[] = [
    { key: "component", label: "Component", values: components, selected: components[c] },
    ...(pairNames.length > 1 ? [{ key: "factors", label: "Map", values: pairNames, selected: pairNames[pairAt] }] : []),
    { key: "feature", label: "Feature", values: names, selected: feature },
  ];
  const details = detailParts(result);
  const inResult = feature === undefined || result.options.features.includes(feature);
  const words = {
    ...headline(result),
    paragraphs: [designWords(design), ...separationWords(design), ...fitWords(result), ...details.paragraphs].filter(
      Boolean,
    ),
    limits,
    methods: methods(result.options, design, {
      hasIntervals: result.options.intervals || result.details.length > 0,
      adjusts: true,
    }),
    choices,
    ...(!inResult && {
      followUp: { command: "variance-feature", options: { feature, random, fixed, method, confidence, transform } },
    }),
  };
  return withDeferred(words, {
    figures: () => [...(pair ? [designFigure(pair)] : []), ...shareFigures(result, c, feature), ...details.figures],
    tables: () => [featuresTable(result), componentsTable(result), pairsTable(result), ...details.tables],
  });
}

export const varianceAnalysis: Analysis<typeof varianceOptions, VarianceFindings> = {
  name: "variance",
  title: "Variance",
  question: "What goes with cohort or platform?",
  options: varianceOptions,
  compute: computeVariance,
  present,
};

export const varianceFeatureAnalysis: Analysis<typeof featureOptions, FeatureFindings> = {
  name: "variance-feature",
  title: "One feature",
  question: "What lies behind this feature's shares?",
  hidden: true,
  options: featureOptions,
  compute: computeFeature,
  present: (result) => presentFeature(result, result),
};
