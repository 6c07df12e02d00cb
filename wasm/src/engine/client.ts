// The caller's side of the engine. Requests run one at a time, in a worker that is replaced after a cancel or a crash,
// so that neither affects the next analysis.
import { platform } from "#platform";
import { InputError } from "../errors.ts";
import type { Build, CoreAssets, Reply, Request, TableInput, WorkerEvents, WorkerHandle } from "./protocol.ts";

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

interface Session {
  threads: number;
  worker: WorkerHandle;
  cancelFlag: Int32Array | undefined;
  /** Those of the request that is running. */
  events: Partial<WorkerEvents>;
}

const mostThreads = 64;
const cores = new Map<Build, Promise<CoreAssets>>();
let session: Session | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** The threads that a request gets, and the build that runs it. */
export function engineFor(wanted: number = Math.min(platform.cores, mostThreads)): { threads: number; build: Build } {
  if (!Number.isInteger(wanted) || wanted < 1 || wanted > mostThreads) {
    throw new InputError(`The option "threads" cannot be ${wanted}. Give a whole number from 1 to ${mostThreads}.`);
  }
  const threads = platform.allowsThreads ? wanted : 1;
  return { threads, build: threads > 1 ? "threads" : "serial" };
}

function endSession(): void {
  if (session?.cancelFlag) Atomics.store(session.cancelFlag, 0, 1);
  session?.worker.terminate();
  session = undefined;
}

async function openSession({ threads, build }: ReturnType<typeof engineFor>): Promise<Session> {
  if (session?.threads === threads) return session;
  endSession();
  const loading = cores.get(build) ?? platform.loadCore(build);
  const events: Session["events"] = {};
  const [assets, worker] = await Promise.all([
    loading,
    platform.startWorker({ onReply: (reply) => events.onReply?.(reply), onCrash: (error) => events.onCrash?.(error) }),
  ]);
  cores.set(build, loading);
  const cancelFlag = platform.allowsThreads ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  worker.post({ type: "setup", assets, threads, cancelFlag });
  worker.keepAlive(false);
  session = { threads, worker, cancelFlag, events };
  return session;
}

function toError({ name, message, stack }: Extract<Reply, { type: "failure" }>): Error {
  return name === "InputError" ? new InputError(message) : Object.assign(new Error(message), { name, stack });
}

function progressMeter(onProgress: RunOptions["onProgress"]): (stage: string, done: number) => void {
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

async function send(request: Request, { threads, signal, onProgress }: RunOptions): Promise<unknown> {
  signal?.throwIfAborted();
  const { worker, events } = await openSession(engineFor(threads));
  signal?.throwIfAborted();
  const meter = progressMeter(onProgress);
  const finished = new AbortController();
  try {
    worker.keepAlive(true);
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      events.onCrash = reject;
      events.onReply = (reply) => {
        if (reply.type === "result") resolve(reply.value);
        else if (reply.type === "failure") reject(toError(reply));
        else meter(reply.stage, reply.done);
      };
      worker.post(request);
    });
  } catch (failure) {
    if (!(failure instanceof InputError)) endSession();
    throw failure;
  } finally {
    finished.abort();
    events.onReply = undefined;
    worker.keepAlive(false);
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
  const ready = queue.then(() => openSession(engineFor(threads)));
  queue = ready.catch(() => undefined);
  return ready;
}
