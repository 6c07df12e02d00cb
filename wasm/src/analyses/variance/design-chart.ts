import { accent, sequential } from "../../charts/palette.ts";
import { counted } from "../../format.ts";
import type { Figure } from "../../presentation.ts";
import { byName } from "./columns.ts";
import type { Pair } from "./compute.ts";
import { pairWords } from "./design-words.ts";

export function designFigure(pair: Pair): Figure {
  const levels = (side: "first" | "second"): string[] =>
    [...new Set(pair.cells.map((cell) => cell[side]))].sort(byName);
  const [across, down] =
    levels("first").length >= levels("second").length ? (["first", "second"] as const) : (["second", "first"] as const);
  const axis = (side: "first" | "second") => {
    const domain = levels(side);
    const labelAngle = side === across && domain.join("").length > 40 ? -45 : 0;
    const title = `${pair[side]} (${counted(domain.length, "level")})`;
    return {
      field: side,
      type: "nominal",
      title,
      scale: { domain, paddingInner: domain.length <= 30 ? 0.03 : 0 },
      axis: { labels: domain.length <= 30, ticks: false, labelAngle },
    } as const;
  };
  const roomy = levels(across).length <= 16;
  const dark = 0.6 * pair.mostReplicates;
  const counts = (values: Pair["cells"], color: string) => ({
    data: { values },
    mark: { type: "text" as const, color, fontSize: 12 },
    encoding: { text: { field: "samples" } },
  });
  return {
    id: "design",
    title: `Samples by ${pair.first} and ${pair.second}`,
    caption: pairWords(pair),
    numbers: () => ({
      columns: [pair.first, pair.second, "Samples"],
      rows: pair.cells.map(({ first, second, samples }) => [first, second, samples]),
    }),
    spec: {
      description: "The number of samples in each cell of two factors. Empty cells are blank.",
      height: Math.min(280, 70 * levels(down).length),
      encoding: {
        x: axis(across),
        y: axis(down),
        tooltip: [{ field: "first", title: "Level" }, { field: "second", title: "With" }, { field: "samples" }],
      },
      layer: [
        {
          data: { values: pair.cells },
          mark: "rect",
          encoding: {
            color: {
              field: "samples",
              type: "quantitative",
              scale: { domain: [0, pair.mostReplicates], range: [sequential[1] ?? accent, sequential[3] ?? accent] },
              legend: roomy ? null : { title: "Samples", format: "d", tickMinStep: 1 },
            },
          },
        },
        // The cells keep their colours in dark mode, so their text does too.
        counts(
          pair.cells.filter(({ samples }) => roomy && samples < dark),
          "#0b1b2b",
        ),
        counts(
          pair.cells.filter(({ samples }) => roomy && samples >= dark),
          "#ffffff",
        ),
      ],
    },
  };
}
