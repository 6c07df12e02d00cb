// What the benchmarks share: seeded tables, a stopwatch, and files for the peers to read.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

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

export const rounded = (value) => Number(value.toPrecision(3));

/** A table's numbers as raw doubles, feature by feature. */
export const valuesFile = ({ values }) => scratchFile("values.f64", Float64Array.from(values));
