// What the benchmarks share: seeded tables, a stopwatch, and files for the peers to read.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cliPath, userNode } from "../cli.mjs";

/** The fastest of a few runs. CPU seconds count every thread of this process. */
export async function time(work, repeats = 3) {
  let best = { seconds: Number.POSITIVE_INFINITY, cpuSeconds: Number.POSITIVE_INFINITY };
  for (let i = 0; i < repeats; i++) {
    const [start, cpuStart] = [performance.now(), process.cpuUsage()];
    await work();
    const { user, system } = process.cpuUsage(cpuStart);
    const seconds = (performance.now() - start) / 1000;
    best = { seconds: Math.min(best.seconds, seconds), cpuSeconds: Math.min(best.cpuSeconds, (user + system) / 1e6) };
  }
  return best;
}

/** The seconds of the fastest run, of as many as start within half a second, and at least `fewest`. */
export async function fastest(work, fewest = 1) {
  let best = Number.POSITIVE_INFINITY;
  for (let runs = 0, end = performance.now() + 500; runs < fewest || performance.now() < end; runs++)
    best = Math.min(best, (await time(work, 1)).seconds);
  return best;
}

/**
 * The least seconds of each timer, in as many rounds as start within ten seconds. They take turns, so that a slow spell
 * of the machine falls on all of them.
 */
export async function bestInTurns(timers, mostRounds = 3) {
  const best = timers.map(() => Number.POSITIVE_INFINITY);
  const end = performance.now() + 10_000;
  for (let round = 0; round < mostRounds && performance.now() < end; round++) {
    for (const [i, timer] of timers.entries()) best[i] = Math.min(best[i], await timer());
  }
  return best;
}

let folder;

/** Writes a file that is removed when the benchmark ends, and returns its path. */
export function scratchFile(name, contents) {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), "holdfast-bench-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
  }
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export const rounded = (value, digits = 3) => Number(value.toPrecision(digits));

/** A table's numbers as raw doubles, feature by feature. */
export const valuesFile = ({ values }) => scratchFile("values.f64", values);

/** Runs a script once on the user's Node, and returns its time, peak memory and output. */
export function timeScript(path, ...words) {
  const reportPeak = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const start = performance.now();
  // A shell in between keeps this process's own peak from being inherited.
  const command = ["-c", '"$@"; exit', "sh", userNode, "--import", reportPeak, path, ...words];
  const { status, stdout, stderr } = spawnSync("sh", command, { encoding: "utf8", maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(stderr);
  const megabytes = Math.round(Number(stderr.trim().split("\n").at(-1)) * 1024e-6);
  return { seconds: (performance.now() - start) / 1000, megabytes, stdout };
}

export const timeCommand = (...words) => timeScript(cliPath, ...words);
