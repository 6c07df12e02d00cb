// The same analysis gives the command line's numbers wherever the page is put.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { holdfast } from "../cli.mjs";
import { example } from "../tables.mjs";
import { drawnCharts, examplePath, faults, find, nextResult, texts, until } from "./actions.mjs";
import { inEveryBrowser } from "./browsers.mjs";
import { host, isolation, siteFolder } from "./hosts.mjs";

const options = '{"samplesIn":"rows","maxK":4,"resamples":20,"simulations":19}';
const settings = `#${new URLSearchParams({ example: "golub", analysis: "consensus", options, figures: "projection" })}`;
const expected = JSON.parse(
  holdfast(
    ...["consensus", examplePath("golub"), "--metadata", examplePath("golub_samples")],
    ...["--samples-in", "rows", "--max-k", 4, "--resamples", 20, "--simulations", 19, "--json"],
  ).stdout,
);

async function assertAnalyses(page, { isolated }) {
  assert.deepEqual(await nextResult(page), expected);
  assert.equal(await page.evaluate(() => crossOriginIsolated), isolated);
  assert.equal(await drawnCharts(page), 1);
  assert.deepEqual(await faults(page), []);
}

/** Another site's page. Its host name differs too, so the browser treats it as a stranger. */
async function coursePage(browser, body, pages = {}) {
  const course = await host({
    prefix: "/none/",
    pages: { "/": `<!doctype html><title>Course</title>${body}`, ...pages },
  });
  return browser.open(new URL("/", course.address.replace("127.0.0.1", "localhost")).href);
}

async function framed(browser, attributes) {
  const site = await host();
  const page = await coursePage(
    browser,
    `<iframe ${attributes} width="1000" height="800" src="${site.address}${settings}"></iframe>`,
  );
  return page.waitForFrame((frame) => frame.url().startsWith(site.address));
}

/** Waits out the reload that follows a service worker's arrival. */
async function reloaded(page, condition) {
  await until(page, condition);
  await until(page, () => "ready" in document.documentElement.dataset);
}

const goTo = (page, hash) => page.evaluate((wanted) => location.assign(wanted), hash);

inEveryBrowser("contexts", (browser) => {
  test("a host that sends the isolation headers", async () => {
    const site = await host({ headers: isolation });
    await assertAnalyses(await browser.open(site.address + settings), { isolated: true });
  });

  test("a host with no headers, under a sub-path, and then offline", async () => {
    const site = await host({ prefix: "/lab/tools/holdfast/" });
    const page = await browser.open(site.address);
    await reloaded(page, () => crossOriginIsolated);
    await goTo(page, settings);
    await assertAnalyses(page, { isolated: true });

    site.close();
    await browser.closeTabs();
    await assertAnalyses(await browser.open(site.address + settings), { isolated: true });
  });

  test("a new version replaces the old, and only the last two stay stored", async () => {
    const folder = join(browser.folder, "site");
    cpSync(siteFolder, folder, { recursive: true });
    const edit = (name, from, to) =>
      writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replace(from, to));
    const page = await browser.open((await host({ folder })).address);
    await reloaded(page, () => crossOriginIsolated);
    for (const version of ["second", "third"]) {
      edit("index.html", /<title>[^<]*/, `<title>${version}`);
      edit("service-worker.js", /version:"\w+"/, `version:"${version}"`);
      await page.evaluate(() => void navigator.serviceWorker.getRegistration().then((worker) => worker.update()));
      await until(page, (title) => document.title === title && "ready" in document.documentElement.dataset, version);
    }
    const stored = await page.evaluate(() => caches.keys());
    assert.deepEqual(
      stored.map((name) => name.split(" ").at(-1)),
      ["second", "third"],
    );
  });

  test("one file, from disk", async () => {
    const file = new URL("../../dist/holdfast.html", import.meta.url);
    await assertAnalyses(await browser.open(file.href + settings), { isolated: false });
  });

  test("the course page, from disk", async () => {
    const page = await browser.open(new URL("../../examples/course.html", import.meta.url).href);
    assert.equal((await nextResult(page)).verdict, "none");
    await find(page, '[data-id="consensus-matrix"]');
    assert.deepEqual(await faults(page), []);
  });

  test("a cross-origin iframe", async () => {
    const frame = await framed(browser, "");
    // The frame may reload once, when its service worker arrives, but never after a result.
    await until(frame, () => results.length > 0);
    assert.deepEqual(await nextResult(frame), expected);
    assert.equal(await drawnCharts(frame), 1);
  });

  test("a sandboxed iframe", async () => {
    const frame = await framed(browser, 'sandbox="allow-scripts"');
    await assertAnalyses(frame, { isolated: false });
    assert.equal(await frame.evaluate(() => origin), "null");
  });

  test("a cross-origin script, whose elements load one engine when it is needed", async () => {
    const site = await host();
    const attributes = `analysis="consensus" options='${options}' controls="" figures="projection"`;
    const page = await coursePage(
      browser,
      `<script src="${site.address}holdfast.js"></script>
      <holdfast-app id="empty"></holdfast-app><div style="height: 5000px"></div>
      <holdfast-app id="first" example="golub" ${attributes}></holdfast-app>
      <holdfast-app data="golub.csv" metadata="#samples" ${attributes}></holdfast-app>
      <script type="text/csv" id="samples">${example("golub_samples")}</script>`,
      { "/golub.csv": example("golub") },
    );
    await find(page, "button", "Choose a file");
    assert.deepEqual(site.requests, ["/holdfast.js"]);

    await page.evaluate(() => document.getElementById("first").scrollIntoView());
    assert.deepEqual(await nextResult(page), expected);
    assert.deepEqual(await nextResult(page), expected);
    assert.equal(await drawnCharts(page), 2);
    assert.deepEqual(await texts(page, "button.run, .exports"), []);
    const parts = site.requests.map((path) => path.replace(/.*\/|[-.].*/g, ""));
    assert.deepEqual(parts.sort(), ["examples", "holdfast", "serial", "worker", "workspace"]);
    assert.equal(await page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length), 0);
    assert.deepEqual(await faults(page), []);
  });
});
