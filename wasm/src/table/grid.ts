import { allocateValues, type Orientation } from "./table.ts";

/** Gathers rows of numbers into a table's values, which run feature by feature. */
export class Grid {
  rows = 0;
  readonly #values: Float64Array;
  readonly #capacity: number;
  readonly #width: number;
  /** Rows of samples wait here and are turned together: alone, each of a row's values would miss the cache. */
  readonly #block: Float64Array | undefined;
  #turned = 0;

  constructor(capacity: number, width: number, samplesIn: Orientation) {
    this.#values = allocateValues(capacity * width);
    this.#capacity = capacity;
    this.#width = width;
    const blockRows = Math.min(32, Math.ceil(2 ** 19 / Math.max(1, width)));
    this.#block = samplesIn === "rows" ? new Float64Array(blockRows * width) : undefined;
  }

  /** Room for one more row, all of which must be filled before the next call. */
  addRow(): Float64Array {
    const width = this.#width;
    if ((this.rows - this.#turned) * width === this.#block?.length) this.#turn();
    const start = (this.rows++ - this.#turned) * width;
    return (this.#block ?? this.#values).subarray(start, start + width);
  }

  #turn(): void {
    const [block, values, width, capacity] = [this.#block, this.#values, this.#width, this.#capacity];
    if (!block) return;
    const [first, count] = [this.#turned, this.rows - this.#turned];
    for (let c = 0; c < width; c++) {
      const start = c * capacity + first;
      for (let r = 0; r < count; r++) values[start + r] = block[r * width + c] as number;
    }
    this.#turned = this.rows;
  }

  hasNumberIn(column: number): boolean {
    if (this.#turned < this.rows) this.#turn();
    const [start, step] = this.#block ? [column * this.#capacity, 1] : [column, this.#width];
    for (let r = 0; r < this.rows; r++) if (!Number.isNaN(this.#values[start + r * step])) return true;
    return false;
  }

  /** Closes up the values so that they hold only these columns, and no unused rows. */
  finish(kept: number[] = [...Array(this.#width).keys()]): Float64Array {
    this.#turn();
    const [values, rows, width, capacity] = [this.#values, this.rows, this.#width, this.#capacity];
    if (this.#block) {
      for (const [to, from] of kept.entries()) {
        if (to * rows < from * capacity) values.copyWithin(to * rows, from * capacity, from * capacity + rows);
      }
    } else if (kept.length < width) {
      for (let r = 0, to = 0; r < rows; r++) for (const from of kept) values[to++] = values[r * width + from] as number;
    }
    return values.subarray(0, rows * kept.length);
  }
}
