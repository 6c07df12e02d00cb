import type { AlgorithmStability } from "#core";
import type { Analysis } from "../../analysis.ts";
import { colourChoices } from "../../charts/tracks.ts";
import { withDeferred } from "../../deferred.ts";
import type { Presentation, Selection } from "../../presentation.ts";
import { stabilityFigures } from "./charts.ts";
import { computeStability, type Stability, type StabilityFindings } from "./compute.ts";
import { stabilityOptions } from "./options.ts";
import { stabilityTables } from "./tables.ts";
import { answer, limits, methods, paragraphs } from "./words.ts";

function present(result: Stability, selection: Selection): Presentation {
  const { specifications, options } = result;
  const found =
    specifications.find(({ algorithm }) => algorithm === selection.algorithm) ??
    (specifications[0] as AlgorithmStability);
  const words = {
    ...answer(result, found),
    paragraphs: paragraphs(result, found),
    limits: limits(result),
    methods: methods(result, found),
    choices: [
      { key: "algorithm", label: "Show algorithm", values: options.algorithm, selected: found.algorithm },
      ...colourChoices(result.annotations, selection),
    ].filter(({ values }) => values.length > 1),
  };
  return withDeferred(words, {
    figures: () => stabilityFigures(result, found, selection),
    tables: () => stabilityTables(result, found),
  });
}

export const stabilityAnalysis: Analysis<typeof stabilityOptions, StabilityFindings> = {
  name: "stability",
  title: "Stability",
  question: "Which samples and clusters are unstable?",
  options: stabilityOptions,
  compute: computeStability,
  present,
};
