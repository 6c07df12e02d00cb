import type { Analysis } from "../../analysis.ts";
import { colourChoices } from "../../charts/tracks.ts";
import { withDeferred } from "../../deferred.ts";
import type { Presentation, Selection } from "../../presentation.ts";
import { presentOpinions } from "../opinions/present.ts";
import { deltaAreaFigure, objectiveFigure, penalisedFigure, pValueFigure, rcsiFigure } from "./charts-by-k.ts";
import { cdfFigure, matrixFigure, projectionFigure, trackingFigure } from "./charts-of-samples.ts";
import { type Consensus, type ConsensusFindings, computeConsensus, opinionOptions } from "./compute.ts";
import { consensusOptions } from "./options.ts";
import { clustersTable, samplesTable, scoresTable } from "./tables.ts";
import { fitAt, limits, methods, outlierWords, usualK, verdictWords } from "./words.ts";

/** The page asks for second opinions by itself where they take about a second, and could matter. */
function wantsOpinions({ secondOpinions, samples, verdict, options }: Consensus): boolean {
  return !secondOpinions && !options.distances && verdict !== "none" && samples.length <= 150;
}

function present(result: Consensus, selection: Selection): Presentation {
  const fit = result.byK.find(({ k }) => k === Number(selection.k)) ?? fitAt(result, usualK(result));
  const { headline, tone, paragraphs } = verdictWords(result);
  const byK =
    result.options.simulations > 0 ? [objectiveFigure, rcsiFigure, pValueFigure] : [objectiveFigure, penalisedFigure];
  const opinions = result.secondOpinions && presentOpinions(result.secondOpinions);
  const words = {
    headline,
    tone,
    paragraphs: [
      ...paragraphs,
      ...outlierWords(result),
      ...(opinions ? [`${opinions.headline} ${opinions.limits}`] : []),
    ],
    limits: limits(result),
    methods: `${methods(result)} ${opinions?.methods ?? ""}`.trim(),
    choices: [
      { key: "k", label: "Show K", values: result.byK.map(({ k }) => k), selected: fit.k },
      ...colourChoices(result.annotations, selection),
    ],
    ...(wantsOpinions(result) && { followUp: { command: "opinions", options: opinionOptions(result, fit.k) } }),
  };
  return withDeferred(words, {
    figures: () => [
      matrixFigure(result, fit, selection),
      projectionFigure(result, fit, selection),
      ...byK.map((figure) => figure(result, fit.k)),
      trackingFigure(result, fit),
      cdfFigure(result, fit),
      deltaAreaFigure(result, fit.k),
    ],
    tables: () => [scoresTable(result), clustersTable(fit), samplesTable(result, fit), ...(opinions?.tables ?? [])],
  });
}

export const consensusAnalysis: Analysis<typeof consensusOptions, ConsensusFindings> = {
  name: "consensus",
  title: "Groups",
  question: "Are there groups, and how many?",
  options: consensusOptions,
  compute: computeConsensus,
  present,
};
