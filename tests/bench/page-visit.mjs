// What a user does in the page, step by step, with the time that each step takes and the longest pause in any.
import { readdirSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import {
  choose,
  click,
  drawnCharts,
  faults,
  fileIn,
  press,
  pretendCores,
  set,
  showEachTab,
  until,
} from "../browser/actions.mjs";
import { watchPauses, watchWorkers } from "./page-meters.mjs";

export class Visit {
  /** Seconds, by step. */
  times = {};
  longest = { pause: 0, step: "" };

  constructor(browser, cores) {
    this.cores = cores;
    this.browser = browser;
  }

  async step(name, work) {
    const start = performance.now();
    await work();
    this.times[name] = (this.times[name] ?? 0) + (performance.now() - start) / 1000;
    const pause = await this.page.evaluate(() => takePause());
    if (pause > this.longest.pause) this.longest = { pause, step: name };
    const [fault] = await faults(this.page);
    if (fault) throw new Error(`${name}: ${fault}`);
  }

  async load(address) {
    this.page = await this.browser.open();
    await this.page.evaluateOnNewDocument(watchPauses);
    if (this.cores) await pretendCores(this.page, this.cores);
    await this.step("load", async () => {
      await this.page.goto(address);
      await until(this.page, () => "ready" in document.documentElement.dataset);
    });
    [this.pauseInLoading, this.longest] = [this.longest.pause, { pause: 0, step: "" }];
  }

  /** From an action to the last chart of the result that follows it. */
  async answer(name, action) {
    await this.page.evaluate(() => void results.splice(0));
    await this.step(name, async () => {
      await action();
      await until(this.page, () => results.length > 0 || deep("[role=alert]").length > 0);
      await drawnCharts(this.page);
    });
  }

  async #open(paths) {
    await this.page.evaluate(() =>
      deep("button")
        .find(({ textContent }) => textContent === "Other data")
        ?.click(),
    );
    await choose(this.page, "table", ...paths);
  }

  read(paths) {
    return this.step("read", async () => {
      await this.#open(paths);
      await until(this.page, () => deep("button.run.primary:enabled, [role=alert]").length > 0);
    });
  }

  run() {
    return this.answer("run", () => click(this.page, "button.run"));
  }

  /** Clicks the first element that matches, if any does, and waits for what that draws. */
  #try(selector) {
    return this.step("explore", async () => {
      await this.page.evaluate((wanted) => deep(wanted)[0]?.click(), selector);
      await drawnCharts(this.page);
    });
  }

  async #inEachTab(visit) {
    if (await this.page.evaluate(() => deep("[role=tab]").length > 0)) await showEachTab(this.page, visit);
    else await visit();
  }

  /** Another K or pair, the first chart's numbers, and each table opened, sorted, scrolled, searched and clicked. */
  explore() {
    return this.#inEachTab(async () => {
      await this.#try('.bar [aria-pressed="false"]:nth-child(2)');
      await this.#try('[aria-label^="Numbers of"]');
      for (const id of await this.page.evaluate(() => deep(".table").map(({ dataset }) => dataset.id))) {
        await this.#try(`[data-id="${id}"] [aria-expanded="false"]`);
      }
      await this.step("explore", async () => {
        for (const sort of await this.page.$$(">>> th:first-child button")) await sort.evaluate((th) => th.click());
        await drawnCharts(this.page);
        await this.page.evaluate(() => deep(".scroll").map((table) => table.scrollTo(0, 1e7)));
        await drawnCharts(this.page);
        if (await this.page.$(">>> input[type=search]")) await set(this.page, "input[type=search]", "1");
      });
      await this.#try("td button");
    });
  }

  async #download(name, action) {
    const isDownload = (file) => /^(?!\.).*\.(svg|png|csv|html|zip|holdfast)$/.test(file);
    let bytes;
    await this.step(name, async () => {
      await action();
      // Firefox's file comes and goes before it is whole, so the folder is read once a turn.
      for (; (await faults(this.page)).length === 0; await pause(20)) {
        const file = readdirSync(this.browser.folder).find(isDownload);
        if (!file) continue;
        bytes = await this.browser.downloaded(file);
        return;
      }
    });
    return bytes;
  }

  /** The first chart of each tab in each format, its first table, and then the whole result in its three forms. */
  async export() {
    await this.#inEachTab(async () => {
      await drawnCharts(this.page);
      for (const button of [
        '[aria-label^="SVG of"]',
        '[aria-label^="PNG of"]',
        'figure [aria-label^="CSV of"]',
        ".table .plain",
      ]) {
        if (await this.page.evaluate((wanted) => deep(wanted).length > 0, button))
          await this.#download("single files", () => click(this.page, button));
      }
    });
    await this.#download("report", () => press(this.page, "Report"));
    await this.#download("all files", () => press(this.page, "All files"));
    this.saved = await this.#download("save", () => press(this.page, "Save analysis"));
  }

  reopen() {
    const path = fileIn(this.browser, "saved", this.saved);
    return this.answer("reopen", () => this.#open([path]));
  }

  /** Cancels a run after some seconds, unless it has ended. Keeps the worst delays, in milliseconds. */
  async cancel(seconds) {
    await this.step("cancel", async () => {
      await click(this.page, "button.run");
      await pause(1000 * seconds);
      const button = await this.page.$(">>> .activity button");
      if (!button) return;
      const stopped = watchWorkers(this.browser);
      const { clicked, ready } = await button.evaluate(async (cancel) => {
        const clicked = Date.now();
        cancel.click();
        while (cancel.isConnected) await new Promise((resolve) => setTimeout(resolve));
        return { clicked, ready: Date.now() - clicked };
      });
      const idle = await stopped(clicked);
      this.ready = Math.max(this.ready ?? 0, ready);
      if (idle !== undefined) this.idle = Math.max(this.idle ?? 0, idle);
    });
  }
}
