// One pass over a table of measurements, which puts each number straight in its place.
import { type Body, notANumber, walkRows } from "./body.ts";
import type { Column } from "./columns.ts";
import type { Format, SidewaysRow } from "./formats.ts";
import { checkHeldText } from "./limits.ts";
import { areLabels, isPlainlyMissing, isWhole, looksMissing, looksNumeric, type NumberReader } from "./numbers.ts";
import { isFilled, label, type Row } from "./sheet.ts";
import { allocateValues, type Orientation } from "./table.ts";
import { isCountSummary, namesAverages, namesGroups, namesTotals } from "./vocabulary.ts";

export interface Plan {
  columns: Column[];
  samplesIn: Orientation;
  format: Format | undefined;
  numbers: NumberReader;
  /** No fewer than the rows of data. */
  capacity: number;
}

interface Tally {
  /** Cells that are missing, and cells that hold a word. */
  missing: number;
  words: number;
  firstFault: { line: number; id: string; cell: string } | undefined;
}

export class Scan {
  readonly ids: string[] = [];
  readonly lines: number[] = [];
  /** The positions in the file of the columns of measurements. */
  readonly measured: number[];
  /** One for each measured column. */
  readonly tallies: Tally[];
  /** The cells of each column of annotations, by its position. */
  readonly texts = new Map<number, string[]>();
  readonly sideways: SidewaysRow[] = [];
  /** How often each unusual way to write a missing value occurs. */
  readonly oddMissing = new Map<string, number>();
  hasCountSummary = false;
  readonly #values: Float64Array;
  readonly #idAt: number;
  readonly #glance: number[];
  readonly #plan: Plan;
  readonly #body: Body;
  /** A row such as "Total", which is data only if more rows follow. */
  #summaries: Row[] = [];

  private constructor(body: Body, plan: Plan) {
    const { columns, capacity } = plan;
    this.#body = body;
    this.#plan = plan;
    this.#idAt = columns.findIndex(({ role }) => role === "id");
    this.measured = [...columns.keys()].filter((c) => columns[c]?.role === "measurement");
    this.#glance = this.measured.filter((_, m) => m % Math.ceil(this.measured.length / 8) === 0);
    this.tallies = this.measured.map(() => ({ missing: 0, words: 0, firstFault: undefined }));
    const describing = [...columns.keys()].filter((c) => columns[c]?.role === "annotation");
    // Of the columns that describe features, only the first is used: it names those without an id.
    for (const c of plan.samplesIn === "rows" ? describing : describing.slice(0, 1)) this.texts.set(c, []);
    checkHeldText(capacity * this.texts.size);
    this.#values = allocateValues(capacity * this.measured.length);
  }

  static async of(body: Body, plan: Plan): Promise<Scan> {
    const scan = new Scan(body, plan);
    const { names, line } = body.header;
    const fewest = line === null ? names.length : names.findLastIndex(isFilled) + 1;
    await walkRows(
      body,
      { expected: plan.capacity, fewest, most: names.length, closing: plan.format?.closing },
      (row) => scan.#take(row),
    );
    for (const row of scan.#summaries) body.journal.skip(row, "a total or an average of the rows above");
    return scan;
  }

  /** Closes up the values so that they hold only these of the measured columns, and no unused rows. */
  valuesOf(kept: number[]): Float64Array {
    const [values, rows, width] = [this.#values, this.ids.length, this.measured.length];
    if (this.#plan.samplesIn === "rows") {
      const { capacity } = this.#plan;
      for (const [to, from] of kept.entries()) values.copyWithin(to * rows, from * capacity, from * capacity + rows);
    } else if (kept.length < width) {
      for (let r = 0, to = 0; r < rows; r++) for (const from of kept) values[to++] = values[r * width + from] as number;
    }
    return values.subarray(0, rows * kept.length);
  }

  #take(row: Row): void {
    const { samplesIn, format } = this.#plan;
    const id = label(row.cells[this.#idAt]);
    if (isCountSummary(id)) {
      this.hasCountSummary = true;
      this.#body.journal.skip(row, "the counting program's tallies, which are not genes");
    } else if (this.sideways.length < (format?.leadingRows ?? 0)) {
      this.#keepSideways(id, row);
    } else if (!format && this.#describesColumns(row, id)) {
      if (samplesIn === "columns") this.#keepSideways(id || `line ${row.line}`, row);
      else this.#body.journal.skip(row, "text below the header, such as units");
    } else if (!format && this.ids.length > 1 && (namesTotals(id) || (samplesIn === "rows" && namesAverages(id)))) {
      this.#summaries.push(row);
    } else {
      for (const held of this.#summaries.splice(0)) this.#store(held, label(held.cells[this.#idAt]));
      this.#store(row, id);
    }
  }

  #describesColumns({ cells }: Row, id: string): boolean {
    const { measured } = this;
    const measurements = (): string[] => measured.map((c) => cells[c] ?? "");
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
    const isWord = (c: number): boolean => !looksNumeric(cells[c] ?? "") && !looksMissing(cells[c] ?? "");
    // A glance at a few cells spares the rows of numbers, which are nearly all, a second reading.
    return this.#glance.some(isWord) && measured.length > 1 && areLabels(measurements());
  }

  #keepSideways(name: string, { cells }: Row): void {
    checkHeldText((this.sideways.length + 1) * cells.length);
    this.sideways.push({ name, cells: cells.map(label) });
  }

  #store({ line, cells }: Row, id: string): void {
    const { numbers, samplesIn, capacity } = this.#plan;
    const { measured } = this;
    const values = this.#values;
    const step = samplesIn === "rows" ? capacity : 1;
    let at = this.ids.length * (samplesIn === "rows" ? 1 : measured.length);
    for (let m = 0; m < measured.length; m++, at += step) {
      const cell = cells[measured[m] as number] ?? "";
      const value = numbers.read(cell);
      values[at] = value;
      if (Number.isNaN(value)) this.#tally(this.tallies[m] as Tally, line, id, cell);
    }
    for (const [c, texts] of this.texts) texts.push(label(cells[c]));
    this.ids.push(id);
    this.lines.push(line);
  }

  #tally(tally: Tally, line: number, id: string, cell: string): void {
    if (cell === "" || cell === "NA") tally.missing++;
    else if (looksMissing(cell)) {
      tally.missing++;
      const text = label(cell);
      if (!isPlainlyMissing(text)) this.oddMissing.set(text, (this.oddMissing.get(text) ?? 0) + 1);
    } else {
      if (!looksNumeric(cell)) tally.words++;
      tally.firstFault ??= { line, id, cell: label(cell) };
    }
  }

  /** The measured columns that turned out to hold only words, by their positions in the file. */
  get wordyColumns(): number[] {
    return this.measured.filter((c, m) => {
      const { words, missing } = this.tallies[m] as Tally;
      return !this.#plan.columns[c]?.fixed && words > 0 && words === this.ids.length - missing;
    });
  }

  /** @throws InputError naming the first cell that is neither a number nor missing. */
  checkCells(): void {
    const faults = this.tallies.flatMap(({ firstFault }, m) => (firstFault ? [{ ...firstFault, m }] : []));
    const [fault] = faults.sort((a, b) => a.line - b.line);
    if (!fault) return;
    throw notANumber(fault.line, this.#plan.columns[this.measured[fault.m] ?? 0]?.name ?? "", fault.id, fault.cell);
  }
}
