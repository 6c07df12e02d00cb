import type { WorkerHost } from "./protocol.ts";

declare function importScripts(address: string): void;
declare const createCore: ReturnType<WorkerHost["loadGlue"]>;

export const host: WorkerHost = {
  listen: (handler) => addEventListener("message", ({ data }) => handler(data)),
  reply: (reply) => postMessage(reply),
  loadGlue(glue) {
    importScripts(URL.createObjectURL(glue as Blob));
    return async (settings) => {
      const core = await createCore(settings);
      // See startWorker in platform-browser.ts.
      postMessage("started");
      return core;
    };
  },
};
