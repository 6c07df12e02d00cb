import { connect } from "./parcel.ts";
import type { Reply, WorkerHost } from "./protocol.ts";

declare function importScripts(address: string): void;
declare const createCore: ReturnType<WorkerHost["loadGlue"]>;

const emptyScript = URL.createObjectURL(new Blob([], { type: "text/javascript" }));
/** A check takes a millisecond or two. */
const millisecondsBetweenChecks = 90;
let lastCheck = 0;

/**
 * Chromium lets a busy worker run on for two seconds after `terminate`, and without shared memory no flag can reach it.
 * But importing a script fails from that moment, and the error unwinds the work.
 */
function throwIfEnded(): void {
  if (crossOriginIsolated || performance.now() - lastCheck < millisecondsBetweenChecks) return;
  importScripts(emptyScript);
  lastCheck = performance.now();
}

let send: (reply: Reply) => void;

export const host: WorkerHost = {
  listen(handler) {
    send = connect(self, handler);
  },
  reply(reply) {
    if (reply.type === "progress") throwIfEnded();
    // Only a worker that has finished can answer requests for pieces.
    if (reply.type === "result") send(reply);
    else postMessage(reply);
  },
  loadGlue(glue) {
    importScripts(URL.createObjectURL(glue as Blob));
    return async (settings) => {
      const core = await createCore(settings);
      await (core as { pthreadPoolReady?: Promise<unknown> }).pthreadPoolReady;
      // See watchedWorker in platform-browser.ts.
      postMessage("started");
      return core;
    };
  },
};
