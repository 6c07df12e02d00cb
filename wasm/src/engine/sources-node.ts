// In Node, the worker streams a file from disk, and borrows a large buffer from its caller a window at a time: posting
// it would make two more copies. A ticket travels in the source's place, in a Map, which no parsed JSON can imitate.
import { fileURLToPath } from "node:url";
import { InputError } from "../errors.ts";
import { Contents, fileChanged } from "../table/contents.ts";
import { onDisk } from "../table/disk.ts";
import type { Request } from "./protocol.ts";

const windowSize = 1 << 22;
const [waiting, copied, gone] = [0, 1, 2];

interface Loan {
  index: number;
  size: number;
  window: Uint8Array;
  state: Int32Array;
}

export interface Borrowing {
  type: "borrow";
  loan: Loan;
  start: number;
}

function mapSources(request: Request, change: (value: unknown) => unknown): Request {
  const options = Object.fromEntries(Object.entries(request.options).map(([key, value]) => [key, change(value)]));
  return { ...request, input: change(request.input) as Request["input"], options };
}

function largeBytes(value: unknown): Uint8Array | undefined {
  if (typeof value === "string") return value.length > windowSize ? Buffer.from(value) : undefined;
  const bytes = value instanceof ArrayBuffer ? new Uint8Array(value) : value;
  return bytes instanceof Uint8Array && bytes.length > windowSize ? bytes : undefined;
}

/** On the caller's side. Adds to `lent` the buffers that the worker will borrow from. */
export function withTickets(request: Request, lent: Uint8Array[]): Request {
  return mapSources(request, (value) => {
    if (value instanceof URL) {
      if (value.protocol === "file:") return new Map([["path", fileURLToPath(value)]]);
      throw new InputError("Holdfast reads only file: URLs. Download the file, and give its contents.");
    }
    const bytes = largeBytes(value);
    if (!bytes) return value;
    const window = new Uint8Array(new SharedArrayBuffer(windowSize));
    const state = new Int32Array(new SharedArrayBuffer(4));
    return new Map<string, Loan>([["loan", { index: lent.push(bytes) - 1, size: bytes.length, window, state }]]);
  });
}

export function lend(lent: Uint8Array[], { loan: { index, size, window, state }, start }: Borrowing): void {
  const bytes = lent[index];
  if (bytes?.length === size) window.set(bytes.subarray(start, start + windowSize));
  Atomics.store(state, 0, bytes?.length === size ? copied : gone);
  Atomics.notify(state, 0);
}

/** In the worker. */
export function withSources(request: Request, ask: (borrowing: Borrowing) => void): Request {
  function borrow(loan: Loan, start: number, end: number): Uint8Array {
    Atomics.store(loan.state, 0, waiting);
    ask({ type: "borrow", loan, start });
    while (Atomics.load(loan.state, 0) === waiting) Atomics.wait(loan.state, 0, waiting);
    if (Atomics.load(loan.state, 0) === gone) throw fileChanged();
    return loan.window.subarray(0, end - start);
  }
  return mapSources(request, (value) => {
    if (!(value instanceof Map)) return value;
    const [path, loan] = [value.get("path"), value.get("loan")];
    if (typeof path === "string") return onDisk(path);
    return loan ? Contents.bySlices(loan.size, (start, end) => borrow(loan, start, end), windowSize) : value;
  });
}
