import type { Cell, DataTable } from "../../presentation.ts";
import { gridOf } from "../grid.ts";
import type { FeatureFit, Variance } from "./compute.ts";
import { replicates } from "./design-words.ts";
import { scaleWords } from "./words.ts";

export function componentsTable({ design, summaries }: Variance): DataTable {
  return {
    id: "components",
    title: "Share of variance by component",
    caption: "Over all features. Significant counts those whose variance is above zero at q ≤ 0.05.",
    inSummary: true,
    columns: ["Component", "Levels", "Mean", "Lower quartile", "Median", "Upper quartile", "Significant", "Note"],
    rows: design.components.map(({ name, levels, kind, terms, poorlyEstimated }, c) => {
      const { mean = null, p25 = null, median = null, p75 = null, discoveries = null } = summaries[c] ?? {};
      const note = [
        kind === "fixed" && "fixed",
        terms.length > 1 && "inseparable",
        poorlyEstimated && "poorly estimated",
      ];
      return [name, levels, mean, p25, median, p75, discoveries, note.filter(Boolean).join(", ")];
    }),
  };
}

export function pairsTable({ design }: Variance): DataTable {
  const relations = {
    crossed: "crossed",
    "partly-crossed": "partly crossed",
    "first-in-second": "first nested in second",
    "second-in-first": "second nested in first",
    "one-to-one": "one to one",
  };
  return {
    id: "pairs",
    title: "How the factors meet",
    caption: "A connected pair of factors has one block.",
    inSummary: design.pairs.length > 1,
    columns: ["First", "Second", "Relation", "Cells", "Empty cells", "In a cell", "Blocks"],
    rows: design.pairs.map((pair) => [
      pair.first,
      pair.second,
      relations[pair.relation],
      pair.cells.length,
      pair.emptyCells,
      replicates(pair),
      pair.blocks,
    ]),
  };
}

export function featuresTable({ components, features, summaries, degreesOfFreedom, options }: Variance): DataTable {
  type Column = [title: string, read: (fit: FeatureFit) => Cell | undefined];
  const each = (columns: (name: string, c: number) => Column[]): Column[] => components.flatMap(columns);
  const columns: Column[] = [
    ["Feature", (fit) => fit.feature],
    ...each((name, c) => [[`Share: ${name}`, (fit) => fit.fractions[c]]]),
    ["Total variance", (fit) => fit.total],
    ["Status", (fit) => fit.status],
    ["Samples", (fit) => fit.n],
    ...each((name, c) =>
      summaries[c]?.discoveries === null
        ? []
        : [
            [`p: ${name}`, (fit) => fit.p[c]],
            [`q: ${name}`, (fit) => fit.q[c]],
          ],
    ),
    ...each((name, c) => [[`Variance: ${name}`, (fit) => fit.variances[c]]]),
    ...each((name, c) =>
      options.intervals
        ? [
            [`Lower: ${name}`, (fit) => fit.intervals?.[c]?.lower],
            [`Upper: ${name}`, (fit) => fit.intervals?.[c]?.upper],
          ]
        : [],
    ),
    ...each((name, c) =>
      degreesOfFreedom ? [[`Mean square: ${name} (${degreesOfFreedom[c]} df)`, (fit) => fit.meanSquares?.[c]]] : [],
    ),
  ];
  return {
    id: "by-feature",
    title: "Every feature",
    caption: `Variances are of the ${scaleWords[options.transform]}. Select a feature for its intervals, values and checks.`,
    selects: "feature",
    ...gridOf(features, Object.fromEntries(columns)),
  };
}
