// Draws the page's charts, and keeps each one's marks to say what is under the pointer.
import * as vega from "vega";
import { fromBase64 } from "../../wasm/src/output/base64.ts";
import { recordsIn } from "../../wasm/src/output/cells.ts";
import { imagesIn, sceneOf, viewOf } from "../../wasm/src/output/chart.ts";
import { original, themed } from "../../wasm/src/output/layout.ts";
import type { Cell } from "../../wasm/src/presentation.ts";
import { figureAt } from "./presenting.ts";
import type { Source } from "./protocol.ts";

const font = "system-ui, sans-serif";
/** Past this many marks, SVG holds up the page as it is laid out, and makes scrolling stutter. */
const mostSvgMarks = 1500;

/** `version` changes whenever the picture does. */
export type Drawing = { version: number } & ({ svg: string } | { bitmap: ImageBitmap; width: number });

interface Stage {
  /** Tells one chart of the page from another. */
  chart: number;
  width: number;
  ink: string;
  pixelRatio: number;
  /** The version that the page has. */
  shown: number | undefined;
}

const charts = new Map<number, { key: string; version: number; view: vega.View; selects: string | undefined }>();
let versions = 0;

export async function canvasOf(view: vega.View, scale: number): Promise<OffscreenCanvas> {
  for (const item of imagesIn(view)) {
    // The policy forbids fetching even a data: address.
    const bytes = fromBase64(item.url.slice(item.url.indexOf(",") + 1));
    item.image = Object.assign(await createImageBitmap(new Blob([bytes])), { url: item.url, complete: true });
  }
  return (await view.toCanvas(scale)) as unknown as OffscreenCanvas;
}

/** Nothing, if the page already shows it. */
export async function draw(request: Source & Stage): Promise<Drawing | undefined> {
  const { chart, width, pixelRatio } = request;
  const { spec, selects } = figureAt(request);
  const isSvg = recordsIn(spec).reduce((sum, records) => sum + records.length, 0) <= mostSvgMarks;
  const ink = isSvg ? "currentColor" : request.ink;
  const key = JSON.stringify([spec, width, ink, isSvg || pixelRatio]);
  const known = charts.get(chart);
  if (known?.key === key && known.version === request.shown) return undefined;
  const view = await viewOf(themed(spec, { font, width, ink }));
  const version = ++versions;
  charts.set(chart, { key, version, view, selects });
  // The policy forbids style attributes. Only images have one, and the page's style sheet stands in for it.
  if (isSvg) return { version, svg: (await view.toSVG()).replace(/(<image [^>]*) style="[^"]*"/g, "$1") };
  const canvas = await canvasOf(view, pixelRatio);
  return { version, width: canvas.width / pixelRatio, bitmap: canvas.transferToImageBitmap() };
}

export const erase = ({ chart }: Pick<Stage, "chart">): void => void charts.delete(chart);

export interface Picked {
  tip: [string, Cell][] | undefined;
  /** What a click there selects. */
  value: string | number | undefined;
}

type Item = { tooltip?: Record<string, Cell>; datum?: Record<string, Picked["value"]> };

const probe = Object.assign(new OffscreenCanvas(1, 1).getContext("2d") ?? {}, { pixelRatio: 1 });
// Vega's types leave out its test of what a point hits.
const picker = Object.assign(new vega.CanvasHandler(), { context: () => probe }) as unknown as {
  pick(scene: object, x: number, y: number, groupX: number, groupY: number): Item | null;
};

/** A dot among thousands is three pixels wide, so a near miss counts. */
const nudges = [0, -2, 2, -4, 4]
  .flatMap((x, _, all) => all.map((y) => [x, y] as const))
  .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));

/** The mark at a point, in the chart's own pixels from its top left corner. */
export function pick({ chart, ...point }: { chart: number; x: number; y: number }): Picked | undefined {
  const { view, selects } = charts.get(chart) ?? {};
  if (!view) return undefined;
  const { left, top } = view.padding() as { left: number; top: number };
  for (const [across, down] of nudges) {
    const [x, y] = [point.x + across - left - view.origin()[0], point.y + down - top - view.origin()[1]];
    const { tooltip, datum } = picker.pick(sceneOf(view), x, y, x, y) ?? {};
    const value = selects && original(datum?.[selects] ?? undefined);
    if (tooltip || value !== undefined) return { tip: tooltip && Object.entries(tooltip), value };
  }
  return undefined;
}
