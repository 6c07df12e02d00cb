import { createRequire } from "node:module";
import { parentPort } from "node:worker_threads";
import { openFiles } from "../table/disk.ts";
import type { Request, Setup, WorkerHost } from "./protocol.ts";

export const host: WorkerHost = {
  listen: (handler) =>
    parentPort?.on("message", (message: Setup | Request) => {
      if (message.type === "setup") return handler(message);
      openFiles(message).then(handler, ({ name, message, stack }: Error) =>
        host.reply({ type: "failure", name, message, stack }),
      );
    }),
  reply: (reply) => parentPort?.postMessage(reply),
  loadGlue: (glue) => createRequire(import.meta.url)(glue as string),
};
