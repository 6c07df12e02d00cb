// What the page does otherwise when there is much of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { holdfast } from "../cli.mjs";
import { plantedRows, toCsv } from "../tables.mjs";
import {
  choose,
  click,
  drawnCharts,
  faults,
  fileIn,
  find,
  press,
  pretendCores,
  run,
  set,
  settled,
  until,
} from "./actions.mjs";
import { inEveryBrowser } from "./browsers.mjs";

// From disk, no memory is shared, so tables are copied.
const file = new URL("../../dist/holdfast.html", import.meta.url).href;
const address = (settings) => `${file}#${new URLSearchParams(settings)}`;

/** Lists the engine's workers in `engines`, each of which knows whether it has `ended`. */
function watchEngines() {
  window.engines = [];
  window.Worker = class extends Worker {
    constructor(script, options) {
      super(script, options);
      if (options?.name !== "studio") engines.push(this);
    }
    terminate() {
      this.ended = true;
      super.terminate();
    }
  };
}

inEveryBrowser("large tables", (browser) => {
  test("sorts, searches and scrolls 20,000 rows with only a few in the page", async () => {
    const page = await browser.open(address({ analysis: "inspect" }));
    const rows = Array.from({ length: 20_000 }, (_, j) => `g${j},${-j},${-j},${-j}`);
    await choose(page, "table", fileIn(browser, "long.csv", ["gene,a,b,c", ...rows].join("\n")));
    await run(page);
    const names = async () => {
      await settled(page);
      return page.evaluate(() =>
        deep("tbody tr:not(.gap)", deep('[data-id="feature-means"]')[0]).map((row) => row.cells[0].textContent),
      );
    };
    assert.ok((await names()).length < 50);
    await click(page, "th button", "Mean");
    assert.equal((await names())[0], "g19999");
    await page.evaluate(() => deep(".scroll", deep('[data-id="feature-means"]')[0])[0].scrollTo(0, 1e7));
    await until(page, () => deep("td").some(({ textContent }) => textContent === "g0"));
    await set(page, "input[type=search]", "G1234");
    assert.deepEqual(await names(), [..."9876543210"].map((digit) => `g1234${digit}`).concat("g1234"));
  });

  test("a table and a result that cross in pieces arrive whole", async () => {
    const table = fileIn(browser, "wide.csv", toCsv(plantedRows({ samples: 60, features: 4500 })));
    const page = await browser.open(address({ analysis: "markers", options: '{"k":3}' }));
    await choose(page, "table", table);
    assert.deepEqual(await run(page), JSON.parse(holdfast("markers", table, "--k", 3, "--json").stdout));
  });

  test("a long run without threads gets helpers, which Cancel ends and which change no number", async () => {
    const table = fileIn(browser, "slow.csv", toCsv(plantedRows({ samples: 200, features: 20 })));
    const page = await browser.open();
    await pretendCores(page, 2);
    await page.evaluateOnNewDocument(watchEngines);
    await page.goto(address({ analysis: "consensus", options: '{"simulations":9999}', figures: "rcsi" }));
    const running = () => page.evaluate(() => engines.filter(({ ended }) => !ended).length);
    await choose(page, "table", table);
    await click(page, "button.run:enabled");
    await until(page, () => engines.filter(({ ended }) => !ended).length === 2);
    await press(page, "Cancel");
    await find(page, ".notice", "Cancelled");
    await until(page, () => engines.every(({ ended }) => ended));

    await page.evaluate(() => void engines.splice(0));
    await set(page, "#simulations", 199);
    assert.deepEqual(await run(page), JSON.parse(holdfast("consensus", table, "--simulations", 199, "--json").stdout));
    assert.ok(await page.evaluate(() => engines.length >= 2), "a helper was started");
    assert.equal(await running(), 1);
  });

  test("thousands of samples are drawn as a bitmap, in which one can still be picked", async () => {
    const rows = plantedRows({ samples: 1600, features: 2, groups: 1 });
    // It lies far along the first axis, and so alone at the right of the chart.
    rows[700] = [40, 0];
    const options = '{"maxK":2,"algorithm":"kmeans","resamples":5,"simulations":0,"separation":false,"scale":"none"}';
    const page = await browser.open(address({ analysis: "consensus", options, figures: "projection" }));
    await choose(page, "table", fileIn(browser, "tall.csv", toCsv(rows)));
    await click(page, "button.run:enabled");
    const canvas = await find(page, ".stage canvas");
    await drawnCharts(page);
    const { x, y } = await canvas.evaluate((chart) => {
      chart.scrollIntoView({ block: "center" });
      const copy = new OffscreenCanvas(chart.width, chart.height).getContext("2d");
      copy.drawImage(chart, 0, 0);
      const { data } = copy.getImageData(0, 0, chart.width, chart.height);
      // Only the dots have a colour.
      const isDot = (at) => data[4 * at + 3] > 150 && Math.abs(data[4 * at] - data[4 * at + 2]) > 100;
      const dots = Array.from({ length: data.length / 4 }, (_, pixel) => pixel).filter(isDot);
      const at = dots.reduce((last, dot) => (dot % chart.width > last % chart.width ? dot : last));
      const { left, top } = chart.getBoundingClientRect();
      return { x: left + (at % chart.width) + 2, y: top + Math.floor(at / chart.width) + 0.5 };
    });
    // This is just beside the dot, as a hand would be.
    await page.mouse.click(x, y);
    await find(page, '[aria-label="Clear sample s701"]');
    assert.deepEqual(await faults(page), []);
  });
});
