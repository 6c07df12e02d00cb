// What one <holdfast-app> knows. Data and results are replaced only by their successors, never by a failure.
import { type RunStage, runAudit, stages } from "../../wasm/src/analyses/audit/run.ts";
import { analyses, findAnalysis } from "../../wasm/src/analyses/registry.ts";
import type { Envelope } from "../../wasm/src/analysis.ts";
import { readTable } from "../../wasm/src/command.ts";
import type { Progress, RunOptions } from "../../wasm/src/engine/client.ts";
import type { Selection } from "../../wasm/src/presentation.ts";
import { readOptions } from "../../wasm/src/table/options.ts";
import type { Table } from "../../wasm/src/table/table.ts";
import { messageOf } from "../elements.ts";
import { ask } from "../studio/client.ts";
import { type Opening, type Options, planFor } from "./opening.ts";
import { type Outcome, Outcomes } from "./outcomes.ts";
import { optionsKey, Results } from "./results.ts";

export interface Import {
  file: File;
  options: Options;
  credit?: string | undefined;
  table?: Table | undefined;
  /** Why it cannot be analysed as it stands. */
  problem?: string | undefined;
}

export type Data = Import & { table: Table; results: Results };

export interface Activity {
  label: string;
  progress?: Progress | undefined;
  controller: AbortController;
}

export const commands = analyses
  .filter(({ hidden, name }) => !hidden && name !== "inspect")
  .sort((a, b) => Number(b.name === "audit") - Number(a.name === "audit"));

const pick = (options: Options, isWanted: (key: string, value: unknown) => boolean): Options =>
  Object.fromEntries(Object.entries(options).filter(([key, value]) => value !== undefined && isWanted(key, value)));

/** Dispatches `change` whenever anything does, and `result` when an analysis ends. */
export class Session extends EventTarget {
  data: Data | undefined;
  /** A reading that needs the user's help. `data` stays until it succeeds. */
  draft: Import | undefined;
  /** The data are an example or a saved analysis, which need no checking before they are run. */
  runsAtOnce = false;
  command = "audit";
  selection: Selection = {};
  activity: Activity | undefined;
  problem: string | undefined;
  notice: string | undefined;
  #options = new Map<string, Options>();
  readonly #outcomes = new Outcomes();

  get options(): Options {
    return this.#options.get(this.command) ?? {};
  }

  get outcome(): Outcome | undefined {
    return this.#outcomes.for(this.command);
  }

  /** Whether running now would give the result that is shown. */
  get isCurrent(): boolean {
    const { outcome } = this;
    if (outcome?.state !== "complete" || outcome.data !== this.data || outcome.result.command !== this.command)
      return false;
    return optionsKey(outcome.options) === optionsKey(this.options);
  }

  change(
    changes: Partial<Pick<Session, "data" | "draft" | "command" | "selection" | "activity" | "problem" | "notice">>,
  ): void {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }

  setOptions(changes: Options): void {
    this.#options.set(
      this.command,
      pick({ ...this.options, ...changes }, () => true),
    );
    this.change({});
  }

  /** A question that is asked for the first time starts from the present K and options, where they suit it. */
  ask(command: string): void {
    const { shape } = findAnalysis(command).options;
    const { k }: Options = (this.isCurrent && this.outcome?.result.options) || {};
    const carried = pick(
      { ...(command !== "audit" && { k }), ...this.options },
      (key, value) => shape[key]?.safeParse(value).success,
    );
    if (!this.#options.has(command)) this.#options.set(command, carried);
    this.change({ command, problem: undefined });
  }

  cancel(): void {
    this.activity?.controller.abort();
  }

  /** Does one thing at a time, with progress, and turns a failure into a message. */
  async #attempt<Value>(label: string, work: (run: RunOptions) => Promise<Value>): Promise<Value | undefined> {
    this.cancel();
    this.#outcomes.settlePartial();
    const activity: Activity = { label, controller: new AbortController() };
    const { signal } = activity.controller;
    const onProgress = (progress: Progress): void => {
      activity.progress = progress;
      this.change({});
    };
    this.change({ activity, problem: undefined, notice: undefined });
    try {
      // Not all work can be stopped, but the page never waits for work that has been cancelled.
      const cancelled = new Promise<never>((_, reject) => signal.addEventListener("abort", reject));
      const value = await Promise.race([work({ signal, onProgress }), cancelled]);
      signal.throwIfAborted();
      return value;
    } catch (failure) {
      if (this.activity === activity)
        this.change(signal.aborted ? { notice: "Cancelled." } : { problem: messageOf(failure) });
      return undefined;
    } finally {
      if (this.activity === activity) {
        this.#outcomes.settlePartial();
        this.change({ activity: undefined });
      }
    }
  }

  /** Reads a file, or the same file in another way. Returns whether it can be analysed. */
  async read({ file, options, credit }: Import): Promise<boolean> {
    const reading = await this.#attempt(`Reading ${file.name}`, (run) =>
      readTable(file, { ...options, preview: true, ...run }).then(
        (table) => ({ table, problem: table.reading?.problem ?? undefined }),
        (failure) => ({ table: undefined, problem: messageOf(failure) }),
      ),
    );
    if (!reading) return false;
    const { table, problem } = reading;
    const read = { file, options, credit, table, problem };
    if (!table || problem) this.change({ draft: read });
    else this.change({ draft: undefined, data: { ...read, table, results: new Results(table) } });
    return !this.draft;
  }

  async open(opening: Opening): Promise<void> {
    const plan = await this.#attempt("Opening", async () => {
      const planned = await planFor(opening);
      return { ...planned, command: planned.command && findAnalysis(planned.command).name };
    });
    if (!plan) return;
    const options = pick(plan.options, (key) => key in readOptions.shape);
    const before = this.draft;
    const isReady = await this.read({ file: plan.table, options, credit: plan.credit });
    if (!isReady && this.draft === before) return;
    const command = plan.command ?? "audit";
    this.#options = new Map([[command, pick(plan.options, (key) => !(key in options))]]);
    this.runsAtOnce = plan.runsAtOnce;
    this.change({ command, selection: plan.saved?.selection ?? {} });
    if (isReady && plan.runsAtOnce) await (plan.saved ? this.#reopen(plan.saved.result) : this.run());
  }

  /** An audit goes stage by stage, so that each answer shows when it is ready and unchanged stages are not computed again. */
  #compute({ table, results }: Data, run: RunOptions, onStage?: (soFar: Envelope) => void): Promise<Envelope> {
    if (this.command !== "audit") return results.of(this.command, this.options, run);
    const runStage: RunStage = (name, stageOptions) => {
      run.signal?.throwIfAborted();
      const step = (stages as readonly string[]).indexOf(name) + 1;
      const label = `${findAnalysis(name).title}, step ${step} of ${stages.length}`;
      if (step > 0)
        this.change({ activity: this.activity && Object.assign(this.activity, { label, progress: undefined }) });
      return results.of(name, stageOptions, run);
    };
    return runAudit(table, this.options, runStage, onStage);
  }

  async run(): Promise<void> {
    const { data, command, options } = this;
    if (!data) return;
    const result = await this.#attempt(findAnalysis(command).title, async (run) => {
      const found = await this.#compute(data, run, (soFar) => {
        if (!run.signal?.aborted) this.#outcomes.partial = { data, options, result: soFar, state: "partial" };
      });
      run.signal?.throwIfAborted();
      this.#outcomes.keep({ data, options, result: found, state: "complete" });
      return found;
    });
    if (result) this.dispatchEvent(new CustomEvent("result", { detail: result }));
  }

  /** Shows a saved result at once, and computes it again to check it. It stays unless the new one is the same. */
  async #reopen(saved: Envelope): Promise<void> {
    const { data, options } = this;
    if (!data) return;
    this.#outcomes.keep({ data, options, result: saved, state: "saved" });
    const shown = await this.#attempt("Checking the saved result", async (run) => {
      const result = await this.#compute(data, run);
      return (await ask("isSame", { saved, result })) ? result : saved;
    });
    if (!shown) return;
    if (shown !== saved) this.#outcomes.keep({ data, options, result: shown, state: "complete" });
    const finding = shown === saved ? "differs from" : "is the same as";
    this.change({ notice: `Reopened and computed again: the result ${finding} the saved one.` });
    this.dispatchEvent(new CustomEvent("result", { detail: shown }));
  }
}
