import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { withPaths } from "../table/disk.ts";
import type { Platform } from "./protocol.ts";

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
    const worker = new Worker(beside("worker.js"), { execArgv: [] }).on("message", onReply).on("error", onCrash);
    return {
      post: (message) => worker.postMessage(withPaths(message)),
      keepAlive: (wanted) => (wanted ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
};
