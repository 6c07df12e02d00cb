// Installs programs from conda-forge into the user's cache folder, once per list of packages.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const cacheFolder =
  process.env.HOLDFAST_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "holdfast");

/** @param {string} message @returns {never} */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string[]} names @returns {string | undefined} The first of these programs on PATH. */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** @param {string} name @param {string[]} packages @returns {string} The environment's prefix. */
export function condaEnvironment(name, packages) {
  const digest = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  const prefix = join(cacheFolder, `${name}-${digest}`);
  const finished = join(prefix, ".installed");
  if (existsSync(finished)) return prefix;

  const installer =
    findProgram(["micromamba", "mamba", "conda"]) ??
    process.env.MAMBA_EXE ??
    process.env.CONDA_EXE ??
    stop("Holdfast needs micromamba, mamba or conda. To install one, run: bash <(curl -L micro.mamba.pm/install.sh)");
  console.error(`Installing ${packages.join(" ")} into ${prefix} (once)`);
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(cacheFolder, { recursive: true });
  const create = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  if (spawnSync(installer, [...create, ...packages], { stdio: ["ignore", 2, 2] }).status !== 0) {
    stop(`Could not install the ${name} packages. Check that conda-forge can be reached, then try again.`);
  }
  writeFileSync(finished, "");
  return prefix;
}
