import { platform } from "#platform";
import { InputError } from "../errors.ts";
import type { Build, CoreAssets, Reply, Request, WorkerEvents } from "./protocol.ts";

export type Answer = Extract<Reply, { type: "result" | "entries" }>;
export type OnProgress = (stage: string, done: number) => void;

/** A worker with a core in it, which answers one request at a time. */
export interface Connection {
  threads: number;
  ask(request: Request, signal: AbortSignal | undefined, onProgress: OnProgress): Promise<Answer>;
  end(): void;
}

const cores = new Map<Build, Promise<CoreAssets>>();

function toError({ name, message, stack }: Extract<Reply, { type: "failure" }>): Error {
  return name === "InputError" ? new InputError(message) : Object.assign(new Error(message), { name, stack });
}

export async function connect(threads: number): Promise<Connection> {
  const build = threads > 1 ? "threads" : "serial";
  const loading = cores.get(build) ?? platform.loadCore(build);
  let events: WorkerEvents | undefined;
  const [assets, worker] = await Promise.all([
    loading,
    platform.startWorker({ onReply: (reply) => events?.onReply(reply), onCrash: (error) => events?.onCrash(error) }),
  ]);
  cores.set(build, loading);
  const cancelFlag = platform.allowsThreads ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  worker.post({ type: "setup", assets, threads, cancelFlag });
  worker.keepAlive(false);
  return {
    threads,
    async ask(request, signal, onProgress) {
      signal?.throwIfAborted();
      const finished = new AbortController();
      try {
        worker.keepAlive(true);
        return await new Promise((resolve, reject) => {
          signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
          const onReply = (reply: Reply): void => {
            if (reply.type === "progress") onProgress(reply.stage, reply.done);
            else if (reply.type === "failure") reject(toError(reply));
            else resolve(reply);
          };
          events = { onReply, onCrash: reject };
          worker.post(request);
        });
      } finally {
        finished.abort();
        events = undefined;
        worker.keepAlive(false);
      }
    },
    end() {
      if (cancelFlag) Atomics.store(cancelFlag, 0, 1);
      worker.terminate();
    },
  };
}
