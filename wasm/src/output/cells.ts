// Tables as the page and the report show them.
import { formatNumber } from "../format.ts";
import type { Cell, Figure, Grid } from "../presentation.ts";

export function displayCell(cell: Cell | undefined): string {
  if (typeof cell === "number") return formatNumber(cell);
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return cell ?? "–";
}

/** Whether each column holds numbers, and so aligns to the right. */
export const numericColumns = ({ columns, rows }: Grid): boolean[] =>
  columns.map((_, c) => typeof (rows.find((row) => row[c] !== null)?.[c] ?? 0) === "number");

interface DataHolder {
  data?: { values?: unknown } | null;
  layer?: DataHolder[];
  vconcat?: DataHolder[];
  hconcat?: DataHolder[];
}

/** The records of each data set in a chart, outermost first. */
export function recordsIn(spec: object): Record<string, Cell>[][] {
  const { data, layer = [], vconcat = [], hconcat = [] } = spec as DataHolder;
  return [
    ...(Array.isArray(data?.values) ? [data.values] : []),
    ...[...layer, ...vconcat, ...hconcat].flatMap(recordsIn),
  ];
}

/** A chart may hold logarithms, whose last digits differ between JavaScript engines. Files leave those digits out. */
export function portable<Value>(value: Value): Value | number {
  return typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(10)) : value;
}

function largestDataSet({ spec }: Figure): Grid {
  const [records = []] = recordsIn(spec).sort((a, b) => b.length - a.length);
  const columns = [...new Set(records.flatMap(Object.keys))];
  return { columns, rows: records.map((record) => columns.map((column) => portable(record[column] ?? null))) };
}

const numbersByFigure = new WeakMap<Figure, Grid>();

/** The numbers behind a chart: those that it names, or else its largest data set. A matrix has a million, so they are kept. */
export function figureNumbers(figure: Figure): Grid {
  const numbers = numbersByFigure.get(figure) ?? figure.numbers?.() ?? largestDataSet(figure);
  numbersByFigure.set(figure, numbers);
  return numbers;
}
