import assert from "node:assert/strict";
import { test } from "node:test";
import {
  choose,
  click,
  drawnCharts,
  examplePath,
  faults,
  press,
  quickOptions,
  run,
  showEachTab,
  until,
} from "./actions.mjs";
import { inEveryBrowser } from "./browsers.mjs";
import { host, isolation } from "./hosts.mjs";

const isReady = () => "ready" in document.documentElement.dataset;

/** Runs in a page or a worker. Resolves when each way of asking has succeeded or failed. */
async function askFor(address) {
  await fetch(`${address}fetch`, { mode: "no-cors" }).catch(() => undefined);
  await new Promise((onloadend) => {
    const request = Object.assign(new XMLHttpRequest(), { onloadend });
    request.open("GET", `${address}xhr`);
    request.send();
  }).catch(() => undefined);
  await Promise.resolve()
    .then(() => globalThis.importScripts?.(`${address}script`))
    .catch(() => undefined);
}

function rememberWorker() {
  window.Worker = class extends Worker {
    constructor(script, options) {
      super(script, options);
      if (options?.name === "studio") return;
      this.addEventListener("message", () => Object.assign(window, { engineWorker: this }));
    }
  };
}

/** Firefox's driver cannot evaluate in a worker, so the code goes in as the loader that the worker is set up with. */
function runInWorker(expression) {
  const glue = new Blob([`createCore = () => ${expression}.then(() => postMessage("ran"))`], {
    type: "text/javascript",
  });
  return new Promise((resolve) => {
    engineWorker.onmessage = ({ data }) => data === "ran" && resolve();
    engineWorker.postMessage({ type: "setup", assets: { glue }, threads: 1 });
  });
}

inEveryBrowser("privacy", (browser) => {
  test("an audit with every export makes no request, and leaves nothing in storage or the address", async () => {
    const site = await host({ headers: isolation });
    const page = await browser.open(`${site.address}#${quickOptions}`);
    await until(page, isReady);
    await until(page, () => navigator.serviceWorker.controller);
    const stored = () =>
      page.evaluate(async () => ({
        caches: await Promise.all(
          (await caches.keys()).map(async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url)),
        ),
        others: [
          localStorage.length,
          sessionStorage.length,
          document.cookie.length,
          (await indexedDB.databases()).length,
        ],
        address: [location.href, history.state, document.title],
      }));
    const before = await stored();
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    site.requests.length = 0;

    await choose(page, "table", examplePath("bladder"), examplePath("bladder_samples"));
    await run(page);
    await click(page, '[aria-label^="PNG of"]');
    await browser.downloaded("consensus-consensus-matrix.png");
    await showEachTab(page, () => drawnCharts(page));
    for (const [button, ending] of Object.entries({
      Report: "html",
      "All files": "zip",
      "Save analysis": "holdfast",
    })) {
      await press(page, button);
      await browser.downloaded(`bladder-audit.${ending}`);
    }

    // The browser itself looks for a new service worker, a moment after any visit.
    assert.deepEqual(
      [...requests, ...site.requests].filter((url) => !/^(blob|data):|\/service-worker\.js$/.test(url)),
      [],
    );
    assert.deepEqual(await stored(), before);
    assert.deepEqual(before.others, [0, 0, 0, 0]);
    assert.deepEqual(await faults(page), []);
  });

  test("the policy stops the page and its engine's worker from reaching a second server", async () => {
    const second = await host({ prefix: "/none/", headers: { "Cross-Origin-Resource-Policy": "cross-origin" } });
    const site = await host({ headers: isolation, pages: { "/no-policy": "<!doctype html>" } });
    for (const address of [site.address, new URL("../../dist/holdfast.html", import.meta.url).href]) {
      const page = await browser.open();
      await page.evaluateOnNewDocument(rememberWorker);
      await page.goto(address);
      await until(page, () => "engineWorker" in window);
      await page.evaluate(runInWorker, `(${askFor})("${second.address}")`);
      await page.evaluate(askFor, second.address);
      assert.deepEqual(second.requests, []);
    }

    // The same requests do arrive from a page that has no policy.
    await (await browser.open(`${site.address}no-policy`)).evaluate(askFor, second.address);
    assert.deepEqual(second.requests, ["/none/fetch", "/none/xhr"]);
  });
});
