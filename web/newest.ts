import { messageOf } from "./elements.ts";

export type Settled<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: string };

/**
 * Does one job at a time, and only the newest of those that wait. One that is overtaken is left to finish and then
 * dropped. The element, if there is one, is `aria-busy` meanwhile.
 */
export class Newest<Value> {
  readonly #report: (outcome: Settled<Value>) => void;
  readonly #element: Element | undefined;
  #wanted: (() => Promise<Value>) | undefined;
  #running: Promise<void> | undefined;

  constructor(report: (outcome: Settled<Value>) => void, element?: Element) {
    this.#report = report;
    this.#element = element;
  }

  run(job: () => Promise<Value>): void {
    this.#wanted = job;
    this.#running ??= this.#work();
  }

  drop(): void {
    this.#wanted = undefined;
  }

  /** Resolves when no job is left. */
  get idle(): Promise<void> {
    return this.#running ?? Promise.resolve();
  }

  async #work(): Promise<void> {
    this.#element?.setAttribute("aria-busy", "true");
    while (this.#wanted) {
      const job: () => Promise<Value> = this.#wanted;
      const outcome = await job().then(
        (value) => ({ value }),
        (failure) => ({ problem: messageOf(failure) }),
      );
      if (this.#wanted !== job) continue;
      this.#wanted = undefined;
      this.#report(outcome);
    }
    this.#running = undefined;
    this.#element?.removeAttribute("aria-busy");
  }
}
