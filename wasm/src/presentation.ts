// What an analysis has to say about a result. The page, the CLI's summary and every export are drawn from this alone.
import type { TopLevelSpec } from "vega-lite";
import type { Envelope } from "./analysis.ts";

/** What the reader is looking at, such as `{ k: 3, sample: "g07" }`. A key means the same in every analysis. */
export type Selection = Readonly<Record<string, string | number | undefined>>;

export type Cell = string | number | boolean | null;

export interface Grid {
  columns: string[];
  rows: Cell[][];
}

export interface DataTable extends Grid {
  /** Unique within the analysis, and safe as a file name. */
  id: string;
  title: string;
  caption?: string;
  /** Clicking a row sets this key of the selection to the row's first cell. */
  selects?: string;
  /** The CLI prints the table's first rows in its summary. */
  inSummary?: boolean;
}

export interface Figure {
  /** Unique within the analysis, and safe as a file name. */
  id: string;
  title: string;
  /** How to read the chart. */
  caption: string;
  /** Users' text goes in data values and titles only, never in a field name or an expression. */
  spec: TopLevelSpec;
  /** The numbers behind the chart, where they are not simply `spec.data.values`. */
  numbers?: () => Grid;
  /** Clicking a mark copies this field of its datum into the selection. */
  selects?: string;
  /** Takes the page's full width. */
  wide?: boolean;
}

/** A key of the selection that the reader sets with a control. */
export interface Choice {
  key: string;
  label: string;
  values: (string | number)[];
  selected: string | number | undefined;
}

export type Tone = "positive" | "caution" | "neutral";

/** One question of an analysis that is made of others. */
export interface Part {
  command: string;
  question: string;
  /** Empty while it is still to come. */
  answer: string;
  tone: Tone;
  /** Absent if the part was skipped, and `answer` then says why. */
  result?: Envelope;
}

export interface Presentation {
  /** The answer, in one plain sentence. */
  headline: string;
  tone: Tone;
  paragraphs: string[];
  /** What the result does not show. */
  limits: string;
  /** For a paper's methods section, with citations. */
  methods: string;
  choices: Choice[];
  figures: Figure[];
  tables: DataTable[];
  parts?: Part[];
  /** Detail that the result does not hold. The page runs this on the same table and shows it underneath. */
  followUp?: { command: string; options: Record<string, unknown> };
}
