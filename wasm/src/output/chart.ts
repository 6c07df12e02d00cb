// Turns a figure's Vega-Lite into a Vega view, for the page and for files alike.
import * as vega from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile, type TopLevelSpec } from "vega-lite";
import type { Figure } from "../presentation.ts";
import { themed } from "./layout.ts";

const fileFont = "Helvetica, Arial, sans-serif";
const fileInk = "#1d2430";

interface TextItem {
  font?: string;
  fontSize?: number;
  limit?: number;
}
type Measure = (item: TextItem, text: unknown) => number;

/** Wide enough for the common sans-serif fonts. */
function estimateWidth({ fontSize = 11 }: TextItem, text: unknown): number {
  const ems = (letter: string): number =>
    /[ijlft.,:;'|!() -]/.test(letter) ? 0.36 : /[a-z\d]/.test(letter) ? 0.63 : 0.78;
  return fontSize * [...String(text ?? "")].reduce((sum, letter) => sum + ems(letter), 0);
}

// Vega measures text on a canvas where it has one. Files use an estimate, so that the page and Node write the same bytes.
const { textMetrics } = vega as unknown as { textMetrics: { width: Measure } };
const measureWidth = textMetrics.width;
textMetrics.width = (item, text) => {
  const { limit, ...unlimited } = item;
  const width = (item.font === fileFont ? estimateWidth : measureWidth)(unlimited, text);
  // Vega asks both for a label's room and whether to shorten it. It shortens one that reaches its limit.
  return limit && limit > 0 ? Math.min(width, limit) : width;
};

/** Vega would only log an error, and leave the chart blank. Its warnings are for whoever writes a chart. */
const logger = vega.logger(vega.Error, undefined, (_method, _level, [failure]) => {
  throw failure;
});

interface SceneItem {
  marktype?: string;
  items?: SceneItem[];
  url: string;
  /** What Vega has loaded from `url`. */
  image?: object;
}

function imagesBelow({ marktype, items = [] }: SceneItem): SceneItem[] {
  if (marktype === "image") return items;
  return marktype === undefined || marktype === "group" ? items.flatMap(imagesBelow) : [];
}

export const sceneOf = (view: vega.View): SceneItem => (view.scenegraph() as unknown as { root: SceneItem }).root;

export const imagesIn = (view: vega.View): SceneItem[] => imagesBelow(sceneOf(view));

/** A chart that is laid out, and ready to be written as SVG. */
export async function viewOf(spec: TopLevelSpec): Promise<vega.View> {
  // The page's policy forbids eval, so expressions are interpreted.
  const runtime = vega.parse(compile(spec, { logger }).spec, undefined, { ast: true });
  const view = await new vega.View(runtime, { expr: expressionInterpreter, logger, renderer: "none" }).runAsync();
  // SVG needs only an image's address. Vega would try to load it, and then write the chart a second time.
  for (const item of imagesIn(view)) item.image = { url: item.url, src: item.url };
  return view;
}

/** The chart as a Vega-Lite file that any viewer draws as Holdfast does. */
export function standaloneSpec({ spec, wide, caption }: Figure): TopLevelSpec {
  const $schema = "https://vega.github.io/schema/vega-lite/v6.json";
  return {
    $schema,
    description: caption,
    ...themed(spec, { font: fileFont, width: wide ? 860 : 480, ink: fileInk }),
    background: "white",
  };
}

/** Vega numbers gradients and clips across all charts. These names depend on one chart alone. */
function withOwnIds(svg: string, prefix: string): string {
  const ids: string[] = [];
  const rename = (_: string, before: string, id: string): string => {
    if (!ids.includes(id)) ids.push(id);
    return `${before}${prefix}-${ids.indexOf(id)}`;
  };
  return svg.replace(/<[^>]+>/g, (tag) => tag.replace(/( id="|="url\(#)((?:p_)?gradient_\d+|clip\d+)/g, rename));
}

/** Engines differ in the last digits of a logarithm or a sine, and no screen shows a thousandth of a pixel. */
function withShortNumbers(svg: string): string {
  const shortened = (number: string): string => String(Number(Number(number).toFixed(3)));
  return svg.replace(/<[^>]+>/g, (tag) => tag.replace(/-?\d+\.\d{4,}(e-\d+)?/g, shortened));
}

/** The chart as an SVG file, dark on white. Its ids start with `name`, so that several can share a document. */
export async function chartSvg(figure: Figure, name: string): Promise<string> {
  const view = await viewOf(standaloneSpec(figure));
  const svg = withOwnIds(withShortNumbers(await view.toSVG()), name);
  // XML has no way to write most control characters, which an id may hold.
  return svg.replace(/[^\P{Cc}\t\n\r]/gu, "\uFFFD");
}
