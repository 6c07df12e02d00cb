// The studio is a worker that presents, draws, sorts and exports results, so that the page only shows what is ready.
import type { Envelope } from "../../wasm/src/analysis.ts";
import type { Figure, Grid, Selection } from "../../wasm/src/presentation.ts";

export const studioName = "studio";

/** Where the studio finds a figure or a table: in a result's presentation, or whole, as a lesson makes it. */
export type Source =
  | { result: Envelope; selection: Selection; kind: "figures" | "tables"; id: string }
  | { kind: "given"; figure: Omit<Figure, "numbers">; numbers: Grid };

/** An object in which each result is replaced by its number. A result is sent only once, to be kept under that number. */
export interface Numbered {
  fields: Record<string, unknown>;
  numbers: Record<string, number>;
}

export type Order =
  | ({ type: "keep"; number: number } & Numbered)
  | { type: "forget"; number: number }
  | ({ type: "ask"; number: number; service: string } & Numbered);

export type Answer = { number: number; value: unknown } | { number: number; problem: string };

/** The results among an object's fields, such as an audit's parts. */
export const innerResults = (holder: object): [string, Envelope][] =>
  Object.entries(holder).filter(([, field]) => typeof field?.command === "string" && Array.isArray(field.samples));
