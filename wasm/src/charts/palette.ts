// Colours that stay apart for colour-blind readers, on light and on dark backgrounds.

/** Okabe and Ito's palette, then some of Paul Tol's. */
const categories = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#d55e00",
  "#8f7fd1",
  "#c9bb2e",
  "#a33b6b",
  "#44aa99",
  "#997700",
  "#8c8c8c",
];

/** For metadata, so that it is not mistaken for the clusters beside it. */
const annotations = [
  "#77aadd",
  "#ee8866",
  "#bbcc33",
  "#aa4499",
  "#eedd88",
  "#44bb99",
  "#ffaabb",
  "#6a5acd",
  "#99ddff",
  "#aaaa00",
  "#bb5566",
  "#777777",
];

export const mostCategories = categories.length;

export const categoryColour = (index: number): string => categories[index % categories.length] as string;
export const annotationColour = (index: number): string => annotations[index % annotations.length] as string;

/** The user's data. */
export const accent = "#2b7fc0";
/** What is selected, or needs attention. */
export const highlight = "#d55e00";
/** References, thresholds and whatever is in the background. */
export const muted = "#8b939c";

export const sequential = ["#f7fbff", "#9ecae1", "#3182bd", "#08306b"];
export const diverging = ["#2166ac", "#92c5de", "#f7f7f7", "#f4a582", "#b2182b"];

/** The size of a chart, unless it is fitted to a page. */
export const chartSize = { width: 380, height: 240 };

/** The colour scale of clusters 1 to k. `slots` gives each a place in the palette other than its number. */
export function clusterScale(k: number, slots?: number[]): { domain: number[]; range: string[] } {
  const domain = Array.from({ length: k }, (_, c) => c + 1);
  return { domain, range: domain.map((_, c) => categoryColour(slots?.[c] ?? c)) };
}
