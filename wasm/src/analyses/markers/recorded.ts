// What a result says of its own settings.
import type { MarkerMethod, Preparation } from "#core";
import { listed } from "../../format.ts";
import { flagName } from "../../options.ts";
import { type ResolvedPipeline, resolvedPipeline } from "../pipeline.ts";
import type { Inputs } from "./inputs.ts";
import { type TestSettings, testShape } from "./options.ts";

type Given = "labels" | "donor" | "covariance" | "testTable";

/** A column stands by its name, and a file or an array as `true`. */
export type Recorded = Omit<TestSettings, Given> &
  ResolvedPipeline & { k: number } & Record<Given, string | true | null>;

export function recorded(settings: TestSettings, { options }: Inputs, done: Preparation): Recorded {
  const present = (value: unknown): true | null => (value === undefined ? null : true);
  const named = (value: unknown): string | true | null => (typeof value === "string" ? value : present(value));
  return {
    ...settings,
    ...resolvedPipeline(done),
    k: options.k,
    labels: named(settings.labels),
    donor: named(settings.donor),
    covariance: present(settings.covariance),
    testTable: present(settings.testTable),
  };
}

const ownOptions: Record<MarkerMethod, (keyof typeof testShape)[]> = {
  gated: [],
  selective: ["sigma", "covariance", "noise"],
  permutation: ["permutations"],
  split: ["testTable", "trainFraction"],
  "count-split": ["trainFraction", "counts", "dispersion"],
};

/** Names the options that were set for a method that was not run. */
export function unusedNotes(settings: TestSettings, methods: MarkerMethod[]): string[] {
  const used = (settings.labelsFrom === "external" ? [] : methods).flatMap((method) => ownOptions[method]);
  const unused = [...new Set(Object.values(ownOptions).flat())].filter(
    (key) => !used.includes(key) && settings[key] !== testShape[key].parse(undefined),
  );
  const flags = listed(unused.map((key) => `--${flagName(key)}`));
  return unused.length > 0 ? [`Only another --method uses ${flags}.`] : [];
}
