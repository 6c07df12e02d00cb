// The caller's side of spreading an analysis over workers. See ledger.ts.
import { type Connection, connect, type OnProgress } from "./connection.ts";
import { enterAll } from "./ledger.ts";
import type { Entries, Request } from "./protocol.ts";

/** Each worker holds its own copy of the data. */
const bytesForAllWorkers = 3e9;

/** Has each of the workers compute its share of the replicates that are not yet entered, and enters them. */
async function shareOut(
  leader: Connection,
  request: Request,
  team: { entries: Entries; workers: number },
  signal: AbortSignal | undefined,
  onProgress: OnProgress,
): Promise<void> {
  const helpers = Array.from({ length: team.workers - 1 }, () => connect(1));
  const done = Array.from({ length: team.workers }, () => 0);
  const work = async (connecting: Connection | Promise<Connection>, rank: number) =>
    (await connecting).ask({ ...request, team: { ...team, rank } }, signal, (stage, share) => {
      done[rank] = share;
      if (share === Math.min(...done)) onProgress(stage, share);
    });
  try {
    for (const answer of await Promise.all([leader, ...helpers].map(work))) {
      if (answer.type === "entries") enterAll(team.entries, answer.entries);
    }
  } finally {
    for (const helper of await Promise.allSettled(helpers)) if (helper.status === "fulfilled") helper.value.end();
  }
}

/** The leader starts alone, and hands over what it has if it finds that helpers would pay. */
export async function askTeam(
  leader: Connection,
  request: Request,
  mostWorkers: number,
  signal: AbortSignal | undefined,
  onProgress: OnProgress,
): Promise<unknown> {
  let furthest = 0;
  // Each run starts again from the beginning.
  const advance: OnProgress = (stage, done) => {
    if (done < furthest) return;
    furthest = done;
    onProgress(stage, done);
  };
  const entries: Entries = new Map();
  let team = mostWorkers > 1 ? { entries, workers: mostWorkers } : undefined;
  for (;;) {
    const answer = await leader.ask({ ...request, team }, signal, team ? advance : onProgress);
    if (answer.type === "result") return answer.value;
    const workers = Math.max(1, Math.min(mostWorkers, Math.floor(bytesForAllWorkers / answer.bytes)));
    enterAll(entries, answer.entries);
    team = { entries, workers };
    if (workers > 1) await shareOut(leader, request, team, signal, advance);
  }
}
