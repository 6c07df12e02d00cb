// The result of `markers`, and ways to look into it.
import type { MarkerMethod, Preparation } from "#core";
import type { Envelope } from "../../analysis.ts";
import type { Recorded } from "./recorded.ts";

/** `null` is an unbounded end. */
export type Ends = [low: number | null, high: number | null];

/** What only a selective test has. */
export interface Conditioned {
  statistic?: number;
  /** Under the null, statistic / scale is standard normal for a feature, and chi for a pair. */
  scale?: number;
  /** The values of the statistic that would have given the same clusters. */
  truncation?: Ends[];
  /** For the true difference in one feature. */
  interval?: Ends | null;
}

export interface GroupsTest extends Conditioned {
  a: number;
  b: number;
  /** Ignores where the labels came from, and is valid only if they came from outside the table. */
  naiveP: number | null;
  p: number | null;
}

export interface FeatureTest extends GroupsTest {
  feature: string;
  /** Mean of a minus mean of b. */
  difference: number | null;
  q: number | null;
}

export interface Group {
  label: number;
  name: string;
  size: number;
  /** More than one if clusters were merged. */
  clusters: number[];
}

export interface Statement {
  nullHypothesis: string;
  /** Which data and features made the labels. */
  labels: string;
  /** Which data were tested, and how. */
  tested: string;
}

export interface Tested {
  options: Recorded & { method: MarkerMethod };
  preparation: Preparation;
  /** The groups that were compared; `null` for a sample that was left out. */
  labels: (number | null)[];
  /** The same before any merging. */
  clusters: (number | null)[];
  groups: Group[];
  separationP: number | null;
  /** Features with a q at most the false discovery rate, the smallest p first. */
  markers: string[];
  /** How many the ordinary p-values would give. */
  naiveMarkers: number;
  /** Each pair of groups over all clustered features: its own gate, or its selective test. */
  pairs: GroupsTest[];
  tests: FeatureTest[];
  /** Samples that were tested and not clustered, with their nearest cluster. */
  heldOut: { sample: string; label: number }[];
  sigma: number | null;
  withinDonors: boolean;
}

export interface MarkersFindings extends Tested {
  notes: string[];
  statement: Statement;
  /** The z-scores of the leading markers, in the order of the samples. */
  profiles: { feature: string; values: (number | null)[] }[];
}

export type Markers = MarkersFindings & Envelope;

export const isExternal = ({ options }: Pick<Tested, "options">): boolean => options.labelsFrom === "external";

export const isMarker = ({ q }: FeatureTest, fdr: number): boolean => q !== null && q <= fdr;

/** By the valid p-value alone. Where the tests cannot tell markers apart, the larger difference leads. */
export function ranked(tests: FeatureTest[]): FeatureTest[] {
  const size = ({ p, difference }: FeatureTest): number => (p === null ? 0 : Math.abs(difference ?? 0));
  return [...tests].sort((x, y) => (x.p ?? 2) - (y.p ?? 2) || size(y) - size(x));
}

export const groupName = (groups: Group[], label: number | null): string | null =>
  groups.find((group) => group.label === label)?.name ?? null;

export const pairName = (groups: Group[], { a, b }: GroupsTest): string =>
  `${groupName(groups, a)} vs ${groupName(groups, b)}`;
