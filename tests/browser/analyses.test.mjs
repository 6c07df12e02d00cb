// Each analysis in the page, on the example that shows it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { click, drawnCharts, faults, find, nextResult, press, run, set, texts } from "./actions.mjs";
import { inEveryBrowser } from "./browsers.mjs";
import { host, isolation } from "./hosts.mjs";

const site = await host({ headers: isolation });

async function assertDrawn(page, fewest) {
  assert.ok((await drawnCharts(page)) >= fewest);
  assert.deepEqual(await faults(page), []);
}

inEveryBrowser("examples", (browser) => {
  async function openExample(name, analysis = "") {
    const page = await browser.open(`${site.address}#${analysis && `analysis=${analysis}`}`);
    await click(page, `[data-example=${name}]`);
    return [page, await nextResult(page)];
  }

  test("the scanpaths are a distance matrix with three stable clusters", async () => {
    const [page, { options, specifications }] = await openExample("scanpaths");
    assert.equal(options.distances, true);
    assert.deepEqual(specifications[0].labels, [1, 1, 1, 2, 2, 2, 3, 3, 3]);
    await find(page, ".verdict h2", "stable");
    await assertDrawn(page, 5);
  });

  test("the confounded study has one combined component", async () => {
    const [page, { components }] = await openExample("confounded");
    assert.deepEqual(components, ["cohort+platform", "residual"]);
    await find(page, ".verdict h2", "cannot tell cohort and platform apart");
    await assertDrawn(page, 3);
  });

  test("the bladder table takes a cohort and a platform from menus, and details a clicked feature", async () => {
    const [page] = await openExample("bladder", "variance");
    await press(page, "Options");
    await set(page, "#cohort", "outcome");
    await set(page, "#platform", "batch");
    assert.deepEqual((await run(page)).components.slice(0, 2).sort(), ["batch", "outcome"]);
    await click(page, "td button", "200897_s_at");
    await find(page, "holdfast-result[minor]");
    assert.match((await texts(page, ".verdict h2"))[1], /200897_s_at/);
    await assertDrawn(page, 5);
  });

  test("noise has many ordinary markers and no valid one", async () => {
    const [page, { tests }] = await openExample("noise", "markers");
    assert.ok(tests.filter(({ naiveP }) => naiveP < 0.001).length > 30);
    assert.equal(tests.filter(({ q }) => q !== null && q <= 0.05).length, 0);
    await find(page, ".verdict h2", "no valid markers");
    await assertDrawn(page, 1);
  });
});
