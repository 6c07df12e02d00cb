import { createRequire } from "node:module";
import { parentPort } from "node:worker_threads";
import type { Request, Setup, WorkerHost } from "./protocol.ts";
import { withSources } from "./sources-node.ts";

/** The memory of a result's typed arrays, which can be handed over. Long lists hold none, and are not searched. */
function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return value.buffer instanceof ArrayBuffer ? [value.buffer] : [];
  if (typeof value !== "object" || value === null || (Array.isArray(value) && value.length > 64)) return [];
  return Object.values(value).flatMap(buffersIn);
}

export const host: WorkerHost = {
  listen: (handler) =>
    parentPort?.on("message", (message: Setup | Request) => {
      try {
        handler(message.type === "request" ? withSources(message, (asked) => parentPort?.postMessage(asked)) : message);
      } catch (failure) {
        const { name, message, stack } = failure as Error;
        host.reply({ type: "failure", name, message, stack });
      }
    }),
  reply: (reply) => parentPort?.postMessage(reply, reply.type === "result" ? [...new Set(buffersIn(reply))] : []),
  loadGlue: (glue) => createRequire(import.meta.url)(glue as string),
};
