// From the user's column names to the terms of a model.
import type { VarianceDesign } from "#core";
import { InputError } from "../../errors.ts";
import { listed } from "../../format.ts";
import type { Annotation } from "../../table/table.ts";
import { levelsOf, toDesignColumn } from "./columns.ts";

/** The columns that one term crosses. */
type Term = Annotation[];

export interface Model {
  design: VarianceDesign;
  /** For each of the design's columns, the name of each level. */
  levels: string[][];
  random: string[];
  fixed: string[];
}

const technical = /cohort|platform|batch|study|site|cent(er|re)|plate|lane|flow.?cell|chip|\brun|\blab\b|instrument/i;

export const looksTechnical = (name: string): boolean => technical.test(name);

/** Columns that can be a random factor, those named like a batch first. */
export function candidateFactors(annotations: Annotation[]): string[] {
  const usable = annotations.filter((annotation) => {
    const filled = annotation.values.filter((value) => value !== null).length;
    const levels = levelsOf(annotation).length;
    return (
      annotation.kind === "category" &&
      levels >= 2 &&
      levels <= 0.75 * filled &&
      filled >= 0.8 * annotation.values.length
    );
  });
  const rank = ({ name }: Annotation): number =>
    /cohort|platform|batch/i.test(name) ? 0 : looksTechnical(name) ? 1 : 2;
  return usable.sort((a, b) => rank(a) - rank(b)).map(({ name }) => name);
}

/** A column's name may itself hold one of the signs, so each way to split the text is tried. */
function parse(text: string, annotations: Annotation[]): Term[] | undefined {
  const named = (name: string) =>
    annotations.find((column) => column.name === name) ?? annotations.find((column) => column.name === name.trim());
  const whole = named(text);
  if (whole) return [[whole]];
  // The weakest sign is split first, as in an R formula.
  for (const sign of ["*", "/", ":"]) {
    for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1)) {
      const left = parse(text.slice(0, at), annotations);
      const right = left && parse(text.slice(at + 1), annotations);
      if (!left || !right) continue;
      const outer = sign === "/" ? [left.flat()] : left;
      const crossed = outer.flatMap((a) => right.map((b) => [...new Set([...a, ...b])]));
      return [...(sign === ":" ? [] : left), ...(sign === "*" ? right : []), ...crossed];
    }
  }
  return undefined;
}

function noSuchColumn(text: string, annotations: Annotation[]): never {
  const names = annotations.map(({ name }) => name);
  throw new InputError(
    names.length > 0
      ? `The metadata has no column for "${text}". Its columns are ${listed(names, 20)}.`
      : `The term "${text}" needs metadata. Add a metadata file with a column of that name.`,
  );
}

function randomTerms(texts: string[], annotations: Annotation[]): Term[] {
  const terms = texts.flatMap((text) => {
    if (text.split(/[*/:]/).length > 10) throw new InputError(`The term "${text}" is too long. Cross fewer columns.`);
    return parse(text, annotations) ?? noSuchColumn(text, annotations);
  });
  if (terms.length > 63) throw new InputError(`That makes ${terms.length} random terms. Give at most 63.`);
  const same = (a: Term, b: Term): boolean => a.length === b.length && a.every((column) => b.includes(column));
  return terms.filter((term, t) => terms.findIndex((other) => same(term, other)) === t);
}

export function buildModel(annotations: Annotation[], random: string[], fixed: string[]): Model {
  const terms = randomTerms(random, annotations);
  const covariates = [...new Set(fixed)].map(
    (name) => annotations.find((column) => column.name === name) ?? noSuchColumn(name, annotations),
  );
  const empty = [...terms.flat(), ...covariates].find(({ values }) => values.every((value) => value === null));
  if (empty) throw new InputError(`The column "${empty.name}" is empty for these samples. Fill it in or leave it out.`);
  const twice = terms.find(([only, other]) => only && !other && covariates.includes(only))?.[0];
  if (twice) throw new InputError(`The column "${twice.name}" is given as both random and fixed. Choose one.`);

  // A number is categorical inside a random term, so one column can be needed in both forms.
  const factors = [...new Set([...terms.flat(), ...covariates.filter(({ kind }) => kind === "category")])];
  const numbers = covariates.filter(({ kind }) => kind === "number");
  return {
    design: {
      columns: [
        ...factors.map((column) => toDesignColumn(column, true)),
        ...numbers.map((column) => toDesignColumn(column)),
      ],
      random: terms.map((term) => term.map((column) => factors.indexOf(column))),
      fixed: covariates.map((column) =>
        column.kind === "number" ? factors.length + numbers.indexOf(column) : factors.indexOf(column),
      ),
    },
    levels: [...factors.map(levelsOf), ...numbers.map(() => [])],
    random: terms.map((term) => term.map(({ name }) => name).join(":")),
    fixed: covariates.map(({ name }) => name),
  };
}
