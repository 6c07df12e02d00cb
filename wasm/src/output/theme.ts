import type { Config } from "vega-lite";
import { accent, categoryColour, diverging, mostCategories, sequential } from "../charts/palette.ts";

const legendEntryWidth = 85;

/** Legends go above a chart, or beside one that has many. Vega-Lite passes `layout` on, though its types omit it. */
function legendPlace(width: number, isCrowded: boolean): object {
  if (isCrowded && width >= 460) return { orient: "right", layout: { direction: "vertical", margin: 14 } };
  return {
    orient: isCrowded ? "bottom" : "top",
    columns: Math.max(2, Math.floor((width - 60) / legendEntryWidth)),
    layout: { direction: width < 700 ? "vertical" : "horizontal", margin: width < 700 ? 8 : 24 },
  };
}

/** The look of every chart. Ink is `currentColor`, so one drawing suits light and dark pages. */
export function theme(font: string, width: number, isCrowded: boolean): Config {
  const ink = "currentColor";
  const labels = { labelColor: ink, labelFontSize: 11, labelLimit: Math.min(160, width / 3) };
  const titles = { titleColor: ink, titleFontSize: 11.5, titleFontWeight: 600 as const };
  return {
    font,
    background: "transparent",
    padding: 4,
    view: { stroke: null, continuousHeight: 240 },
    // A label for each of thousands of marks helps nobody; each chart has a description and a table.
    aria: false,
    mark: { color: accent },
    rule: { color: ink },
    text: { color: ink },
    title: { color: ink, subtitleColor: ink, fontSize: 12, fontWeight: 600 },
    header: { ...labels, ...titles },
    axis: {
      ...labels,
      ...titles,
      labelOpacity: 0.8,
      labelPadding: 4,
      titlePadding: 8,
      domainColor: ink,
      domainOpacity: 0.35,
      tickColor: ink,
      tickOpacity: 0.35,
      tickSize: 4,
      gridColor: ink,
      gridOpacity: 0.08,
    },
    axisQuantitative: { tickCount: 5 },
    legend: {
      ...labels,
      ...titles,
      offset: 10,
      gradientLength: 140,
      gradientThickness: 8,
      symbolSize: 70,
      symbolBaseStrokeColor: ink,
      ...legendPlace(width, isCrowded),
    },
    range: {
      category: Array.from({ length: mostCategories }, (_, index) => categoryColour(index)),
      ramp: sequential,
      heatmap: sequential,
      diverging,
    },
  };
}
