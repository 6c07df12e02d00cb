// Marks and channels that several analyses use.
import { highlight } from "./palette.ts";

/** A layer that rings some of a chart's points. */
export const rings = <Datum extends object>(values: Datum[], size = 170) =>
  ({
    data: { values },
    mark: { type: "point", size, stroke: highlight, strokeWidth: 2, opacity: 1, aria: false },
  }) as const;

/** The area of a dot, which shrinks as more of them share a chart. */
export const dotSize = (count: number): number => (count > 1500 ? 12 : count > 250 ? 18 : 55);

/** Spreads the points of a strip evenly and in the same way every time. */
export const spread = (index: number): number => (index * 0.618034) % 1;

export const spreadChannel = {
  field: "spread",
  type: "quantitative",
  scale: { domain: [-0.3, 1.3] as number[] },
} as const;

/** Agreement runs from chance, or below if some value does, to 1. */
export const ariChannel = (title: string, field = "ari") =>
  ({ field, type: "quantitative", title, scale: { domainMax: 1, zero: true, nice: false, padding: 8 } }) as const;

export const decimals = (field: string, title: string) => ({ field, title, format: ".2f" });
