import { InputError } from "../../wasm/src/errors.ts";
import { listed } from "../../wasm/src/format.ts";
import type { Lesson, Slider } from "./lesson.ts";

/** The position of each slider, and the seed of the toy table. */
export type Values = Record<string, number> & { seed: number };

const seed: Slider = { label: "Seed", min: 1, max: 1_000_000, step: 1, start: 1 };

function parsed(json: string): Record<string, unknown> {
  try {
    const given = JSON.parse(json);
    if (given?.constructor === Object) return given;
  } catch {
    // The message below says more than the parser's.
  }
  throw new InputError('The attribute "values" must be a JSON object, such as {"seed": 2}.');
}

function checked(key: string, value: unknown, { min, max, step }: Slider): number {
  const isOnStep = (steps: number): boolean => Math.abs(steps - Math.round(steps)) < 1e-9;
  if (typeof value === "number" && value >= min && value <= max && isOnStep((value - min) / step)) return value;
  throw new InputError(
    `The value "${key}" cannot be ${JSON.stringify(value)}. Give a number from ${min} to ${max}, in steps of ${step}.`,
  );
}

/** A lesson's own starting values, with those of the `values` attribute in their place. */
export function startingValues({ sliders }: Lesson, json: string | undefined): Values {
  const ranges = { ...sliders, seed };
  const given = parsed(json || "{}");
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(ranges, key));
  if (unknown !== undefined)
    throw new InputError(`This lesson has no value "${unknown}". It has ${listed(Object.keys(ranges))}.`);
  const entries = Object.entries(ranges).map(([key, range]) => [key, checked(key, given[key] ?? range.start, range)]);
  return Object.fromEntries(entries);
}
