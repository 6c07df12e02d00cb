import type { Execution } from "#core";
import { host } from "#host";
import { type RunningCore, startCore } from "./core.ts";
import { execute } from "./execute.ts";
import { ledgerOf } from "./ledger.ts";
import { Pace } from "./pace.ts";
import type { Entries, Reply, Request, Setup } from "./protocol.ts";

const millisecondsBetweenReports = 50;

function progressReporter(): (stage: string, done: number) => void {
  let lastReport = Number.NEGATIVE_INFINITY;
  return (stage, done) => {
    if (performance.now() - lastReport < millisecondsBetweenReports) return;
    lastReport = performance.now();
    host.reply({ type: "progress", stage, done });
  };
}

async function answer(request: Request, { threads, cancelFlag }: Setup, core: RunningCore): Promise<Reply> {
  const { team } = request;
  const pace = new Pace(team?.workers ?? 1);
  const tell = progressReporter();
  const computed: Entries = new Map();
  let handsOver = team?.rank !== undefined;
  const execution: Execution = {
    threads,
    ledger: team && ledgerOf(team, computed, pace),
    report(stage, done) {
      tell(stage, done);
      if (cancelFlag) return Atomics.load(cancelFlag, 0) === 0;
      const wantsHelp = team?.rank === undefined && pace.wantsHelp(done);
      handsOver ||= wantsHelp;
      return !wantsHelp;
    },
  };
  try {
    const value = await execute(request, core, execution);
    if (!handsOver) return { type: "result", value };
  } catch (failure) {
    // A helper's refusal may come from its stand-ins. If it is real, the last run meets it too.
    if (!handsOver || !["AbortError", "InputError"].includes((failure as Error).name)) throw failure;
  }
  return { type: "entries", entries: computed, bytes: core.memoryBytes() };
}

function toFailure(thrown: unknown): Reply {
  const { name, message, stack } = thrown instanceof Error ? thrown : new Error(String(thrown));
  return { type: "failure", name, message, stack };
}

let serve: ((request: Request) => Promise<void>) | undefined;

host.listen((message) => {
  if (message.type === "request") return serve?.(message);
  const starting = startCore(host.loadGlue(message.assets.glue), message);
  serve = (request) =>
    starting
      .then((core) => answer(request, message, core))
      .then(host.reply)
      .catch((failure) => host.reply(toFailure(failure)));
  return undefined;
});
