// Saved analyses: those of earlier releases open whole, and an edited one does no harm.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { choose, drawnCharts, faults, fileIn, find, nextResult, press, run, showEachTab, texts } from "./actions.mjs";
import { inEveryBrowser } from "./browsers.mjs";
import { host, isolation } from "./hosts.mjs";

const site = await host({ headers: isolation });
const fixture = (name) => readFileSync(new URL(`fixtures/${name}.holdfast`, import.meta.url));
const jsonIn = (zip, name) => JSON.parse(strFromU8(unzipSync(zip)[name]));

/** The saved file with one of its JSON entries changed in place. */
function edited(zip, name, change) {
  const value = jsonIn(zip, name);
  change(value);
  return zipSync({ ...unzipSync(zip), [name]: strToU8(JSON.stringify(value)) });
}

inEveryBrowser("saved analyses", (browser) => {
  async function reopened(bytes) {
    const page = await browser.open(site.address);
    await choose(page, "table", fileIn(browser, "analysis.saved", bytes));
    return [page, await nextResult(page)];
  }

  test("a consensus saved by 0.1.0 opens with its options and selection, and last digits do not count", async () => {
    const nudged = edited(fixture("version-1"), "result.json", (result) => {
      result.version = "0.0.1";
      result.byK[0].entropy *= 1 + 1e-8;
    });
    for (const bytes of [fixture("version-1"), nudged]) {
      const [page, { command, samples, annotations, options }] = await reopened(bytes);
      assert.deepEqual([command, samples.length, annotations[0].name], ["consensus", 107, "species"]);
      assert.deepEqual([options.maxK, options.algorithm, options.seed], [4, "ward", 5]);
      await find(page, '[aria-label="Show K"] [aria-pressed=true]', "2");
      assert.match((await texts(page, ".notice")).join(), /^Reopened and computed again: the result is the same/);
    }
  });

  test("an audit that this version computes otherwise is shown and exported as it was saved", async () => {
    const bytes = edited(fixture("version-1-audit"), "result.json", ({ consensus }) => {
      consensus.byK[0].entropy += 0.001;
      consensus.notes.push("<img src=x>");
    });
    const saved = jsonIn(bytes, "result.json");
    const [page, shown] = await reopened(bytes);
    assert.deepEqual(shown, saved);
    assert.match((await texts(page, ".notice")).join(), /differs from the saved one.*as Holdfast 0\.1\.0 computed it/);
    await find(page, ".aside li", "<img src=x>");
    await showEachTab(page, async (command) => assert.ok((await drawnCharts(page)) >= 2, command));
    assert.equal((await texts(page, "[role=tab]")).length, 5);
    await press(page, "All files");
    assert.deepEqual(jsonIn(await browser.downloaded("small-audit.zip"), "audit.json"), saved);
    assert.deepEqual(await faults(page), []);

    assert.ok(!(await run(page)).consensus.notes.includes("<img src=x>"));
    assert.deepEqual(await texts(page, ".notice"), []);
  });

  test("a later, a damaged or a malformed one is refused, and what was open stays", async () => {
    const good = fixture("version-1");
    const [page] = await reopened(good);
    const withResult = (change) => edited(good, "result.json", change);
    const refused = {
      later: edited(good, "analysis.json", (manifest) => Object.assign(manifest, { formatVersion: 99 })),
      cut: good.subarray(0, 900),
      incomplete: withResult((result) => delete result.byK),
      mistyped: withResult((result) => Object.assign(result, { notes: [1] })),
      misnamed: withResult(({ options }) => Object.assign(options, { objective: '../"><b>' })),
    };
    for (const [name, bytes] of Object.entries(refused)) {
      await press(page, "Other data");
      await choose(page, "table", fileIn(browser, `${name}.holdfast`, bytes));
      await find(page, "[role=alert]", name === "later" ? "A later Holdfast" : `${name}.holdfast is damaged`);
    }
    await find(page, ".name", "penguins.csv");
  });
});
