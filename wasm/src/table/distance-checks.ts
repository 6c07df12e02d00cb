import { InputError } from "../errors.ts";
import { quoted } from "./sheet.ts";

/** Of the largest distance. Programs that compute both halves, or work in single precision, differ by this much. */
const rounding = 1e-6;

/** Fills an empty half from the other, and reports whether it did. */
function mirrorTriangle(values: Float64Array, n: number): boolean {
  const isEmpty = (step: number, across: number): boolean => {
    for (let i = 1; i < n; i++)
      for (let j = 0; j < i; j++) if (!Number.isNaN(values[i * step + j * across])) return false;
    return true;
  };
  const [step, across] = isEmpty(1, n) ? [1, n] : isEmpty(n, 1) ? [n, 1] : [];
  if (step === undefined || across === undefined) return false;
  for (let i = 1; i < n; i++)
    for (let j = 0; j < i; j++) values[i * step + j * across] = values[j * step + i * across] as number;
  return true;
}

/**
 * Completes a square of distances in place, and makes it exactly symmetric. Row `i`, column `j` is at `j * n + i`.
 * @returns Whether it was a triangle.
 * @throws InputError naming the first cell that cannot be a distance.
 */
export function completeDistances(values: Float64Array, ids: string[]): boolean {
  const n = ids.length;
  const at = (i: number, j: number): number => values[j * n + i] as number;
  const cell = (i: number, j: number): string => `row ${quoted(ids[i] ?? "")}, column ${quoted(ids[j] ?? "")}`;
  let largest = 0;
  for (const value of values) if (value > largest && Number.isFinite(value)) largest = value;
  const slack = rounding * largest;

  const self = ids.findIndex((_, i) => Math.abs(at(i, i)) > slack);
  if (self >= 0) {
    const isLargest = ids.every((_, i) => at(i, i) >= largest - slack);
    const remedy = isLargest
      ? `These look like similarities: convert them to distances, such as ${at(self, self)} minus each value.`
      : "If these are measurements, leave out --distances and give --samples-in.";
    throw new InputError(
      `The cell in ${cell(self, self)} is ${at(self, self)}, but a sample's distance to itself is 0. ${remedy}`,
    );
  }
  const lowerIsEmpty = n > 1 && Number.isNaN(at(1, 0));
  const wasTriangle = n > 1 && mirrorTriangle(values, n);
  const checked = (i: number, j: number): number => {
    const value = at(i, j);
    if (!Number.isFinite(value)) {
      throw new InputError(
        `The distance in ${cell(i, j)} is missing. Every pair needs one: fill it in, or remove one of the two samples.`,
      );
    }
    if (value < -slack)
      throw new InputError(`The distance in ${cell(i, j)} is negative (${value}). Give distances of 0 or more.`);
    return value;
  };
  for (let later = 0; later < n; later++) {
    values[later * n + later] = 0;
    for (let earlier = 0; earlier < later; earlier++) {
      const [i, j] = lowerIsEmpty ? [earlier, later] : [later, earlier];
      const [one, other] = [checked(i, j), checked(j, i)];
      if (Math.abs(one - other) > slack) {
        throw new InputError(
          `The distances are not symmetric: ${cell(j, i)} is ${other}, but ${cell(i, j)} is ${one}. Correct one, or average the two halves.`,
        );
      }
      values[j * n + i] = values[i * n + j] = Math.max(0, one === other ? one : (one + other) / 2);
    }
  }
  return wasTriangle;
}
