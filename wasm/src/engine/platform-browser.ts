import type { Platform, WorkerEvents, WorkerHandle } from "./protocol.ts";

const script = (text: string): Blob => new Blob([text], { type: "text/javascript" });

/** On the site, each embedded module is a script of its own, and its default export is a promise. */
const embedded = async <Value>(module: Promise<{ default: Value }>): Promise<Value> => (await module).default;

/** Each new attempt gets twice as long, so a slow device starts in the end. */
const millisecondsToStart = 4000;

/**
 * While WebDriver is attached, Firefox's `new Worker` inside a worker can block for ever, with no error. That is how
 * the core starts its threads, so a worker that does not report its start is replaced, and is sent the same messages.
 */
function watchedWorker(address: string, { onReply, onCrash }: WorkerEvents): WorkerHandle {
  let worker: Worker;
  let watchdog: ReturnType<typeof setTimeout>;
  let sent: unknown[] | undefined = [];
  function start(patience: number): void {
    worker?.terminate();
    worker = new Worker(address);
    watchdog = setTimeout(start, patience, 2 * patience);
    worker.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      sent = undefined;
      if (data !== "started") onReply(data);
    };
    worker.onerror = ({ message }) => {
      clearTimeout(watchdog);
      onCrash(new Error(message || "The analysis worker stopped."));
    };
    for (const message of sent ?? []) worker.postMessage(message);
  }
  start(millisecondsToStart);
  return {
    post(message) {
      worker.postMessage(message);
      sent?.push(message);
    },
    keepAlive() {},
    terminate() {
      clearTimeout(watchdog);
      worker.terminate();
    },
  };
}

let workerAddress: string | undefined;

export const platform: Platform = {
  cores: navigator.hardwareConcurrency,
  allowsThreads: globalThis.crossOriginIsolated === true,
  async loadCore(build) {
    const assets = await embedded(build === "threads" ? import("embedded:threads") : import("embedded:serial"));
    const packed = Uint8Array.from(atob(assets.gzippedWasm), (letter) => letter.charCodeAt(0));
    const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
    return { module: await WebAssembly.compile(await unpacked.arrayBuffer()), glue: script(assets.glue) };
  },
  async startWorker(events) {
    // A classic blob worker inherits the page's policy, and starts from disk and in sandboxed frames.
    workerAddress ??= URL.createObjectURL(script(await embedded(import("embedded:worker"))));
    return watchedWorker(workerAddress, events);
  },
};
