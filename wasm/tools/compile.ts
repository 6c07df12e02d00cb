// Builds the C++: natively for tests, and to WebAssembly for the package.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { startCore } from "../src/engine/core.ts";
import { run } from "./shell.ts";

const release = "-DCMAKE_BUILD_TYPE=Release";
const host = ["-DCMAKE_CXX_COMPILER=clang++", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"];

const variants = {
  native: [...host, release],
  address: [...host, "-DHOLDFAST_SANITIZERS=address,undefined"],
  thread: [...host, "-DHOLDFAST_SANITIZERS=thread", "-DCMAKE_CXX_FLAGS=-DNDEBUG"],
  threads: [release],
  serial: [release, "-DHOLDFAST_THREADS=OFF"],
};
export type Variant = keyof typeof variants;

export const wasmBuilds = ["threads", "serial"] as const;

/** Development builds leave out the wasm optimiser, and the threaded core stands in for the serial one. */
export const quick = process.env.HOLDFAST_QUICK === "1";

export function coreFile(build: (typeof wasmBuilds)[number], extension: "cjs" | "wasm"): string {
  return resolve("build", quick ? "threads" : build, `core.${extension}`);
}

export async function configure(variant: Variant): Promise<void> {
  const words = ["-S.", `-Bbuild/${variant}`, "-GNinja", "--log-level=WARNING", ...variants[variant]];
  if (variant === "threads" || variant === "serial") {
    await run("emcmake", ["cmake", ...words, `-DHOLDFAST_QUICK_LINK=${quick}`]);
  } else {
    await run("cmake", [...words, `-DCMAKE_PREFIX_PATH=${process.env.HOLDFAST_TOOLCHAIN}`]);
  }
}

export async function compile(variant: Variant, targets: string[] = ["all"]): Promise<void> {
  await configure(variant);
  await run("cmake", ["--build", `build/${variant}`, "--target", ...targets]);
}

/** Builds the wasm cores, and writes the TypeScript types that the bindings declare. */
export async function compileWasm(): Promise<void> {
  for (const build of quick ? (["threads"] as const) : wasmBuilds) await compile(build);
  const createCore = createRequire(import.meta.url)(coreFile("serial", "cjs"));
  const module = new WebAssembly.Module(readFileSync(coreFile("serial", "wasm")));
  const core = await startCore(createCore, { assets: { module, glue: coreFile("serial", "cjs") }, threads: 1 });
  mkdirSync("build/generated", { recursive: true });
  writeFileSync("build/generated/core.ts", core.declarations());
}
