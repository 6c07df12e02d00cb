import type { Core } from "#core";
import type { Setup, WorkerHost } from "./protocol.ts";

/** The bindings return their errors: throwing through wasm frames would leak their stack. */
function throwing(call: (...inputs: unknown[]) => unknown): typeof call {
  return (...inputs) => {
    const output = call(...inputs);
    if (output instanceof Error) throw output;
    return output;
  };
}

export interface RunningCore extends Core {
  /** The most that the core has needed so far, since wasm memory never shrinks. */
  memoryBytes(): number;
  /** The TypeScript of `Core`, which the build writes down. */
  declarations(): string;
}

/** `factory` is Emscripten's, from the glue. */
export async function startCore(
  factory: ReturnType<WorkerHost["loadGlue"]>,
  { assets: { module, glue }, threads }: Pick<Setup, "assets" | "threads">,
): Promise<RunningCore> {
  let memory: WebAssembly.Memory | undefined;
  const bindings = await factory({
    poolSize: threads - 1,
    mainScriptUrlOrBlob: glue,
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: object, module: object) => void) {
      const instance = new WebAssembly.Instance(module, imports);
      const linked = [instance.exports, ...Object.values(imports)].flatMap(Object.values);
      memory = linked.find((value) => value instanceof WebAssembly.Memory);
      return done(instance, module);
    },
  });
  const functions = Object.entries(bindings as object).filter(([, value]) => typeof value === "function");
  const core = Object.fromEntries(functions.map(([name, call]) => [name, throwing(call)])) as unknown as RunningCore;
  return { ...core, memoryBytes: () => memory?.buffer.byteLength ?? 0 };
}
