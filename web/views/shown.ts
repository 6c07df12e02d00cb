// A result as the page holds it: its words, and where the studio finds each of its figures and tables.
import type { Envelope } from "../../wasm/src/analysis.ts";
import { figureNumbers } from "../../wasm/src/output/cells.ts";
import type { Figure, Selection } from "../../wasm/src/presentation.ts";
import { ask } from "../studio/client.ts";
import { innerResults, type Source } from "../studio/protocol.ts";

export async function shownResult(result: Envelope, selection: Selection) {
  const outline = await ask("outline", { result, selection });
  const source = (kind: "figures" | "tables", id: string): Source => ({ result, selection, kind, id });
  const inner = innerResults(result).map(([, part]) => part);
  return {
    ...outline,
    result,
    selection,
    figures: outline.figures.map((figure) => ({ ...figure, source: source("figures", figure.id) })),
    tables: outline.tables.map((table) => ({ ...table, source: source("tables", table.id) })),
    parts: outline.parts?.map((part) => ({ ...part, result: inner.find(({ command }) => command === part.command) })),
  };
}

export type Shown = Awaited<ReturnType<typeof shownResult>>;
export type ShownFigure = Shown["figures"][number];
export type ShownTable = Shown["tables"][number];
export type ShownPart = NonNullable<Shown["parts"]>[number];

/** A figure that the page has made itself. */
export function shownFigure(whole: Figure): ShownFigure {
  const { numbers: _, spec, ...words } = whole;
  const source: Source = { kind: "given", figure: { ...words, spec }, numbers: figureNumbers(whole) };
  return { ...words, description: spec.description, source };
}
