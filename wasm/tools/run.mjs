// Entry point of every npm script. It needs only Node 20: it installs the pinned toolchain and the npm
// packages, then hands over to tasks.ts under the toolchain's own Node.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { cacheFolder, condaEnvironment, stop } from "./conda.mjs";

if (Number.parseInt(process.versions.node, 10) < 20) {
  stop(`Holdfast needs Node 20 or later, not ${process.versions.node}. Install it from https://nodejs.org`);
}

const root = fileURLToPath(new URL("../..", import.meta.url));
const pins = JSON.parse(readFileSync(new URL("toolchain.json", import.meta.url), "utf8"));
const compiler = condaEnvironment("compiler", pins.compiler);

const env = {
  ...process.env,
  PATH: [join(compiler, "bin"), join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
  HOLDFAST_TOOLCHAIN: compiler,
  HOLDFAST_USER_NODE: process.execPath,
  // Emscripten's own binaryen is too old for its -O3 flags, and the two cannot share a prefix.
  EM_BINARYEN_ROOT: condaEnvironment("binaryen", pins.binaryen),
  EM_COMPILER_WRAPPER: "ccache",
  CCACHE_DIR: join(cacheFolder, "ccache"),
  CCACHE_BASEDIR: root,
  CCACHE_NOHASHDIR: "1",
};

/** @param {string} program @param {string[]} words */
function run(program, words) {
  const { status } = spawnSync(program, words, { cwd: root, env, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const installed = join(root, "node_modules", ".package-lock.json");
const lock = join(root, "package-lock.json");
const npmIsInstalling = process.env.npm_lifecycle_event === "prepare" && existsSync(join(root, "node_modules"));
const outdated = !existsSync(installed) || statSync(installed).mtimeMs < statSync(lock).mtimeMs;
// `npm pack` runs this script too, and passes its own flags on through the environment.
if (outdated && !npmIsInstalling) run("npm", ["ci", "--ignore-scripts", "--include=dev", "--dry-run=false"]);

run(join(compiler, "bin", "node"), [join(root, "wasm", "tools", "tasks.ts"), ...process.argv.slice(2)]);
