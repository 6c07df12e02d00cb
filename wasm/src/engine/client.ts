// The caller's side of the engine. Requests run one at a time, in a worker that is replaced after a cancel or a crash,
// so that neither affects the next analysis.
import { platform } from "#platform";
import { InputError } from "../errors.ts";
import { type Connection, connect, type OnProgress } from "./connection.ts";
import type { Request, TableInput } from "./protocol.ts";
import { askTeam } from "./team.ts";

export interface Progress {
  stage: string;
  /** The share of the work that is done, from 0 to 1. */
  done: number;
  /** Undefined until enough has been done to tell. */
  secondsLeft: number | undefined;
}

export interface RunOptions {
  /** All cores by default. It never changes a result. */
  threads?: number | undefined;
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

const mostThreads = 64;
let leader: Connection | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** The threads that a request gets. Where a page may not share memory, each is a worker of its own. */
export function threadsFor(threads: number = Math.min(platform.cores, mostThreads)): number {
  if (!Number.isInteger(threads) || threads < 1 || threads > mostThreads) {
    throw new InputError(`The option "threads" cannot be ${threads}. Give a whole number from 1 to ${mostThreads}.`);
  }
  return threads;
}

function endLeader(): void {
  leader?.end();
  leader = undefined;
}

async function leaderFor(threads: number): Promise<Connection> {
  const itsThreads = platform.allowsThreads ? threads : 1;
  if (leader?.threads !== itsThreads) {
    endLeader();
    leader = await connect(itsThreads);
  }
  return leader;
}

function progressMeter(onProgress: RunOptions["onProgress"]): OnProgress {
  let first: { time: number; done: number } | undefined;
  return (stage, done) => {
    first ??= { time: performance.now(), done };
    const seconds = (performance.now() - first.time) / 1000;
    const gained = done - first.done;
    onProgress?.({
      stage,
      done,
      secondsLeft: seconds > 0.5 && gained > 0 ? (seconds * (1 - done)) / gained : undefined,
    });
  };
}

async function send(request: Request, { threads: wanted, signal, onProgress }: RunOptions): Promise<unknown> {
  signal?.throwIfAborted();
  const threads = threadsFor(wanted);
  const connection = await leaderFor(threads);
  signal?.throwIfAborted();
  try {
    return await askTeam(connection, request, threads / connection.threads, signal, progressMeter(onProgress));
  } catch (failure) {
    if (!(failure instanceof InputError)) endLeader();
    throw failure;
  }
}

export function submit(command: string, input: TableInput, given: RunOptions): Promise<unknown> {
  const { threads, signal, onProgress, ...options } = given;
  const answer = queue.then(() => send({ type: "request", command, input, options }, { threads, signal, onProgress }));
  queue = answer.catch(() => undefined);
  // A request that is still waiting its turn is cancelled at once too.
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    answer.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** Loads the engine ahead of the first analysis. */
export function warmUp(threads?: number): Promise<unknown> {
  const ready = queue.then(() => leaderFor(threadsFor(threads)));
  queue = ready.catch(() => undefined);
  return ready;
}
