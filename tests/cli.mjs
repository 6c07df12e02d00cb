import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const cliPath = fileURLToPath(new URL("../dist/node/cli.js", import.meta.url));

/** The Node that the user has, which may be older than the toolchain's. */
export const userNode = process.env.HOLDFAST_USER_NODE ?? process.execPath;

/** Runs the built command, and returns its `status`, `stdout` and `stderr`. */
export function holdfast(...words) {
  return spawnSync(userNode, [cliPath, ...words.map(String)], { encoding: "utf8", maxBuffer: 2 ** 30 });
}
