// The messages between a caller and the worker that runs the analyses.
import type { Source, Table } from "../table/table.ts";

/** A file's contents, a table from `readTable`, or rows of numbers with one row a sample. */
export type TableInput = Source | Table | ArrayLike<number | null>[];

export type Build = "threads" | "serial";

export interface CoreAssets {
  module: WebAssembly.Module;
  /** Emscripten's loader: a path in Node, and its text in a browser. */
  glue: string | Blob;
}

export interface Setup {
  type: "setup";
  assets: CoreAssets;
  threads: number;
  /** Becomes non-zero to cancel. A browser can take seconds to end a busy worker. */
  cancelFlag: Int32Array | undefined;
}

/** The results of replicates, by series and index. */
export type Entries = Map<string, Map<number, number[]>>;

/** Workers that share no memory. See ledger.ts. */
export interface Team {
  workers: number;
  entries: Entries;
  /** Makes the worker a helper, which computes the replicates whose index leaves this remainder. */
  rank?: number;
}

export interface Request {
  type: "request";
  /** The name of an analysis, or `read`. */
  command: string;
  input: TableInput;
  options: Record<string, unknown>;
  team?: Team | undefined;
}

export type Reply =
  | { type: "progress"; stage: string; done: number }
  | { type: "result"; value: unknown }
  | { type: "entries"; entries: Entries; bytes: number }
  | { type: "failure"; name: string; message: string; stack: string | undefined };

/** The caller's end of a worker. */
export interface WorkerHandle {
  post(message: Setup | Request): void;
  /** Whether the worker holds a Node process open. */
  keepAlive(wanted: boolean): void;
  terminate(): void;
}

export interface WorkerEvents {
  onReply(reply: Reply): void;
  onCrash(error: Error): void;
}

/** What differs between Node and browsers, on the caller's side. */
export interface Platform {
  cores: number;
  allowsThreads: boolean;
  loadCore(build: Build): Promise<CoreAssets>;
  startWorker(events: WorkerEvents): Promise<WorkerHandle>;
}

/** What differs between Node and browsers, inside the worker. */
export interface WorkerHost {
  listen(handler: (message: Setup | Request) => void): void;
  reply(reply: Reply): void;
  /** Evaluates Emscripten's loader and returns its factory. */
  loadGlue(glue: CoreAssets["glue"]): (settings: object) => Promise<unknown>;
}
