// Runs clang-tidy on every translation unit. A unit that passed is skipped until it, or a header of the
// project that it includes, changes.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { configure } from "./compile.ts";
import { cacheFolder, condaEnvironment } from "./conda.mjs";
import { StepFailed } from "./shell.ts";
import pins from "./toolchain.json" with { type: "json" };

const includeFolders = ["core/include", "core/src", "tests"];

function withHeaders(file: string, found = new Set<string>()): Set<string> {
  if (found.has(file)) return found;
  found.add(file);
  for (const [, name = ""] of readFileSync(file, "utf8").matchAll(/^#include "(.+)"/gm)) {
    const header = [dirname(file), ...includeFolders].map((folder) => join(folder, name)).find(existsSync);
    if (header) withHeaders(header, found);
  }
  return found;
}

function passedMarker(unit: string): string {
  const hash = createHash("sha256").update(JSON.stringify(pins));
  for (const file of [".clang-tidy", ...withHeaders(unit)]) hash.update(readFileSync(file));
  return join(cacheFolder, "tidy", hash.digest("hex"));
}

async function flagsFor(unit: string): Promise<string[]> {
  if (!unit.startsWith("wasm/")) return ["-p", "build/native"];
  const { stdout } = await promisify(execFile)("em++", ["--cflags"]);
  const flags = stdout.split(/\s+/).filter((flag) => /^(--sysroot|-Xclang|-iwithsysroot)/.test(flag));
  const project = ["-std=c++20", "-Icore/include", "-isystem", "build/native/libraries"];
  return ["--", "--target=wasm32-unknown-emscripten", ...flags, ...project];
}

export async function tidy(units: string[]): Promise<void> {
  // From version 22 it skips the headers of libraries, which takes a tenth of the time.
  const program = join(condaEnvironment("tidy", pins.tidy), "bin", "clang-tidy");
  await configure("native");
  mkdirSync(join(cacheFolder, "tidy"), { recursive: true });
  const waiting = units.filter((unit) => !existsSync(passedMarker(unit)));
  console.log(`clang-tidy: ${waiting.length} of ${units.length} files changed since they last passed`);
  let failures = 0;
  const work = async (): Promise<void> => {
    for (let unit = waiting.pop(); unit; unit = waiting.pop()) {
      const marker = passedMarker(unit);
      try {
        await promisify(execFile)(program, ["--quiet", unit, ...(await flagsFor(unit))]);
        writeFileSync(marker, "");
      } catch (failure) {
        failures++;
        console.log((failure as { stdout?: string }).stdout || failure);
      }
    }
  };
  const jobs = Number(process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? availableParallelism());
  await Promise.all(Array.from({ length: jobs }, work));
  if (failures > 0) throw new StepFailed(`clang-tidy failed on ${failures} files`);
}
