// Where a page may not use threads, a long analysis is spread over workers that share no memory. Each helper runs the
// whole analysis but computes only its share of the replicates; one worker then runs it again, and finds them all done.
import type { Ledger } from "#core";
import type { Pace } from "./pace.ts";
import type { Entries, Team } from "./protocol.ts";

function enter(entries: Entries, series: string, index: number, result: number[]): void {
  entries.set(series, (entries.get(series) ?? new Map()).set(index, result));
}

export function enterAll(entries: Entries, more: Entries): void {
  for (const [series, results] of more) for (const [index, result] of results) enter(entries, series, index, result);
}

/**
 * A helper answers for the other helpers' replicates with copies of its own. That keeps the analysis on about its true
 * path, and its result is thrown away. Only what was really computed goes into `computed`.
 */
export function ledgerOf({ entries, rank, workers }: Team, computed: Entries, pace: Pace): Ledger {
  const latest = new Map<string, number[]>();
  return {
    find(series, index) {
      const isOthers = rank !== undefined && index % workers !== rank;
      const known = entries.get(series)?.get(index) ?? computed.get(series)?.get(index);
      const found = known ?? (isOthers ? latest.get(series) : undefined);
      if (found) latest.set(series, found);
      else pace.startReplicate();
      return found;
    },
    keep(series, index, result) {
      pace.endReplicate();
      enter(computed, series, index, result);
      latest.set(series, result);
    },
  };
}

/**
 * The part of a ledger for one analysis among those of a request. Its options may come from stand-ins, so they are in
 * its title, less those that the request itself gave, which can be whole files.
 */
export function chapterOf({ find, keep }: Ledger, name: string, options: object, given: object): Ledger {
  const derived = Object.entries(options).filter(([key, value]) => value !== Reflect.get(given, key));
  const title = JSON.stringify([name, Object.keys(options), derived]);
  return {
    find: (series, index) => find(series + title, index),
    keep: (series, index, result) => keep(series + title, index, result),
  };
}
