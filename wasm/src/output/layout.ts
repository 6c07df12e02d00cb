// Prepares an analysis's Vega-Lite for drawing at some width.
import { type Config, mergeConfig } from "vega";
import type { TopLevelSpec } from "vega-lite";
import { mapLeaves } from "./json.ts";
import { theme } from "./theme.ts";

interface Shape {
  width?: unknown;
  mark?: unknown;
  encoding?: Record<string, { scale?: unknown } | undefined>;
  layer?: Shape[];
  vconcat?: Shape[];
}

/** Its marks are placed in pixels, as a heat map's are, so it can be scaled but not stretched. */
const isRigid = ({ encoding, layer = [] }: Shape): boolean => encoding?.x?.scale === null || layer.some(isRigid);

function canStretch(shape: Shape): boolean {
  const isFaceted = ["row", "column", "facet"].some((channel) => shape.encoding?.[channel]);
  return Boolean(shape.mark ?? shape.layer) && typeof shape.width !== "object" && !isFaceted && !isRigid(shape);
}

/** Gives a chart this width, axes and legends included, if it can take any. */
function fitted(spec: TopLevelSpec, width: number): TopLevelSpec {
  const autosize = { type: "fit-x", contains: "padding" } as const;
  const { vconcat } = spec as Shape;
  if (canStretch(spec as Shape)) return { ...spec, autosize, width } as TopLevelSpec;
  if (!vconcat?.every(canStretch)) return spec;
  return { ...spec, autosize, vconcat: vconcat.map((part) => ({ ...part, width })) } as TopLevelSpec;
}

/**
 * Vega's parser takes these strings for names even in quotes, and its maps cannot hold `__proto__`. A user's id or
 * column may be any of them. With a trailing space, which Vega does not draw, each is an ordinary string.
 */
const isReserved = (text: unknown): text is string =>
  typeof text === "string" && (text === "if" || text in Object.prototype);

/** A value from a drawn chart's data, as the analysis gave it. */
export function original<Value>(value: Value): Value | string {
  return typeof value === "string" && isReserved(value.trimEnd()) ? value.trimEnd() : value;
}

interface Look {
  font: string;
  width: number;
  /** Stands in for `currentColor`, which neither a canvas nor a file can inherit. */
  ink: string;
}

export function themed(spec: TopLevelSpec, { font, width, ink }: Look): TopLevelSpec {
  const config = mergeConfig(theme(font, width, isRigid(spec as Shape)) as Config, (spec.config ?? {}) as Config);
  const drawable = (value: unknown) => (value === "currentColor" ? ink : isReserved(value) ? `${value} ` : value);
  return mapLeaves({ ...fitted(spec, width), config }, drawable) as TopLevelSpec;
}
