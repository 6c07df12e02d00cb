import type { Platform } from "./protocol.ts";

const script = (text: string): Blob => new Blob([text], { type: "text/javascript" });

/** On the site, each embedded module is a script of its own, and its default export is a promise. */
const embedded = async <Value>(module: Promise<{ default: Value }>): Promise<Value> => (await module).default;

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
  async startWorker({ onReply, onCrash }) {
    // A classic blob worker inherits the page's policy, and starts from disk and in sandboxed frames.
    workerAddress ??= URL.createObjectURL(script(await embedded(import("embedded:worker"))));
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = ({ message }) => onCrash(new Error(message || "The analysis worker stopped."));
    return { post: (message) => worker.postMessage(message), keepAlive() {}, terminate: () => worker.terminate() };
  },
};
