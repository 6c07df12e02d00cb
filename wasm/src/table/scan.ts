// One pass over a table of measurements, which puts each number straight in its place.
import { type Body, notANumber, walkRows } from "./body.ts";
import type { Column } from "./columns.ts";
import type { Format, SidewaysRow } from "./formats.ts";
import { Grid } from "./grid.ts";
import { checkHeldText } from "./limits.ts";
import { areLabels, isWhole, isWord, looksMissing, looksNumeric } from "./numbers.ts";
import { isFilled, label, lasting, type Row, textAt } from "./sheet.ts";
import type { Orientation } from "./table.ts";
import { isCountSummary, namesAverages, namesGroups, namesTotals } from "./vocabulary.ts";

export interface Plan {
  columns: Column[];
  samplesIn: Orientation;
  format: Format | undefined;
  /** No fewer than the rows of data. */
  capacity: number;
}

/** The cells of a column that are neither numbers nor missing. */
interface Faults {
  first: { line: number; id: string; cell: string };
  areAllWords: boolean;
}

export class Scan {
  readonly ids: string[] = [];
  readonly lines: number[] = [];
  /** The positions in the file of the columns of measurements. */
  readonly measured: number[];
  readonly grid: Grid;
  /** The cells of each column of annotations, by its position. */
  readonly texts = new Map<number, string[]>();
  readonly sideways: SidewaysRow[] = [];
  /** How often each unusual way to write a missing value occurs. */
  readonly oddMissing = new Map<string, number>();
  hasCountSummary = false;
  /** By the position among the measured columns. */
  readonly #faults = new Map<number, Faults>();
  readonly #idAt: number;
  readonly #glance: number[];
  readonly #plan: Plan;
  readonly #body: Body;
  /** A row such as "Total", which is data only if more rows follow. */
  readonly #summaries: Row[] = [];

  private constructor(body: Body, plan: Plan) {
    const { columns, capacity } = plan;
    this.#body = body;
    this.#plan = plan;
    this.#idAt = columns.findIndex(({ role }) => role === "id");
    this.measured = [...columns.keys()].filter((c) => columns[c]?.role === "measurement");
    this.#glance = this.measured.filter((_, m) => m % Math.ceil(this.measured.length / 8) === 0);
    const describing = [...columns.keys()].filter((c) => columns[c]?.role === "annotation");
    // Of the columns that describe features, only the first is used: it names those without an id.
    for (const c of plan.samplesIn === "rows" ? describing : describing.slice(0, 1)) this.texts.set(c, []);
    checkHeldText(capacity * this.texts.size);
    this.grid = new Grid(capacity, this.measured.length, plan.samplesIn);
  }

  static async of(body: Body, plan: Plan): Promise<Scan> {
    const scan = new Scan(body, plan);
    const { names, line } = body.header;
    const fewest = line === null ? names.length : names.findLastIndex(isFilled) + 1;
    const textColumns = [...names.keys()].filter((c) => plan.columns[c]?.role !== "measurement");
    const walk = { expected: plan.capacity, fewest, most: names.length, textColumns, closing: plan.format?.closing };
    await walkRows(body, walk, (row) => scan.#take(row));
    for (const row of scan.#summaries) body.journal.skip(row, "a total or an average of the rows above");
    return scan;
  }

  #take(row: Row): void {
    const { samplesIn, format } = this.#plan;
    const id = label(textAt(row, this.#idAt));
    if (isCountSummary(id)) {
      this.hasCountSummary = true;
      this.#body.journal.skip(row, "the counting program's tallies, which are not genes");
    } else if (this.sideways.length < (format?.leadingRows ?? 0)) {
      this.#keepSideways(id, row);
    } else if (!format && this.#describesColumns(row, id)) {
      if (samplesIn === "columns") this.#keepSideways(id || `line ${row.line}`, row);
      else this.#body.journal.skip(row, "text below the header, such as units");
    } else if (!format && this.ids.length > 1 && (namesTotals(id) || (samplesIn === "rows" && namesAverages(id)))) {
      this.#summaries.push(lasting(row));
    } else {
      for (const held of this.#summaries) this.#store(held, label(textAt(held, this.#idAt)));
      this.#summaries.length = 0;
      this.#store(row, id);
    }
  }

  #describesColumns(row: Row, id: string): boolean {
    const { measured } = this;
    const measurements = (): string[] => measured.map((c) => row.cells[c] ?? "");
    if (this.#plan.samplesIn === "rows") {
      const mayBeUnits = this.ids.length === 0 && (looksMissing(id) || /unit|type|descr|label/i.test(id));
      return (
        mayBeUnits &&
        !measurements().some(looksNumeric) &&
        areLabels(measurements()) &&
        (measured.length > 1 || this.#idAt >= 0)
      );
    }
    const isCode = (cell: string): boolean =>
      looksMissing(cell) || (isWhole(cell) && Number(cell) <= 10 + measured.length);
    if (namesGroups(id) && measurements().every(isCode)) return true;
    if (row.lifted?.unread.length === 0) return false;
    // A glance at a few cells spares the rows of numbers, which are nearly all, a second reading.
    return this.#glance.some((c) => isWord(textAt(row, c))) && measured.length > 1 && areLabels(measurements());
  }

  #keepSideways(name: string, { cells }: Row): void {
    checkHeldText((this.sideways.length + 1) * cells.length);
    this.sideways.push({ name, cells: cells.map(label) });
  }

  #store(row: Row, id: string): void {
    const { line } = row;
    this.#body.numbers.readRow(
      row,
      (m) => this.measured[m] as number,
      this.grid.addRow(),
      (m, cell) => this.#tally(m, line, id, cell),
    );
    for (const [c, texts] of this.texts) texts.push(label(textAt(row, c)));
    this.ids.push(id);
    this.lines.push(line);
  }

  #tally(m: number, line: number, id: string, cell: string): void {
    if (looksMissing(cell)) {
      const text = label(cell);
      this.oddMissing.set(text, (this.oddMissing.get(text) ?? 0) + 1);
      return;
    }
    const faults = this.#faults.get(m) ?? { first: { line, id, cell: label(cell) }, areAllWords: true };
    faults.areAllWords &&= !looksNumeric(cell);
    this.#faults.set(m, faults);
  }

  /** The measured columns that turned out to hold only words, by their positions in the file. */
  get wordyColumns(): number[] {
    return this.measured.filter(
      (c, m) => this.#faults.get(m)?.areAllWords && !this.#plan.columns[c]?.fixed && !this.grid.hasNumberIn(m),
    );
  }

  /** @throws InputError naming the first cell that is neither a number nor missing. */
  checkCells(): void {
    for (const [m, { first }] of this.#faults) {
      throw notANumber(first.line, this.#plan.columns[this.measured[m] ?? 0]?.name ?? "", first.id, first.cell);
    }
  }
}
