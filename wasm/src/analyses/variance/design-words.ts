// What the design can and cannot identify, in plain words.
import type { ComponentReport, TermReport } from "#core";
import { counted, listed } from "../../format.ts";
import type { Design, Pair } from "./compute.ts";

export const termsOf = ({ terms }: Design, component: ComponentReport): TermReport[] =>
  component.terms.flatMap((term) => terms[term] ?? []);

const namesOf = (terms: TermReport[]): string => listed(terms.map(({ name }) => name));

export function replicates({ fewestReplicates: fewest, mostReplicates: most }: Pair): string {
  return fewest === most ? counted(most, "sample") : `${fewest} to ${counted(most, "sample")}`;
}

export function pairWords(pair: Pair): string {
  const { first, second, cells, emptyCells, blocks } = pair;
  const filled = `${counted(cells.length, "cell")} of ${replicates(pair)}`;
  const nested = (inner: string, outer: string): string =>
    `Each level of ${inner} occurs with only one level of ${outer}, so it is nested: ${filled}.`;
  const apart =
    blocks > 1
      ? `They fall into ${blocks} blocks that share no level, so levels of different blocks cannot be compared directly.`
      : "Shared levels connect them all.";
  return {
    "one-to-one": `Each level of ${first} occurs with one level of ${second}, and the reverse: ${filled}.`,
    "first-in-second": nested(first, second),
    "second-in-first": nested(second, first),
    crossed: `Every level of ${first} occurs with every level of ${second}: ${filled}.`,
    "partly-crossed": `The factors ${first} and ${second} are partly crossed: ${filled}, and ${counted(emptyCells, "empty cell")}. ${apart}`,
  }[pair.relation];
}

function whyJoined(terms: TermReport[]): string {
  const own = terms.filter(({ kind }) => kind !== "residual");
  if (own.every(({ fate }) => fate === "one-sample-per-level")) {
    return `There is one sample in each level of ${namesOf(own)}, so without replicates it cannot be told from the residual.`;
  }
  if (own.length === terms.length && own.every(({ fate }) => fate === "same-groups")) {
    return `The terms ${namesOf(own)} divide the samples into the same groups, so a difference between the groups could belong to any of them.`;
  }
  return own.every(({ kind }) => kind === "fixed")
    ? `Among the covariates ${namesOf(own)}, one is determined by the rest.`
    : `In this design, variance can be moved among ${namesOf(terms)} without changing the fit.`;
}

/** One sentence for each sum of terms, each term left out, and the poorly estimated ones. */
export function separationWords(design: Design): string[] {
  const joined = design.components
    .filter(({ terms }) => terms.length > 1)
    .map((component) => `${whyJoined(termsOf(design, component))} Only the sum, ${component.name}, is given.`);
  const leftOut = design.terms
    .filter(({ component }) => component === null)
    .map(({ name, fate }) =>
      fate === "constant"
        ? `The term ${name} is left out, because it is the same in every sample.`
        : `The term ${name} is left out, because the fixed covariates already tell its levels apart: their share includes it.`,
    );
  const poor = design.components.filter(({ poorlyEstimated }) => poorlyEstimated);
  const few = listed(poor.map(({ name, levels }) => `${name} (${levels} levels)`));
  const poorly = `Poorly estimated: ${few}. So few levels say little about a variance; the contrasts of a single feature compare them directly.`;
  return [...joined, ...leftOut, ...(poor.length > 0 ? [poorly] : [])];
}

export function designWords(design: Design): string {
  const hasRandom = design.components.some(({ kind }) => kind === "random");
  // Equal groups make the ANOVA formulas hold even where factors coincide, but nobody would call that balanced.
  const coincide = design.pairs.some(({ relation }) => relation === "one-to-one");
  const even = coincide ? "The groups are equal in size." : "The design is balanced.";
  const balance = hasRandom && (design.balanced ? even : "The design is unbalanced.");
  // With many factors, the table of pairs has the rest.
  const notable = design.pairs.filter(({ relation, blocks }) => blocks > 1 || !relation.endsWith("crossed"));
  const pairs = design.pairs.length === 1 ? design.pairs : notable.slice(0, 4);
  const separable = design.terms.every(({ fate }) => fate === "separate")
    ? "Every term can be told from the others."
    : "";
  return [balance, ...pairs.map(pairWords), separable].filter(Boolean).join(" ");
}
