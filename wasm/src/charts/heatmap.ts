// Heat maps are drawn as one image: a mark for each cell would take seconds.
import { encode } from "fast-png";
import type { TopLevelSpec } from "vega-lite";
import { toBase64 } from "../output/base64.ts";
import { highlight, muted } from "./palette.ts";
import type { Track } from "./tracks.ts";

export interface Heatmap {
  description: string;
  rows: number;
  columns: number;
  /** Undefined cells are grey. */
  value(row: number, column: number): number | null;
  legend: { title: string; domain: [number, number]; colours: string[] };
  /** The ids of all samples, and their positions from left to right. Tracks are indexed like the ids. */
  samples: string[];
  order: number[];
  tracks: Track[];
  /** Shown beside the rows if there is room. */
  rowLabels?: string[];
  /** The id of a sample to mark. */
  selected?: string | number | undefined;
  /** What pointing at a sample's column shows beside its id, by name. */
  tip?: (sample: number) => Record<string, string>;
  width?: number;
  height?: number;
}

const shades = 255;
const mostTracks = 5;
const trackHeight = 14;

const channels = (colour: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

function shadesOf(colours: string[]): number[][] {
  return Array.from({ length: shades }, (_, shade) => {
    const position = (shade / (shades - 1)) * (colours.length - 1);
    const [low = [], high = low] = colours.slice(Math.floor(position)).map(channels);
    return low.map((channel, c) => Math.round(channel + (position % 1) * ((high[c] ?? 0) - channel)));
  });
}

function imageAddress({ rows, columns, value, legend }: Heatmap): string {
  const [low, high] = legend.domain;
  const data = new Uint8Array(rows * columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const cell = value(row, column);
      data[at++] =
        cell === null ? shades : Math.round(Math.min(Math.max((cell - low) / (high - low), 0), 1) * (shades - 1));
    }
  }
  const palette = [...shadesOf(legend.colours), channels(muted)];
  const png = encode({ width: columns, height: rows, data, channels: 1, depth: 8, palette }, { zlib: { level: 1 } });
  return `data:image/png;base64,${toBase64(png)}`;
}

const pixels = (field: string) => ({ field, type: "quantitative", scale: null, axis: null }) as const;

/** A strip for each sample. Strips thinner than a pixel would wash out, so a sample then stands for its neighbours. */
function stripsOf({ order }: Heatmap, width: number) {
  const count = Math.min(order.length, width);
  return Array.from({ length: count }, (_, strip) => ({
    left: (strip * width) / count,
    right: ((strip + 1) * width) / count,
    sample: order[Math.floor(((strip + 0.5) * order.length) / count)] as number,
  }));
}

/** One rectangle a strip while they are wide enough to point at, and one for each run of equal values otherwise. */
function trackCells(map: Heatmap, { values }: Track, width: number) {
  const isThin = width / map.order.length < 1.5;
  const cells: { left: number; right: number; sample: string | undefined; value: string | number | null }[] = [];
  for (const { left, right, sample } of stripsOf(map, width)) {
    const [last, value = null] = [cells.at(-1), values[sample]];
    if (isThin && last?.value === value) last.right = right;
    else cells.push({ left, right, sample: isThin ? undefined : map.samples[sample], value });
  }
  return cells.filter(({ value }) => value !== null);
}

/** The map is one image, so these unseen strips are what the pointer meets. */
function tipLayer(map: Heatmap, tip: NonNullable<Heatmap["tip"]>, width: number) {
  const values = stripsOf(map, width).map(({ sample, ...ends }) => ({
    sample: map.samples[sample],
    ...tip(sample),
    ...ends,
  }));
  return {
    data: { values },
    mark: { type: "rect" as const, fill: "transparent", aria: false },
    encoding: {
      x: pixels("left"),
      x2: { field: "right" },
      tooltip: ["sample", ...Object.keys(tip(0))].map((field) => ({ field })),
    },
  };
}

function trackLayer(map: Heatmap, track: Track, top: number, width: number) {
  return {
    data: { values: trackCells(map, track, width) },
    mark: { type: "rect" as const, y: top, y2: top + trackHeight - 2, aria: false },
    encoding: {
      x: pixels("left"),
      x2: { field: "right" },
      color: {
        field: "value",
        type: track.type,
        scale: track.scale,
        legend: { title: track.name, columns: 2, gradientLength: 60 },
      },
      tooltip: [{ field: "sample" }, { field: "value" }],
    },
  };
}

export function heatmap(map: Heatmap): TopLevelSpec {
  const { width = 400, height = width, legend, rowLabels = [] } = map;
  const tracks = map.tracks.slice(0, mostTracks);
  const top = tracks.length * trackHeight + 3;
  const step = width / map.order.length;
  const rowHeight = height / map.rows;
  const labels = [
    ...tracks.map(({ name }, t) => ({ text: name, y: (t + 0.45) * trackHeight })),
    ...(rowHeight >= 9 ? rowLabels.map((text, row) => ({ text, y: top + (row + 0.5) * rowHeight })) : []),
  ];
  const marked = map.order.findIndex((sample) => map.samples[sample] === map.selected);
  // A summary presents a result for its words alone, so the image is made when it is first read.
  let url: string | undefined;
  const image = {
    get url(): string {
      url ??= imageAddress(map);
      return url;
    },
  };
  return {
    description: map.description,
    width,
    height: top + height,
    view: { stroke: null },
    resolve: { scale: { color: "independent" } },
    layer: [
      {
        data: { values: [image] },
        mark: {
          type: "image",
          x: 0,
          y: top,
          width,
          height,
          align: "left",
          baseline: "top",
          aspect: false,
          smooth: false,
          aria: false,
        },
        encoding: { url: { field: "url" } },
      },
      {
        // Draws nothing, and gives the image its legend.
        data: { values: [] },
        mark: "rect",
        encoding: {
          color: {
            field: "value",
            type: "quantitative",
            scale: { domain: legend.domain, range: legend.colours, interpolate: "rgb" },
            legend: { title: legend.title, gradientLength: 80 },
          },
        },
      },
      ...tracks.map((track, t) => trackLayer(map, track, t * trackHeight, width)),
      {
        data: { values: labels },
        mark: { type: "text", x: -5, align: "right", fontSize: 10, limit: 110, aria: false },
        encoding: { y: pixels("y"), text: { field: "text" } },
      },
      {
        data: { values: marked < 0 ? [] : [{ left: marked * step, right: (marked + 1) * step }] },
        mark: { type: "rect", y: 0, y2: top + height, filled: false, stroke: highlight, strokeWidth: 1.5, aria: false },
        encoding: { x: pixels("left"), x2: { field: "right" } },
      },
      ...(map.tip ? [tipLayer(map, map.tip, width)] : []),
    ],
  };
}
