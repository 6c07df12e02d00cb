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
 * Starts counting the CPU time of a browser's web workers, from Linux's /proc. The function that it returns waits
 * until they are idle, and gives the milliseconds that the busiest has used. On a free core, that is its delay in stopping.
 */
export function watchWorkers({ driver }) {
  const isWorker = (thread) => /^(DedicatedWorker|DOM Worker)/.test(procFile(`${thread}/comm`));
  const threads = threadsBelow(driver.process().pid).filter(isWorker);
  const milliseconds = (thread) => Number.parseInt(procFile(`${thread}/schedstat`), 10) / 1e6 || 0;
  const start = threads.map(milliseconds);
  const used = threads.map(() => 0);
  let lastBusy = Date.now();
  const sampling = setInterval(() => {
    for (const [t, thread] of threads.entries()) {
      const now = milliseconds(thread) - start[t];
      if (now > used[t] + 1) [used[t], lastBusy] = [now, Date.now()];
    }
  }, 5);
  return async () => {
    do await pause(50);
    while (Date.now() - lastBusy < 300);
    clearInterval(sampling);
    return threads.length > 0 ? Math.round(Math.max(...used)) : undefined;
  };
}
