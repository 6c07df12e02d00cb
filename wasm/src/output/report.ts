// The report: one HTML file with no script, which asks for nothing outside itself.
import { counted } from "../format.ts";
import type { DataTable, Figure, Grid } from "../presentation.ts";
import { displayCell, figureNumbers, numericColumns } from "./cells.ts";
import { Markup, markup } from "./markup.ts";
import { reportStyle } from "./report-style.ts";
import { fileStem, type Section } from "./sections.ts";
import { baseName, commandLine, type Invocation, settingsOf } from "./settings.ts";

const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const mostColumns = 14;

/** A long table is printed by its first rows, and one that fits a page is printed whole. */
const rowsToShow = (count: number): number => (count <= 40 ? count : 20);

/** The SVG of each figure. */
type Drawings = Map<Figure, string>;

function gridMarkup(grid: Grid, label: string, file: string): Markup {
  const rows = grid.rows.slice(0, rowsToShow(grid.rows.length));
  const columns = grid.columns.slice(0, mostColumns);
  const align = numericColumns({ columns, rows: grid.rows }).map((numeric) => numeric && markup` class="number"`);
  const cut = [
    rows.length < grid.rows.length && `${rows.length} of ${counted(grid.rows.length, "row")}`,
    columns.length < grid.columns.length && `${columns.length} of ${counted(grid.columns.length, "column")}`,
  ].filter(Boolean);
  return markup`<div class="scroll" tabindex="0" role="group" aria-label="${label}"><table>
<thead><tr>${columns.map((column, c) => markup`<th scope="col"${align[c]}>${column}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${columns.map((_, c) => markup`<td${align[c]}>${displayCell(row[c])}</td>`)}</tr>\n`)}</tbody>
</table></div>${cut.length > 0 && markup`<p class="quiet">The first ${cut.join(" and ")}. All are in ${file}.</p>`}`;
}

function tableMarkup(table: DataTable, section: Section): Markup {
  return markup`<h3>${table.title}</h3>${table.caption && markup`<p class="quiet">${table.caption}</p>`}
${gridMarkup(table, table.title, `tables/${fileStem(section, table)}.csv`)}`;
}

function figureMarkup(figure: Figure, section: Section, drawings: Drawings): Markup {
  return markup`<figure${figure.wide && markup` class="wide"`}>
<figcaption><b>${figure.title}</b><span>${figure.caption}</span></figcaption>
<div role="img" aria-label="${figure.title}"><div aria-hidden="true">${new Markup(drawings.get(figure) ?? "")}</div></div>
<details><summary class="quiet">Numbers</summary>
${gridMarkup(figureNumbers(figure), figure.title, `charts/${fileStem(section, figure)}.csv`)}</details>
</figure>\n`;
}

function answersMarkup({ presentation: { parts } }: Section): Markup | undefined {
  const answers = parts?.map(({ command, question, answer, result }) => {
    const term = result ? markup`<a href="#${command}">${question}</a>` : question;
    return markup`<div><dt>${term}</dt><dd>${answer || "Not run."}</dd></div>\n`;
  });
  return answers && markup`<dl class="answers">${answers}</dl>`;
}

function findingsMarkup(section: Section, drawings: Drawings, toldNotes: string[]): Markup {
  const { result, presentation } = section;
  const { paragraphs, limits, figures, tables } = presentation;
  const notes = result.notes.filter((note) => !toldNotes.includes(note));
  // Each part lists its own.
  const settings = presentation.parts ? [] : settingsOf(result).map(({ text }) => text);
  return markup`${answersMarkup(section)}${paragraphs.map((paragraph) => markup`<p>${paragraph}</p>\n`)}
${limits && markup`<p class="limits">${limits}</p>`}
${notes.length > 0 && markup`<ul class="quiet">${notes.map((note) => markup`<li>${note}</li>`)}</ul>`}
${settings.length > 0 && markup`<p class="quiet"><b>Settings.</b> ${settings.join("; ")}.</p>`}
${figures.length > 0 && markup`<div class="figures">${figures.map((figure) => figureMarkup(figure, section, drawings))}</div>`}
${tables.filter(({ rows }) => rows.length > 0).map((table) => tableMarkup(table, section))}`;
}

/** A paragraph for each part and then for the whole, without the sentences that an earlier one has said. */
function methodsParagraphs(sections: Section[]): string[] {
  const said = new Set<string>();
  const isNew = (sentence: string): boolean => said.size < said.add(sentence).size;
  return sections
    .map(({ presentation }) =>
      presentation.methods
        .split(/(?<=\.)(?<!et al\.) (?=[A-Z\d])/)
        .filter(isNew)
        .join(" "),
    )
    .filter(Boolean);
}

export function reportHtml([whole, ...parts]: [Section, ...Section[]], drawings: Drawings, given: Invocation): string {
  const { result } = whole;
  const name = baseName(given.table);
  const { seed } = result.options as { seed?: number };
  const partMarkup = (part: Section): Markup => markup`<section id="${part.result.command}">
<p class="eyebrow">${part.question}</p><h2>${part.presentation.headline}</h2>
${findingsMarkup(part, drawings, result.notes)}</section>\n`;
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${whole.title} of ${name} · Holdfast</title>
<style>${new Markup(reportStyle)}</style></head>
<body><main>
<p class="eyebrow">Holdfast report · ${name} · ${counted(result.samples.length, "sample")}</p>
<h1>${whole.presentation.headline}</h1>
${findingsMarkup(whole, drawings, [])}
${parts.map(partMarkup)}
<section id="methods"><h2>Methods</h2>
${methodsParagraphs([...parts, whole]).map((text) => markup`<p>${text}</p>\n`)}
<p>Made with Holdfast ${result.version}${seed !== undefined && `, seed ${seed}`}. With the same files and version, this command gives the same numbers, and writes this report with every table and chart:</p>
<pre><code>${commandLine(result, given)} --out holdfast-results</code></pre>
</section>
</main></body></html>
`.text;
}
