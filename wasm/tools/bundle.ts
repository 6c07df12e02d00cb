// Bundles the TypeScript with the compiled cores into dist/node, dist/browser and dist/types.
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { coreFile, wasmBuilds } from "./compile.ts";
import { run } from "./shell.ts";

export const commonOptions = {
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "warning",
} satisfies BuildOptions;

const workerEntry = "wasm/src/engine/worker.ts";

/**
 * Provides `embedded:worker`, `embedded:threads` and `embedded:serial`. A browser gets the engine as script text,
 * because the page's policy allows no fetch and only blob workers inherit that policy.
 */
export const embeddedEngine: Plugin = {
  name: "embedded-engine",
  setup(bundler) {
    bundler.onResolve({ filter: /^embedded:/ }, ({ path }) => ({ path, namespace: "embedded" }));
    bundler.onLoad({ filter: /:worker$/, namespace: "embedded" }, async () => {
      const { outputFiles } = await build({ ...commonOptions, entryPoints: [workerEntry], write: false });
      return { contents: outputFiles[0]?.text ?? "", loader: "text" };
    });
    for (const name of wasmBuilds) {
      bundler.onLoad({ filter: new RegExp(`:${name}$`), namespace: "embedded" }, () => ({
        loader: "json",
        contents: JSON.stringify({
          glue: readFileSync(coreFile(name, "cjs"), "utf8"),
          gzippedWasm: gzipSync(readFileSync(coreFile(name, "wasm")), { level: 9 }).toString("base64"),
        }),
      }));
    }
  },
};

/** Importing one of Node's modules loads all that it could export, which takes 25 ms in Node 24. `require` does not. */
const requiredBuiltins: Plugin = {
  name: "required-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "builtin" } : { path, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = require("${path}");`,
    }));
  },
};

const sameThread: Plugin = {
  name: "same-thread",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^#(platform|host)$/ }, () => ({ path: resolve("wasm/cli/same-thread.ts") })),
};

export async function bundlePackage(): Promise<void> {
  for (const folder of ["node", "browser"]) rmSync(`dist/${folder}`, { recursive: true, force: true });
  const modules = { ...commonOptions, format: "esm", splitting: true } satisfies BuildOptions;
  const forNode = {
    ...modules,
    platform: "node",
    outdir: "dist/node",
    // Vega tries this optional package for text widths, and estimates them without it.
    external: ["canvas"],
    banner: { js: 'import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);' },
  } satisfies BuildOptions;
  await build({
    ...forNode,
    entryPoints: { index: "wasm/src/index.ts", worker: workerEntry },
    plugins: [requiredBuiltins],
  });
  await build({ ...forNode, entryPoints: { cli: "wasm/cli/main.ts" }, plugins: [requiredBuiltins, sameThread] });
  chmodSync("dist/node/cli.js", 0o755);
  for (const name of wasmBuilds) {
    for (const extension of ["cjs", "wasm"] as const) {
      copyFileSync(coreFile(name, extension), `dist/node/core-${name}.${extension}`);
    }
  }
  await build({ ...modules, outdir: "dist/browser", entryPoints: ["wasm/src/index.ts"], plugins: [embeddedEngine] });
}

export async function emitTypes(): Promise<void> {
  rmSync("dist/types", { recursive: true, force: true });
  const compilerOptions = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  writeFileSync(
    "build/tsconfig.types.json",
    JSON.stringify({
      extends: "../tsconfig.json",
      compilerOptions: { ...compilerOptions, rootDir: "..", outDir: "../dist/types" },
      include: ["../wasm/src/index.ts", "../wasm/src/**/*.d.ts"],
    }),
  );
  await run("tsc", ["--project", "build/tsconfig.types.json"]);
  // Vega-Lite is bundled, and one type is no reason to make users install it.
  const presentation = "dist/types/wasm/src/presentation.d.ts";
  const declarations = readFileSync(presentation, "utf8");
  writeFileSync(presentation, declarations.replace(/^import .* "vega-lite";/m, "type TopLevelSpec = object;"));
  writeFileSync(
    "dist/types/package.json",
    JSON.stringify({ type: "module", imports: { "#core": "./build/generated/core.d.ts" } }),
  );
}
