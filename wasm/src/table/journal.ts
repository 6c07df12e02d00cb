import { counted, listed } from "../format.ts";
import { label, quoted, type Row } from "./sheet.ts";
import type { Reading } from "./table.ts";

const mostSkippedShown = 50;

/** Some of the users' names, for a sentence. */
export const some = (names: string[], most = 5): string =>
  listed(
    names.map((name, i) => (i < most ? quoted(name) : "")),
    most,
  );

/** Records what reading does as it goes, so that a preview can show it even when reading then fails. */
export class Journal {
  readonly reading: Reading = {
    layout: "",
    sheets: [],
    sheet: null,
    settledBy: null,
    corner: [],
    columns: [],
    skipped: [],
    unmatched: { samples: [], metadata: [] },
    problem: null,
  };
  readonly #notes: string[] = [];
  /** By line, so that reading a file again repeats nothing. */
  readonly #skipped = new Map<number, string>();

  note(sentence: string): void {
    this.#notes.push(sentence);
  }

  skip({ line, cells }: Row, reason: string): void {
    if (this.#skipped.has(line)) return;
    this.#skipped.set(line, reason);
    const text = label(cells.slice(0, 8).join(" ").slice(0, 100));
    if (this.reading.skipped.length < mostSkippedShown) this.reading.skipped.push({ line, text, reason });
  }

  forgetSkipped(): void {
    this.#skipped.clear();
    this.reading.skipped = [];
  }

  showCorner(rows: Row[]): void {
    this.reading.corner = rows
      .slice(0, 7)
      .map(({ line, cells }) => ({ line, cells: cells.slice(0, 8).map((cell) => label(cell.slice(0, 100))) }));
  }

  get notes(): string[] {
    const skipped = [...new Set(this.#skipped.values())].map((reason) => {
      const lines = [...this.#skipped].filter(([, why]) => why === reason).map(([line]) => line);
      return `Skipped ${counted(lines.length, "line")} (${listed(lines, 5)}): ${reason}.`;
    });
    return [...this.#notes, ...skipped];
  }
}
