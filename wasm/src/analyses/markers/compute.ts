import type { Conditioning, MarkersResult, OpenRange, PairTest } from "#core";
import type { Context } from "../../analysis.ts";
import { toMatrix } from "../../table/table.ts";
import { preparationNotes } from "../pipeline.ts";
import { type Inputs, readInputs } from "./inputs.ts";
import { methodNotes } from "./notes.ts";
import { type MarkersSettings, withAlgorithm } from "./options.ts";
import { recorded, unusedNotes } from "./recorded.ts";
import {
  type Conditioned,
  type Ends,
  type FeatureTest,
  type Group,
  isMarker,
  type MarkersFindings,
  ranked,
  type Tested,
} from "./result.ts";
import { statement } from "./statement.ts";

const mostProfiles = 40;

const ends = ({ low, high }: OpenRange): Ends => [low, high];

function conditioned(given: Conditioning | null): Conditioned | null {
  return (
    given && { ...given, truncation: given.truncation.map(ends), interval: given.interval && ends(given.interval) }
  );
}

const fromOneOrNull = (labels: number[]): (number | null)[] => labels.map((label) => (label < 0 ? null : label + 1));

function groupsOf({ labels, clusters }: MarkersResult, { labelNames }: Inputs): Group[] {
  const distinct = (values: number[]): number[] => [...new Set(values)].filter((x) => x >= 0).sort((x, y) => x - y);
  return distinct(labels).map((label) => {
    const members = clusters.filter((_, i) => labels[i] === label);
    const own = distinct(members);
    const name = own.map((cluster) => labelNames[cluster] ?? cluster + 1).join("+");
    return { label: label + 1, name, size: members.length, clusters: own.map((cluster) => cluster + 1) };
  });
}

/** Every pair gives its best in turn, so that one strong contrast does not fill the heat map. */
function leadingMarkers(found: FeatureTest[]): string[] {
  const taken = new Map<string, number>();
  const turns = found.map(({ feature, a, b, difference }) => {
    const side = `${a} ${b} ${Math.sign(difference ?? 0)}`;
    taken.set(side, (taken.get(side) ?? 0) + 1);
    return { feature, turn: taken.get(side) as number };
  });
  return [...new Set(turns.sort((x, y) => x.turn - y.turn).map(({ feature }) => feature))].slice(0, mostProfiles);
}

export function featureValues(
  { core, table }: Context,
  transform: Tested["options"]["transform"],
  features: string[],
  standardise: boolean,
): MarkersFindings["profiles"] {
  if (features.length === 0) return [];
  const columns = features.map((feature) => table.features.indexOf(feature));
  const { rows, values } = core.markerValues(toMatrix(table), transform, columns, standardise);
  return features.map((feature, j) => ({
    feature,
    values: Array.from(values.subarray(j * rows, (j + 1) * rows), (value) => (Number.isFinite(value) ? value : null)),
  }));
}

export async function computeMarkers(context: Context, given: MarkersSettings): Promise<MarkersFindings> {
  const { core, table, execution } = context;
  const { method, fdr } = given;
  const settings = withAlgorithm(given, [method]);
  const inputs = await readInputs(core, table, settings);
  const result = core.markers(toMatrix(table), { ...inputs.options, method }, execution);

  const tests = result.tests.map(
    ({ feature, a, b, difference, naiveP, p, q, conditioning }): FeatureTest => ({
      feature: table.features[feature] as string,
      a: a + 1,
      b: b + 1,
      difference,
      naiveP,
      p,
      q,
      ...conditioned(conditioning),
    }),
  );
  const found = ranked(tests.filter((test) => isMarker(test, fdr)));
  const labels = fromOneOrNull(result.labels);
  const tested: Tested = {
    options: { ...recorded(settings, inputs, result.preparation), method },
    preparation: result.preparation,
    labels,
    clusters: fromOneOrNull(result.clusters),
    groups: groupsOf(result, inputs),
    separationP: result.separationP,
    markers: [...new Set(found.map(({ feature }) => feature))],
    naiveMarkers: result.naiveMarkers,
    pairs: result.pairs.map(({ a, b, naiveP, p, conditioning }: PairTest) => ({
      a: a + 1,
      b: b + 1,
      naiveP,
      p,
      ...conditioned(conditioning),
    })),
    tests,
    heldOut: [
      ...result.heldOut.map((i) => ({ sample: table.samples[i] as string, label: labels[i] as number })),
      ...result.testLabels.map((label, i) => ({ sample: inputs.testSamples[i] as string, label: label + 1 })),
    ],
    sigma: result.sigma,
    withinDonors: result.withinDonors,
  };
  return {
    ...tested,
    notes: [
      ...inputs.notes,
      ...preparationNotes(table, settings, result.preparation),
      ...unusedNotes(settings, [method]),
      ...methodNotes(tested),
    ],
    statement: statement(tested),
    profiles: featureValues(context, result.preparation.transform, leadingMarkers(found), true),
  };
}
