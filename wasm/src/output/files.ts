import type { Envelope } from "../analysis.ts";
import type { Figure } from "../presentation.ts";
import { figureNumbers, portable } from "./cells.ts";
import { chartSvg, standaloneSpec } from "./chart.ts";
import { toCsv } from "./csv.ts";
import { mapLeaves, toJson } from "./json.ts";
import { reportHtml } from "./report.ts";
import { fileStem, type Section, sectionsOf } from "./sections.ts";
import type { Invocation } from "./settings.ts";

async function drawingsOf(sections: Section[], draw: typeof chartSvg): Promise<Map<Figure, string>> {
  const drawings = new Map<Figure, string>();
  for (const section of sections) {
    for (const figure of section.presentation.figures)
      drawings.set(figure, await draw(figure, fileStem(section, figure)));
  }
  return drawings;
}

export async function reportOf(result: Envelope, given: Invocation, draw = chartSvg): Promise<string> {
  const sections = sectionsOf(result);
  return reportHtml(sections, await drawingsOf(sections, draw), given);
}

/** Everything that a result exports, by file name. `--out` writes these, and the page zips them. */
export async function outputFiles(result: Envelope, given: Invocation, draw = chartSvg): Promise<Map<string, string>> {
  const files = new Map([[`${result.command}.json`, `${toJson(result)}\n`]]);
  const sections = sectionsOf(result);
  const drawings = await drawingsOf(sections, draw);
  for (const section of sections) {
    for (const table of section.presentation.tables) files.set(`tables/${fileStem(section, table)}.csv`, toCsv(table));
    for (const figure of section.presentation.figures) {
      const name = `charts/${fileStem(section, figure)}`;
      files.set(`${name}.vl.json`, `${JSON.stringify(mapLeaves(standaloneSpec(figure), portable))}\n`);
      files.set(`${name}.csv`, toCsv(figureNumbers(figure)));
      files.set(`${name}.svg`, drawings.get(figure) ?? "");
    }
  }
  return files.set("report.html", reportHtml(sections, drawings, given));
}
