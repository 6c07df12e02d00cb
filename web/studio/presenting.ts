import { present } from "../../wasm/src/analyses/registry.ts";
import type { Envelope } from "../../wasm/src/analysis.ts";
import { figureNumbers } from "../../wasm/src/output/cells.ts";
import type { DataTable, Figure, Grid, Presentation, Selection } from "../../wasm/src/presentation.ts";
import type { Source } from "./protocol.ts";

/** Enough for an audit's summary, a tab and its follow-up, before and after a click. */
const mostKept = 6;
let recent: { result: Envelope; key: string; presentation: Presentation }[] = [];

function presentationOf(result: Envelope, selection: Selection): Presentation {
  const key = JSON.stringify(selection);
  const known = recent.find((one) => one.result === result && one.key === key);
  const wanted = known ?? { result, key, presentation: present(result, selection) };
  recent = [wanted, ...recent.filter((one) => one !== wanted)].slice(0, mostKept);
  return wanted.presentation;
}

/** A presentation without its bulk: the charts' data, the tables' rows and the parts' results. */
export function outline({ result, selection }: { result: Envelope; selection: Selection }) {
  const { figures, tables, parts, ...words } = presentationOf(result, selection);
  return {
    ...words,
    figures: figures.map(({ spec, numbers: _, ...figure }) => ({ ...figure, description: spec.description })),
    tables: tables.map(({ columns: _, rows, ...table }) => ({ ...table, rowCount: rows.length })),
    parts: parts?.map(({ result: _, ...part }) => part),
  };
}

function itemAt(source: Source): Figure | DataTable {
  if (source.kind === "given") return { ...source.figure, numbers: () => source.numbers };
  const { result, selection, kind, id } = source;
  return presentationOf(result, selection)[kind].find((item) => item.id === id) as Figure | DataTable;
}

export const figureAt = (source: Source): Figure => itemAt(source) as Figure;

/** A table, or the numbers behind a figure. */
export function gridAt(source: Source): Grid {
  const item = itemAt(source);
  return "rows" in item ? item : figureNumbers(item);
}
