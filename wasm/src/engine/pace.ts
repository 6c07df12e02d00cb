const millisecondsToStartHelpers = 300;

/** Times an analysis that is running alone, to tell when helpers would finish it sooner. */
export class Pace {
  readonly #start = performance.now();
  readonly #workers: number;
  #done = 0;
  #first: { time: number; done: number } | undefined;
  #replicateStart = 0;
  #inReplicates = 0;

  constructor(workers: number) {
    this.#workers = workers;
  }

  startReplicate(): void {
    this.#replicateStart = performance.now();
    this.#first ??= { time: this.#replicateStart, done: this.#done };
  }

  endReplicate(): void {
    this.#inReplicates += performance.now() - this.#replicateStart;
  }

  /** Whether to stop and ask for helpers, now that this share of the work is done. */
  wantsHelp(done: number): boolean {
    this.#done = done;
    if (!this.#first || done <= this.#first.done) return false;
    const now = performance.now();
    // What is no replicate is then done twice more: by the helpers, and at the end.
    const cost = 2 * (now - this.#start - this.#inReplicates) + millisecondsToStartHelpers;
    const left = ((now - this.#first.time) * (1 - done)) / (done - this.#first.done);
    // A test can stop early, so no more is risked than the replicates have already cost.
    return left * (1 - 1 / this.#workers) > cost && this.#inReplicates > cost / 2;
  }
}
