import type { Analysis, Envelope } from "../analysis.ts";
import { InputError } from "../errors.ts";
import type { Presentation, Selection } from "../presentation.ts";
import * as all from "./all.ts";

const readingOrder = ["audit", "inspect", "consensus", "stability", "sources", "markers", "calibrate", "variance"];

export const analyses: Analysis[] = (Object.values(all) as Analysis[]).sort(
  (a, b) => readingOrder.indexOf(a.name) - readingOrder.indexOf(b.name),
);

export function findAnalysis(name: string): Analysis {
  const found = analyses.find((analysis) => analysis.name === name);
  if (found) return found;
  const names = analyses.filter(({ hidden }) => !hidden).map((analysis) => analysis.name);
  throw new InputError(`There is no command "${name}". Choose from ${names.join(", ")}.`);
}

/** The words, Vega-Lite charts and tables for any result. */
export function present(result: Envelope, selection: Selection = {}): Presentation {
  return findAnalysis(result.command).present(result, selection);
}
