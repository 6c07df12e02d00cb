// Heat maps are drawn as one image: a mark for each cell would take seconds.
import { encode } from "fast-png";
import type { TopLevelSpec } from "vega-lite";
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
  let bytes = "";
  for (let at = 0; at < png.length; at += 8192) bytes += String.fromCharCode(...png.subarray(at, at + 8192));
  return `data:image/png;base64,${btoa(bytes)}`;
}

const pixels = (field: string) => ({ field, type: "quantitative", scale: null, axis: null }) as const;

/** One rectangle a sample while they are wide enough to point at, and one for each run of equal values otherwise. */
function trackCells({ samples, order }: Heatmap, { values }: Track, step: number) {
  const cells: { left: number; right: number; sample: string | undefined; value: string | number | null }[] = [];
  order.forEach((sample, position) => {
    const [last, value = null] = [cells.at(-1), values[sample]];
    if (step < 1.5 && last?.value === value) last.right += step;
    else
      cells.push({
        left: position * step,
        right: (position + 1) * step,
        sample: step < 1.5 ? undefined : samples[sample],
        value,
      });
  });
  return cells.filter(({ value }) => value !== null);
}

function trackLayer(map: Heatmap, track: Track, top: number, step: number) {
  return {
    data: { values: trackCells(map, track, step) },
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
  return {
    description: map.description,
    width,
    height: top + height,
    view: { stroke: null },
    resolve: { scale: { color: "independent" } },
    layer: [
      {
        data: { values: [{ url: imageAddress(map) }] },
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
      ...tracks.map((track, t) => trackLayer(map, track, t * trackHeight, step)),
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
    ],
  };
}
