// Builds dist/site, which loads in parts, and dist/holdfast.html, which holds its parts.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { commonOptions, embeddedEngine } from "../wasm/tools/bundle.ts";
import { inlineSource, pageHtml } from "./site/document.ts";

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

const exampleData: Plugin = {
  name: "example-data",
  setup(bundler) {
    bundler.onResolve({ filter: /^examples:data$/ }, ({ path }) => ({ path, namespace: "examples" }));
    bundler.onLoad({ filter: /./, namespace: "examples" }, () => {
      const files = readdirSync("examples/data").map((name) => [name, readFileSync(`examples/data/${name}`, "utf8")]);
      return { loader: "json", contents: JSON.stringify(Object.fromEntries(files)) };
    });
  },
};

/** Builds each of these modules from the given text, in place of its own. */
function replacing(filter: RegExp, contents: string): Plugin {
  return {
    name: "replacing",
    setup(bundler) {
      bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: "replaced", pluginData: contents }));
      bundler.onLoad({ filter, namespace: "replaced" }, ({ pluginData }) => ({ contents: pluginData }));
    },
  };
}

/** In place of the package's worker, which has no studio. */
const pageWorker: Plugin = {
  name: "page-worker",
  setup(bundler) {
    bundler.onLoad({ filter: /:worker$/, namespace: "embedded" }, async () => {
      const { outputFiles } = await build({
        ...commonOptions,
        entryPoints: ["web/worker.ts"],
        alias: { "vega-canvas": "./web/studio/canvas.ts" },
        // Vega's transforms for maps, networks, trees and word clouds.
        plugins: [replacing(/^vega-(geo|force|hierarchy|label|voronoi|wordcloud|crossfilter)$/, "export {};")],
        write: false,
      });
      return { contents: outputFiles[0]?.text ?? "", loader: "text" };
    });
  },
};

/** Analyses import the file reader, but compute only in a worker, which has its own copy. */
const noReader = replacing(
  /\/table\/input\.ts$/,
  'export function toTable() { throw new Error("Files are read in the worker."); }',
);

async function script(options: BuildOptions): Promise<string> {
  const plugins = [...(options.plugins ?? []), noReader, pageWorker, embeddedEngine, exampleData];
  const { outputFiles } = await build({ ...commonOptions, ...options, plugins, format: "iife", write: false });
  return outputFiles[0]?.text ?? "";
}

/** The dynamic imports that become files of their own, each before any that imports it. */
const parts = [
  { name: "worker", module: "embedded:worker", imported: /^embedded:worker$/ },
  { name: "threads", module: "embedded:threads", imported: /^embedded:threads$/ },
  { name: "serial", module: "embedded:serial", imported: /^embedded:serial$/ },
  { name: "examples", module: "examples:data", imported: /^examples:data$/ },
  { name: "workspace", module: "./workspace/tools.ts", imported: /\/workspace\/tools\.ts$/ },
];

type BuiltPart = (typeof parts)[number] & { file: string; text: string };

/** Makes the default export of each of these modules a promise of it, from a script in `folder`. */
function loadingParts(built: BuiltPart[], folder: string): Plugin {
  return {
    name: "loading-parts",
    setup(bundler) {
      for (const { imported, file } of built)
        bundler.onResolve({ filter: imported }, () => ({ path: file, namespace: "part" }));
      bundler.onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
        contents: `import { loadPart } from "./parts.ts"; export default loadPart("${folder}${path}");`,
        resolveDir: "web",
      }));
    },
  };
}

async function builtParts(wanted: typeof parts, options: BuildOptions = {}): Promise<BuiltPart[]> {
  const built: BuiltPart[] = [];
  for (const part of wanted) {
    const contents = `import "./parts.ts"; import part from "${part.module}"; document.currentScript.holdfastPart = part;`;
    const plugins = [...(options.plugins ?? []), loadingParts(built, "")];
    const text = await script({ ...options, stdin: { contents, resolveDir: "web" }, plugins });
    built.push({ ...part, file: `${part.name}-${digest(text)}.js`, text });
  }
  return built;
}

async function siteFiles(): Promise<Map<string, string>> {
  const built = await builtParts(parts);
  const files = new Map(built.map(({ file, text }) => [`parts/${file}`, text]));
  const page = await script({ entryPoints: ["web/site/hosted.ts"], plugins: [loadingParts(built, "")] });
  const pageFile = `parts/page-${digest(page)}.js`;
  files.set(pageFile, page);
  const scripts = { element: `<script src="${pageFile}"></script>`, sources: "'self'", workerSources: "'self' blob:" };
  files.set("index.html", pageHtml(scripts, manifest.version));

  const site = JSON.stringify({ version: digest([...files.values()].join()), files: [...files.keys()] });
  files.set("service-worker.js", await script({ entryPoints: ["web/site/service-worker.ts"], define: { site } }));
  return files.set(
    "holdfast.js",
    await script({ entryPoints: ["web/holdfast.ts"], plugins: [loadingParts(built, "parts/")] }),
  );
}

async function singleFile(): Promise<string> {
  // A page from disk is never isolated, so this one carries only the serial core.
  const built = await builtParts(
    parts.filter(({ name }) => name !== "threads"),
    {
      plugins: [replacing(/^embedded:threads$/, "export default null;")],
      define: { "globalThis.crossOriginIsolated": "false" },
    },
  );
  // esbuild escapes "</script". "<!--" would also change how the HTML parser looks for the script's end.
  const inline = (text: string): string => text.replaceAll("<!--", "\\x3C!--");
  const page = inline(await script({ entryPoints: ["web/site/page.ts"], plugins: [loadingParts(built, "")] }));
  const held = built.map(({ file, text }) => `<script type="text/plain" id="${file}">${inline(text)}</script>\n`);
  const scripts = {
    element: `${held.join("")}<script>${page}</script>`,
    sources: inlineSource(page),
    workerSources: "blob:",
  };
  return pageHtml(scripts, manifest.version);
}

export async function buildSite(): Promise<void> {
  const files = await siteFiles();
  rmSync("dist/site", { recursive: true, force: true });
  mkdirSync("dist/site/parts", { recursive: true });
  for (const [name, text] of files) writeFileSync(`dist/site/${name}`, text);
  writeFileSync("dist/holdfast.html", await singleFile());
}
