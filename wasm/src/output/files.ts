import type { Envelope } from "../analysis.ts";
import type { Figure } from "../presentation.ts";
import { figureNumbers, portable } from "./cells.ts";
import { chartSvg, standaloneSpec } from "./chart.ts";
import { toCsv } from "./csv.ts";
import { toJson } from "./json.ts";
import { reportHtml } from "./report.ts";
import { type Section, sectionsOf } from "./sections.ts";
import type { Invocation } from "./settings.ts";

export const reportName = "report.html";

const stem = ({ result }: Section, { id }: { id: string }): string => `${result.command}-${id}`;

/** Everything that a result exports, by file name. `--out` writes these, and the page zips them. */
export async function outputFiles(
  result: Envelope,
  given: Invocation = { table: "TABLE", options: {} },
): Promise<Map<string, string>> {
  const files = new Map([[`${result.command}.json`, `${toJson(result)}\n`]]);
  const sections = sectionsOf(result);
  for (const section of sections) {
    for (const table of section.presentation.tables) files.set(`tables/${stem(section, table)}.csv`, toCsv(table));
    for (const figure of section.presentation.figures) {
      const name = stem(section, figure);
      files.set(`charts/${name}.vl.json`, `${JSON.stringify(standaloneSpec(figure), (_, value) => portable(value))}\n`);
      files.set(`charts/${name}.csv`, toCsv(figureNumbers(figure)));
      files.set(`charts/${name}.svg`, await chartSvg(figure, name));
    }
  }
  const drawing = (section: Section, figure: Figure): string => files.get(`charts/${stem(section, figure)}.svg`) ?? "";
  return files.set(reportName, reportHtml(sections, drawing, given));
}
