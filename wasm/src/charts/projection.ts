import type { TopLevelSpec } from "vega-lite";
import type { Projection } from "#core";
import { formatPercent } from "../format.ts";
import { dotSize, rings } from "./marks.ts";
import { chartSize } from "./palette.ts";
import type { Track } from "./tracks.ts";

interface Scatter {
  projection: Projection;
  /** Principal components, as opposed to the scaling of other distances. */
  isPca: boolean;
  samples: string[];
  colour: Track;
  /** The id of a sample to mark. */
  selected?: string | number | undefined;
}

const shapes = ["circle", "square", "triangle-up", "diamond", "triangle-down", "cross"];

export function projectionChart({ projection, isPca, samples, colour, selected }: Scatter): TopLevelSpec {
  const values = samples.map((sample, i) => ({
    sample,
    x: projection.x[i],
    y: projection.y[i],
    group: colour.values[i],
  }));
  const axis = (field: "x" | "y", number: number) => {
    const title = `${isPca ? "PC" : "Axis "}${number} (${formatPercent(projection[`${field}Share`])})`;
    return { field, type: "quantitative", title, scale: { zero: false, padding: 10 }, axis: { grid: false } } as const;
  };
  const group = { field: "group", type: colour.type, legend: { title: colour.name } };
  // Shapes repeat what the colours say, for readers who cannot tell those apart.
  const shape =
    "domain" in colour.scale
      ? { shape: { ...group, type: "nominal" as const, scale: { domain: colour.scale.domain, range: shapes } } }
      : {};
  return {
    description: "Samples on the two axes that hold most of their variance.",
    ...chartSize,
    height: 300,
    data: { values },
    encoding: { x: axis("x", 1), y: axis("y", 2) },
    layer: [
      {
        mark: { type: "point", filled: true, size: dotSize(samples.length), opacity: 0.85, aria: false },
        encoding: {
          color: { ...group, scale: colour.scale },
          ...shape,
          tooltip: [{ field: "sample" }, { field: "group" }],
        },
      },
      rings(
        values.filter(({ sample }) => sample === selected),
        260,
      ),
    ],
  };
}
