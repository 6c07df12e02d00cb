import type { Core, Execution } from "#core";
import { host } from "#host";
import { execute } from "./execute.ts";
import type { Request, Setup } from "./protocol.ts";

const millisecondsBetweenReports = 50;

/** The bindings return their errors: throwing through wasm frames would leak their stack. */
function throwing(call: (...inputs: unknown[]) => unknown): typeof call {
  return (...inputs) => {
    const output = call(...inputs);
    if (output instanceof Error) throw output;
    return output;
  };
}

async function loadCore({ assets: { module, glue }, threads }: Setup): Promise<Core> {
  const bindings = await host.loadGlue(glue)({
    poolSize: threads - 1,
    mainScriptUrlOrBlob: glue,
    instantiateWasm: (imports: WebAssembly.Imports, done: (instance: object, module: object) => void) =>
      done(new WebAssembly.Instance(module, imports), module),
  });
  const functions = Object.entries(bindings as object).filter(([, value]) => typeof value === "function");
  return Object.fromEntries(functions.map(([name, call]) => [name, throwing(call)])) as unknown as Core;
}

function executionFor({ threads, cancelFlag }: Setup): Execution {
  let lastReport = Number.NEGATIVE_INFINITY;
  return {
    threads,
    report(stage, done) {
      if (performance.now() - lastReport >= millisecondsBetweenReports) {
        lastReport = performance.now();
        host.reply({ type: "progress", stage, done });
      }
      return !cancelFlag || Atomics.load(cancelFlag, 0) === 0;
    },
  };
}

async function answer(request: Request, setup: Setup, core: Promise<Core>): Promise<void> {
  try {
    host.reply({ type: "result", value: await execute(request, await core, executionFor(setup)) });
  } catch (failure) {
    const { name, message, stack } = failure instanceof Error ? failure : new Error(String(failure));
    host.reply({ type: "failure", name, message, stack });
  }
}

let serve: ((request: Request) => Promise<void>) | undefined;

host.listen((message) => {
  if (message.type === "request") return serve?.(message);
  const core = loadCore(message);
  serve = (request) => answer(request, message, core);
  return undefined;
});
