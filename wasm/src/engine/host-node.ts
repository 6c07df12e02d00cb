import { createRequire } from "node:module";
import { parentPort } from "node:worker_threads";
import { openFiles } from "../table/disk.ts";
import type { WorkerHost } from "./protocol.ts";

export const host: WorkerHost = {
  listen: (handler) => parentPort?.on("message", async (message) => handler(await openFiles(message))),
  reply: (reply) => parentPort?.postMessage(reply),
  loadGlue: (glue) => createRequire(import.meta.url)(glue as string),
};
