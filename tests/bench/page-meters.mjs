// Two things that a stopwatch misses: how long a page does not respond, and how long its workers go on computing.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

/** Runs in a page before its own scripts. `takePause()` gives the longest gap between timers since the last call. */
export function watchPauses() {
  let [last, longest] = [performance.now(), 0];
  const tick = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  setInterval(tick, 4);
  window.takePause = () => {
    tick();
    const taken = longest;
    longest = 0;
    return taken;
  };
}

/** A thread may end at any moment, and is then empty. */
function procFile(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

function threadsBelow(pid) {
  const threads = procFile(`/proc/${pid}/comm`) ? readdirSync(`/proc/${pid}/task`) : [];
  return threads.flatMap((id) => {
    const thread = `/proc/${pid}/task/${id}`;
    return [thread, ...(procFile(`${thread}/children`).match(/\d+/g) ?? []).flatMap(threadsBelow)];
  });
}

/**
 * Starts following the CPU time of a browser's web workers, in Linux's /proc. The function that it returns waits until
 * they are idle, and gives the milliseconds that the busiest used after a time. On a free core, it took that long to stop.
 */
export function watchWorkers({ driver }) {
  const isWorker = (thread) => /^(DedicatedWorker|DOM Worker)/.test(procFile(`${thread}/comm`));
  const threads = threadsBelow(driver.process().pid).filter(isWorker);
  const milliseconds = (thread) => Number.parseInt(procFile(`${thread}/schedstat`), 10) / 1e6 || 0;
  const readings = [{ time: 0, used: threads.map(milliseconds) }];
  const sampling = setInterval(() => {
    const before = readings.at(-1).used;
    const used = threads.map((thread, t) => Math.max(before[t], milliseconds(thread)));
    if (used.some((now, t) => now > before[t] + 1)) readings.push({ time: Date.now(), used });
  }, 5);
  return async (from) => {
    while (Date.now() - Math.max(from, readings.at(-1).time) < 300) await pause(50);
    clearInterval(sampling);
    const [first, last] = [readings.findLast(({ time }) => time <= from), readings.at(-1)];
    return threads.length > 0 ? Math.round(Math.max(...last.used.map((now, t) => now - first.used[t]))) : undefined;
  };
}
