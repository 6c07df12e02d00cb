import type { Analysis } from "../../analysis.ts";
import { withDeferred } from "../../deferred.ts";
import type { Presentation, Selection } from "../../presentation.ts";
import { contrastsFigure, selectionFigure, solutionsFigure } from "./charts-of-contrasts.ts";
import { curveFigure, sampleMapFigure, sharesFigure } from "./charts-of-factorial.ts";
import { computeSources, type Sources, type SourcesFindings } from "./compute.ts";
import { sourcesOptions } from "./options.ts";
import { sourcesTables } from "./tables.ts";
import { answer, limits, methods, paragraphs } from "./words.ts";

function present(result: Sources, selection: Selection): Presentation {
  const sample = result.samples.indexOf(selection.sample as string);
  const drawers = [
    sharesFigure,
    ...(result.contrasts.length > 0 ? [contrastsFigure] : []),
    sampleMapFigure,
    ...(result.specifications.length > 1 ? [curveFigure] : []),
    ...(result.selection ? [selectionFigure] : []),
    ...(result.solutions.length > 0 ? [solutionsFigure] : []),
  ];
  const words = {
    ...answer(result),
    paragraphs: paragraphs(result),
    limits,
    methods: methods(result),
    choices: [],
  };
  return withDeferred(words, {
    figures: () => drawers.map((draw) => draw(result, sample)),
    tables: () => sourcesTables(result),
  });
}

export const sourcesAnalysis: Analysis<typeof sourcesOptions, SourcesFindings> = {
  name: "sources",
  title: "Sources",
  question: "Which choice makes the clusters unstable?",
  options: sourcesOptions,
  compute: computeSources,
  present,
};
