// The command has nothing else to do while it analyses, so its build runs the engine on its own thread, through this
// in place of `#platform` and `#host`. That spares it a worker's start, a second load of each module, and copies.
import { host as nodeHost } from "../src/engine/host-node.ts";
import { platform as nodePlatform } from "../src/engine/platform-node.ts";
import type { Platform, WorkerEvents, WorkerHandle, WorkerHost } from "../src/engine/protocol.ts";

let deliver: WorkerHandle["post"];
let events: WorkerEvents;

export const host: WorkerHost = {
  ...nodeHost,
  listen(handler) {
    deliver = handler;
  },
  reply: (reply) => events.onReply(reply),
};

export const platform: Platform = {
  ...nodePlatform,
  async startWorker(given) {
    events = given;
    await import("../src/engine/worker.ts");
    return { post: (message) => deliver(message), keepAlive() {}, terminate() {} };
  },
};
