// What a lesson is made of. The files in topics/ fill this in, and know nothing of the page.

import { present } from "../../wasm/src/analyses/registry.ts";
import type { Envelope } from "../../wasm/src/analysis.ts";
import type { Figure, Selection } from "../../wasm/src/presentation.ts";
import type { Table } from "../../wasm/src/table/table.ts";
import type { Noise } from "./toy.ts";

export interface Slider {
  label: string;
  min: number;
  max: number;
  step: number;
  start: number;
  /** The value in words, for the eye and for screen readers. */
  show?(value: number): string;
}

export interface Answer {
  text: string;
  /** Why it is right, or what it overlooks. */
  feedback: string;
  isRight?: boolean;
}

export interface Question {
  text: string;
  answers: Answer[];
}

export interface Reading {
  headline: string;
  detail: string;
  figures: Figure[];
}

export interface Bench {
  noise: Noise;
  analyse<Result extends Envelope>(command: string, table: Table, options: object): Promise<Result>;
}

export interface Lesson<Key extends string = string> {
  setUp: string[];
  /** Experiments to try in order, from the starting values. */
  steps: string[];
  sliders: Record<Key, Slider>;
  /** A reading must be true of any result, since a learner can draw new data. */
  run(values: Record<Key, number>, bench: Bench): Promise<Reading>;
  question: Question;
}

/** Charts stand in pairs. */
export const chartHeight = 250;

export const gapSlider = (max: number, start: number): Slider => ({
  label: "True gap between groups",
  min: 0,
  max,
  step: 1,
  start,
  show: (gap) => (gap === 0 ? "none" : `${gap} SD`),
});

/** One of an analysis's own figures, with words for a learner. */
export function borrowed(
  result: Envelope,
  words: Pick<Figure, "id" | "title" | "caption">,
  selection?: Selection,
): Figure {
  const found = present(result, selection).figures.find(({ id }) => id === words.id);
  if (!found) throw new Error(`The ${result.command} analysis drew no figure "${words.id}".`);
  const { selects: _, ...figure } = found;
  return { ...figure, ...words, spec: { ...figure.spec, height: chartHeight } as Figure["spec"] };
}
