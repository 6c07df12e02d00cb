import { fromBase64 } from "../output/base64.ts";
import { connect } from "./parcel.ts";
import type { Platform, Reply, WorkerEvents, WorkerHandle } from "./protocol.ts";

const script = (text: string): Blob => new Blob([text], { type: "text/javascript" });

/** On the site, each embedded module is a script of its own, and its default export is a promise. */
async function embedded<Value>(module: Promise<{ default: Value }>): Promise<Value> {
  const value = await (await module).default;
  // Unpacking it gets a task of its own, apart from the script that asked.
  await new Promise((resolve) => setTimeout(resolve));
  return value;
}

/** Each new attempt gets twice as long, so a slow device starts in the end. */
const millisecondsToStart = 4000;

/**
 * While WebDriver is attached, Firefox's `new Worker` inside a worker can block for ever, with no error. That is how
 * the core starts its threads, so a worker that does not report its start is replaced, and is sent the same messages.
 */
function watchedWorker(address: string, { onReply, onCrash }: WorkerEvents): WorkerHandle {
  let worker: Worker;
  let send: (message: unknown) => void;
  let watchdog: ReturnType<typeof setTimeout>;
  let sent: unknown[] | undefined = [];
  function start(patience: number): void {
    worker?.terminate();
    worker = new Worker(address);
    watchdog = setTimeout(start, patience, 2 * patience);
    send = connect(worker, (reply: Reply | "started") => {
      clearTimeout(watchdog);
      sent = undefined;
      if (reply !== "started") onReply(reply);
    });
    worker.onerror = ({ message }) => {
      clearTimeout(watchdog);
      onCrash(new Error(message || "The analysis worker stopped."));
    };
    for (const message of sent ?? []) send(message);
  }
  start(millisecondsToStart);
  return {
    post(message) {
      send(message);
      sent?.push(message);
    },
    keepAlive() {},
    terminate() {
      clearTimeout(watchdog);
      worker.terminate();
    },
  };
}

let address: Promise<string> | undefined;

/** A classic blob worker inherits the page's policy, and starts from disk and in sandboxed frames. */
export function workerAddress(): Promise<string> {
  address ??= embedded(import("embedded:worker")).then((text) => URL.createObjectURL(script(text)));
  return address;
}

export const platform: Platform = {
  cores: navigator.hardwareConcurrency,
  allowsThreads: globalThis.crossOriginIsolated === true,
  async loadCore(build) {
    const assets = await embedded(build === "threads" ? import("embedded:threads") : import("embedded:serial"));
    const packed = fromBase64(assets.gzippedWasm);
    const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
    return { module: await WebAssembly.compile(await unpacked.arrayBuffer()), glue: script(assets.glue) };
  },
  startWorker: async (events) => watchedWorker(await workerAddress(), events),
};
