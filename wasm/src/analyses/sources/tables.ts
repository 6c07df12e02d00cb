import type { BySource, VarianceSplit } from "#core";
import type { DataTable } from "../../presentation.ts";
import { gridOf } from "../grid.ts";
import type { Sources } from "./compute.ts";
import { choices, contrastName, isCrossed, levelNames, levelsInWords } from "./levels.ts";
import { allSources, sourceNames } from "./options.ts";

const partNames: Record<keyof BySource, string> = { ...sourceNames, interactions: "Interactions" };

/** The sources that vary, and their interactions if there are any. */
const applicableParts = ({ shares }: Sources): (keyof BySource)[] =>
  [...allSources, "interactions" as const].filter((part) => shares[part] !== null);

const idsOf = ({ samples }: Sources, positions: number[]): string => positions.map((i) => samples[i]).join(", ");

function splitColumns(result: Sources): Record<string, (split: VarianceSplit) => string | number | null> {
  const shares = applicableParts(result).map((part) => [partNames[part], (split: VarianceSplit) => split.shares[part]]);
  return {
    Variance: (split) => split.totalVariance,
    "Main source": ({ mainSource }) => mainSource && sourceNames[mainSource],
    ...Object.fromEntries(shares),
    "Within specifications": (split) => split.withinSpecifications,
    "Between specifications": (split) => split.betweenSpecifications,
  };
}

function factorialTables(result: Sources): DataTable[] {
  const parts = [...allSources, "interactions" as const];
  const samples = result.bySample
    .map((split, i) => ({ ...split, i }))
    .sort((a, b) => b.totalVariance - a.totalVariance);
  const switchRates = result.oneAtATime.map(({ source, switchRates: rates }) => [
    `Switch rate: ${sourceNames[source].toLowerCase()}`,
    ({ i }: { i: number }) => rates[i],
  ]);
  return [
    {
      id: "shares",
      title: "Shares of the variance",
      caption: "Attributed adds to each share an equal part of every interaction that the source is in.",
      inSummary: true,
      ...gridOf(parts, {
        Source: (part) => partNames[part],
        Share: (part) => result.shares[part],
        Attributed: (part) => result.attributed[part],
        Levels: (part) => (part === "interactions" ? "" : levelsInWords(result, part)),
      }),
    },
    {
      id: "terms",
      title: "Main effects and interactions",
      ...gridOf(result.terms, {
        Term: ({ sources }) => sources.map((source) => sourceNames[source]).join(" × "),
        Variance: (term) => term.variance,
        Share: (term) => term.share,
      }),
    },
    {
      id: "clusters",
      title: "Shares by cluster",
      caption: "Over the pairs that the cluster's samples form with all others.",
      ...gridOf(result.byCluster, { Cluster: (_, c) => c + 1, ...splitColumns(result) }),
    },
    {
      id: "samples",
      title: "Shares by sample, least stable first",
      caption: "A switch rate is the share of one source's runs, all else at the baseline, that move the sample.",
      selects: "sample",
      ...gridOf(samples, {
        Sample: ({ i }) => result.samples[i],
        Cluster: ({ i }) => result.labels[i],
        ...splitColumns(result),
        ...(Object.fromEntries(switchRates) as object),
      }),
    },
  ];
}

function specificationsTable(result: Sources): DataTable {
  const names = levelNames(result);
  const varied = choices.filter((source) => result.shares[source] !== null);
  return {
    id: "specifications",
    title: "Specifications",
    caption: "Agreement with the baseline, over the resamples and seeds of each.",
    ...gridOf(result.specifications, {
      ...Object.fromEntries(varied.map((source) => [sourceNames[source], (fit) => names[source][fit[source]]])),
      "Mean ARI": (fit) => fit.meanAri,
      "Min ARI": (fit) => fit.minAri,
      "Max ARI": (fit) => fit.maxAri,
      "Samples that mostly switch": (fit) => fit.switched.length,
    }),
  };
}

function contrastTables(result: Sources): DataTable[] {
  const drivers = result.contrasts.flatMap((contrast) => contrast.drivers.map((driver) => ({ ...driver, contrast })));
  return [
    {
      id: "one-at-a-time",
      title: "One source at a time",
      caption: "Agreement is the share of samples that keep their cluster, after the best matching of labels.",
      inSummary: true,
      ...gridOf(result.oneAtATime, {
        Source: ({ source }) => sourceNames[source],
        Runs: (summary) => summary.runs,
        Agreement: (summary) => summary.meanAgreement,
        "Mean ARI": (summary) => summary.meanAri,
        "Min ARI": (summary) => summary.minAri,
        "Samples that ever switch": ({ switchRates }) => switchRates.filter(Boolean).length,
      }),
    },
    {
      id: "changes",
      title: "Each single change",
      ...gridOf(result.contrasts, {
        Source: ({ source }) => sourceNames[source],
        Change: (contrast) => contrastName(result, contrast) + (isCrossed(result, contrast) ? "" : " (not crossed)"),
        Agreement: ({ change }) => change.agreement,
        ARI: ({ change }) => change.ari,
        "Feature overlap": ({ overlap }) => overlap,
        Switched: ({ change }) => idsOf(result, change.switched),
      }),
    },
    {
      id: "drivers",
      title: "Features that drive the moves under other preprocessing",
      caption:
        "Pull is the feature's share of what draws the moved samples to their new clusters. Reweighting is the factor by which its share of the variance changed.",
      ...gridOf(drivers, {
        Preprocessing: ({ contrast }) => contrastName(result, contrast),
        Feature: (driver) => driver.feature,
        Pull: (driver) => driver.pull,
        Reweighting: (driver) => driver.reweighting,
      }),
    },
    {
      id: "selection",
      title: "Selection frequencies",
      caption: "Features that no resample selected are left out.",
      ...gridOf(result.selection?.features ?? [], {
        Feature: (feature) => feature,
        Frequency: (_, j) => result.selection?.frequencies[j],
      }),
    },
    {
      id: "solutions",
      title: "Solutions from single starts",
      caption: "A lower objective is better.",
      ...gridOf(result.solutions, {
        Solution: (_, s) => s + 1,
        Objective: (solution) => solution.objective,
        Starts: (solution) => solution.starts,
        Share: (solution) => solution.share,
        Converged: (solution) => solution.converged,
        "ARI with baseline": ({ change }) => change.ari,
        Switched: ({ change }) => idsOf(result, change.switched),
      }),
    },
  ];
}

export const sourcesTables = (result: Sources): DataTable[] =>
  [...factorialTables(result), specificationsTable(result), ...contrastTables(result)].filter(
    ({ rows }) => rows.length > 0,
  );
