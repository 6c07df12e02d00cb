import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { holdfast } from "../cli.mjs";
import {
  choose,
  click,
  drawnCharts,
  examplePath,
  faults,
  fileIn,
  find,
  nextResult,
  press,
  quickOptions,
  run,
  set,
  showEachTab,
  texts,
} from "./actions.mjs";
import { inEveryBrowser } from "./browsers.mjs";
import { hostileIds, hostileMetadata, hostileName, hostileTable } from "./hostile.mjs";
import { host, isolation } from "./hosts.mjs";

const site = await host({ headers: isolation });

/** Lists the stages that the engine is asked for in `asked`. The fourth is held back until three answers show. */
function watchEngine() {
  window.asked = [];
  // A worker that fails to start is replaced, and sent the same message.
  const seen = new WeakSet();
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = async function (message, options) {
    const isStage = /^(consensus|stability|sources|markers|variance)$/.test(message.command) && !seen.has(message);
    if (isStage) {
      asked.push(message.command);
      seen.add(message);
    }
    while (message.command === "markers" && deep("li button .answer").length < 3)
      await new Promise((go) => setTimeout(go, 20));
    postMessage.call(this, message, options);
  };
}

const stagesAsked = (page) => page.evaluate(() => asked.splice(0));

inEveryBrowser("the audit", (browser) => {
  test("answers stage by stage, recomputes only what changed, and exports what --out writes", async () => {
    const page = await browser.open(site.address);
    await page.evaluate(watchEngine);
    await click(page, "[data-example=golub]");
    const result = await nextResult(page);
    assert.deepEqual(await stagesAsked(page), ["consensus", "stability", "sources", "markers", "variance"]);
    assert.equal((await texts(page, "li .answer")).length, 5);

    const out = join(browser.folder, "out");
    const files = [examplePath("golub"), "--metadata", examplePath("golub_samples"), "--samples-in", "rows"];
    assert.deepEqual(result, JSON.parse(holdfast("audit", ...files, "--json", "--out", out).stdout));
    await press(page, "All files");
    const zip = unzipSync(await browser.downloaded("golub-audit.zip"));
    assert.deepEqual(
      Object.keys(zip).sort(),
      readdirSync(out, { recursive: true })
        .filter((name) => name.includes("."))
        .sort(),
    );
    for (const [name, bytes] of Object.entries(zip)) assert.ok(readFileSync(join(out, name)).equals(bytes), name);

    await click(page, '[aria-label="Show K"] button', "2");
    await press(page, "Use K = 2");
    assert.equal((await nextResult(page)).stability.options.k, 2);
    assert.deepEqual(await stagesAsked(page), ["stability", "sources", "markers"]);
    await press(page, "Options");
    await set(page, "#fdr", 0.01);
    await find(page, ".notice", "options have changed");
    await run(page);
    assert.deepEqual(await stagesAsked(page), ["markers"]);
    // These two clusters do not pass the gate, so the markers have no heat map.
    for (const [command, fewest] of Object.entries({ stability: 5, sources: 5, markers: 2 })) {
      await click(page, `[role=tab]#${command}`);
      assert.ok((await drawnCharts(page)) >= fewest, command);
    }
    assert.deepEqual(await faults(page), []);
    await find(page, ".settings", "0.01");
  });

  test("keeps ids as text in every view, marks a sample in every tab, and reopens what it saved", async () => {
    const page = await browser.open(`${site.address}#${quickOptions}`);
    await choose(
      page,
      "table",
      fileIn(browser, hostileName, hostileTable),
      fileIn(browser, "metadata.csv", hostileMetadata),
    );
    await find(page, ".corner td", hostileIds[0]);
    const result = await run(page);
    assert.deepEqual(result.samples.slice(0, hostileIds.length), hostileIds);
    await click(page, "h3 button", "Samples at K");
    await click(page, "td button", "__proto__");
    await showEachTab(page, async (command) => {
      await page.evaluate(() => deep('h3 button[aria-expanded="false"]').map((button) => button.click()));
      await drawnCharts(page);
      const cells = await texts(page, "td");
      for (const id of hostileIds) assert.ok(cells.includes(id), `${id} in ${command}`);
      if (command !== "variance") await find(page, "tr.selected", "__proto__");
      assert.deepEqual(await page.evaluate(() => deep("img[src=x], #x").length), 0);
      assert.doesNotMatch((await texts(page, "text, td, p")).join(), /\[object|native code|NaN/);
    });
    assert.deepEqual(await faults(page), []);

    await press(page, "Save analysis");
    const saved = await browser.downloaded(hostileName.replace(".csv", "-audit.holdfast"));
    const later = await browser.open(site.address);
    await choose(later, "table", fileIn(browser, "renamed.zip", saved));
    assert.deepEqual(await nextResult(later), result);
    await find(later, ".notice", "is the same");
    await find(later, ".bar button", "__proto__");
  });
});
