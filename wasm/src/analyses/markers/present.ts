import { withDeferred } from "../../deferred.ts";
import type { Figure, Presentation, Selection } from "../../presentation.ts";
import { comparisonFigure, countsFigure, heatmapFigure } from "./charts.ts";
import { followUp } from "./feature.ts";
import { type GroupsTest, isExternal, type Markers, pairName, ranked } from "./result.ts";
import { pairsTable, samplesTable, testsTable } from "./tables.ts";
import { truncatedFigure } from "./truncated.ts";
import { limits, methods, verdictWords } from "./words.ts";

const allPairs = "All";

function pairFigures({ groups, preparation, sigma }: Markers, pair: GroupsTest | undefined): Figure[] {
  if (!pair) return [];
  const { statistic, scale, truncation } = pair;
  if (statistic === undefined || scale === undefined || !truncation) return [];
  const test = { statistic, scale, truncation, degrees: preparation.features.length };
  const axis = `${sigma === null ? "Mahalanobis distance" : "Distance"} between the means`;
  return [truncatedFigure(test, "pair-null", `Truncated null for ${pairName(groups, pair)}, on all features`, axis)];
}

export function presentMarkers(result: Markers, selection: Selection): Presentation {
  const { pairs, groups, profiles, markers } = result;
  const names = pairs.map((pair) => pairName(groups, pair));
  const pair = pairs[names.indexOf(String(selection.pair))];
  const ofPair = withDeferred(
    {},
    {
      tests: () => ranked(pair ? result.tests.filter(({ a, b }) => a === pair.a && b === pair.b) : result.tests),
    },
  );
  const selected = pair ? pairName(groups, pair) : allPairs;
  const words = {
    ...verdictWords(result),
    limits: limits(result),
    methods: methods(result),
    choices: pairs.length > 1 ? [{ key: "pair", label: "Pair", values: [allPairs, ...names], selected }] : [],
  };
  return withDeferred(words, {
    figures: () => [
      ...(isExternal(result) ? [] : [countsFigure(result), comparisonFigure(result, ofPair.tests, selection)]),
      ...(profiles.length > 0 ? [heatmapFigure(result, selection)] : []),
      ...pairFigures(result, pair ?? pairs[0]),
    ],
    tables: () => [testsTable(result, ofPair.tests), pairsTable(result, names), samplesTable(result)],
    followUp() {
      const { tests } = ofPair;
      const shown = tests.find(({ feature }) => feature === selection.feature) ?? (markers.length > 0 && tests[0]);
      return shown ? followUp(result, shown) : undefined;
    },
  });
}
