// Heat maps are drawn as one image: a mark for each cell would take seconds.
import type { TopLevelSpec } from "vega-lite";
import { type Cells, imageAddress } from "./image.ts";
import { highlight } from "./palette.ts";
import type { Track } from "./tracks.ts";

export interface Heatmap extends Cells {
  description: string;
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
  width: number;
  height: number;
}

const mostTracks = 5;
const trackHeight = 14;

const pixels = (field: string) => ({ field, type: "quantitative", scale: null, axis: null }) as const;

/** A strip for each sample. Strips thinner than a pixel would wash out, so a sample then stands for its neighbours. */
function stripsOf({ order, width }: Heatmap) {
  const count = Math.min(order.length, width);
  return Array.from({ length: count }, (_, strip) => ({
    left: (strip * width) / count,
    right: ((strip + 1) * width) / count,
    sample: order[Math.floor(((strip + 0.5) * order.length) / count)] as number,
  }));
}

/** For the end of a caption. */
export function thinningWords({ order, width }: Heatmap): string {
  const share = Math.round(order.length / width);
  return share > 1 ? ` The coloured strips show about one sample in ${share}.` : "";
}

/** One rectangle a strip while they are wide enough to point at, and one for each run of equal values otherwise. */
function trackCells(map: Heatmap, { values }: Track) {
  const isThin = map.width / map.order.length < 1.5;
  const cells: { left: number; right: number; sample: string | undefined; value: string | number | null }[] = [];
  for (const { left, right, sample } of stripsOf(map)) {
    const [last, value = null] = [cells.at(-1), values[sample]];
    if (isThin && last?.value === value) last.right = right;
    else cells.push({ left, right, sample: isThin ? undefined : map.samples[sample], value });
  }
  return cells.filter(({ value }) => value !== null);
}

/** The map is one image, so these unseen strips are what the pointer meets. */
function tipLayer(map: Heatmap, tip: NonNullable<Heatmap["tip"]>) {
  const values = stripsOf(map).map(({ sample, ...ends }) => ({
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

function trackLayer(map: Heatmap, track: Track, top: number) {
  return {
    data: { values: trackCells(map, track) },
    // Rectangles that only met would show seams.
    mark: { type: "rect" as const, y: top, y2: top + trackHeight - 2, x2Offset: 0.5, aria: false },
    encoding: {
      x: pixels("left"),
      x2: { field: "right" },
      color: {
        field: "value",
        type: track.type,
        scale: track.scale,
        legend: { title: track.name, columns: 2, gradientLength: 60, titlePadding: 7 },
      },
      tooltip: [{ field: "sample" }, { field: "value" }],
    },
  };
}

export function heatmap(map: Heatmap): TopLevelSpec {
  const { width, height, legend, rowLabels = [] } = map;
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
      ...tracks.map((track, t) => trackLayer(map, track, t * trackHeight)),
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
      ...(map.tip ? [tipLayer(map, map.tip)] : []),
    ],
  };
}
