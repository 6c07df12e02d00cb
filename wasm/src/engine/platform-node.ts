import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import type { Platform, Reply } from "./protocol.ts";
import { type Borrowing, lend, withTickets } from "./sources-node.ts";

const beside = (name: string): URL => new URL(name, import.meta.url);

export const platform: Platform = {
  cores: availableParallelism(),
  allowsThreads: true,
  async loadCore(build) {
    const module = await WebAssembly.compile(await readFile(beside(`core-${build}.wasm`)));
    return { module, glue: fileURLToPath(beside(`core-${build}.cjs`)) };
  },
  async startWorker({ onReply, onCrash }) {
    // The caller's own flags, such as --input-type, may not be valid for a worker.
    const worker = new Worker(beside("worker.js"), { execArgv: [] }).on("error", onCrash);
    const lent: Uint8Array[] = [];
    worker.on("message", (message: Reply | Borrowing) => {
      if (message.type === "borrow") return lend(lent, message);
      if (message.type === "result" || message.type === "failure") lent.length = 0;
      onReply(message);
    });
    return {
      post: (message) => worker.postMessage(message.type === "request" ? withTickets(message, lent) : message),
      keepAlive: (wanted) => (wanted ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
};
