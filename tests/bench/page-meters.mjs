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

/** The threads of a browser's web workers, as folders of Linux's /proc. Other systems give none. */
export const workerThreads = ({ driver }) =>
  threadsBelow(driver.process().pid).filter((thread) =>
    /^(DedicatedWorker|DOM Worker)/.test(procFile(`${thread}/comm`)),
  );

/** The time, as `Date.now` gives it, after which none of these threads used the CPU for a third of a second. */
export async function lastBusy(threads) {
  const nanoseconds = () => threads.map((thread) => Number.parseInt(procFile(`${thread}/schedstat`), 10) || 0);
  let [before, last] = [nanoseconds(), Date.now()];
  while (Date.now() - last < 300) {
    await pause(10);
    const now = nanoseconds();
    if (now.some((used, t) => used - before[t] > 1e6)) last = Date.now();
    before = now;
  }
  return last;
}
