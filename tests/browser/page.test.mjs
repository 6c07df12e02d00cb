import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "fast-png";
import { holdfast } from "../cli.mjs";
import { plantedRows, toCsv } from "../tables.mjs";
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
  run,
  set,
  texts,
} from "./actions.mjs";
import { inEveryBrowser } from "./browsers.mjs";
import { host, isolation } from "./hosts.mjs";

const site = await host({ headers: isolation });
const quick = { analysis: "consensus", options: '{"maxK":4,"resamples":20,"simulations":19}' };
const address = (settings) => `${site.address}#${new URLSearchParams(settings)}`;
const headline = async (page) => (await texts(page, ".verdict h2"))[0];

inEveryBrowser("the page", (browser) => {
  test("takes the Golub table from upload to charts and exports, on threads", async () => {
    const page = await browser.open(address({ analysis: "consensus" }));
    await choose(page, "table", examplePath("golub_samples"), examplePath("golub"));
    await find(page, "dd", "class (2 levels)");
    const result = await run(page);
    const printed = holdfast("consensus", examplePath("golub"), "--metadata", examplePath("golub_samples"), "--json");
    assert.deepEqual(result, JSON.parse(printed.stdout));
    assert.match(await headline(page), /3 groups/);
    assert.ok((await drawnCharts(page)) >= 7);
    const scripts = await page.evaluate(() => [...document.scripts].map(({ src }) => src).join());
    assert.match(
      scripts,
      (await page.evaluate(() => navigator.hardwareConcurrency)) > 1 ? /parts\/threads-/ : /parts\/serial-/,
    );

    await click(page, '[aria-label="Show K"] button', "4");
    await find(page, "figcaption", "Consensus matrix at K = 4");
    await drawnCharts(page);
    for (const format of ["SVG", "PNG", "CSV"]) await click(page, `[aria-label^="${format} of Consensus matrix"]`);
    const name = "consensus-consensus-matrix";
    assert.match(String(await browser.downloaded(`${name}.svg`)), /^<svg.*href="data:image\/png;base64,/s);
    assert.equal(
      String(await browser.downloaded(`${name}.csv`))
        .trim()
        .split("\n").length,
      39,
    );
    const { data, channels } = decode(await browser.downloaded(`${name}.png`));
    const darkBlue = data.filter(
      (red, at) => at % channels === 0 && red < 30 && data[at + 2] > 90 && data[at + 1] < 70,
    );
    assert.ok(darkBlue.length > 50_000, "the PNG shows the matrix's blocks");
    assert.deepEqual(await faults(page), []);
  });

  test("links what is clicked in a chart to the other views", async () => {
    const page = await browser.open(address({ example: "golub", ...quick }));
    await nextResult(page);
    await drawnCharts(page);
    // The points are in the order of the samples.
    const point = await page.evaluateHandle(() => deep(".role-mark path", deep('[data-id="projection"]')[0])[20]);
    await point.evaluate((mark) => mark.scrollIntoView({ block: "center" }));
    await point.hover();
    await find(page, ".tip", "g21");
    await point.click();
    await click(page, "h3 button", "Samples at K");
    await find(page, "tr.selected", "g21");
    await click(page, '[aria-label="Clear sample g21"]');
    assert.deepEqual(await texts(page, "tr.selected"), []);
  });

  test("names the place and the remedy of a bad file or option, and keeps the last result", async () => {
    const page = await browser.open(address({ example: "golub", ...quick }));
    await nextResult(page);
    const answer = await headline(page);
    const good = toCsv(plantedRows({ samples: 12, features: 6 }));
    const badFiles = {
      "ragged.csv": [good.replace(/^(s4,.*),.*$/m, "$1"), /line 5/i],
      "word.csv": [good.replace(/^s4,[^,]*/m, "s4,oops"), /oops/],
      "empty.csv": ["", /empty/],
    };
    for (const [name, [contents, message]] of Object.entries(badFiles)) {
      await press(page, "Other data");
      await choose(page, "table", fileIn(browser, name, contents));
      await find(page, ".name", name);
      assert.match((await texts(page, "[role=alert]"))[0], message);
      assert.equal(await headline(page), answer);
    }
    await press(page, "Go back to golub.csv");
    await press(page, "Options");
    await set(page, "#maxK", "many");
    await assert.rejects(run(page), /“Largest K” cannot be "many"/);

    await press(page, "Other data");
    await choose(page, "table", fileIn(browser, "two.csv", toCsv(plantedRows({ samples: 2, features: 6 }))));
    await find(page, ".name", "two.csv");
    await assert.rejects(run(page), /samples/);
    await find(page, ".notice", "for golub.csv");
    assert.equal(await headline(page), answer);
  });

  test("shows the time left of a long run, which can be cancelled without losing anything", async () => {
    const page = await browser.open(address({ example: "penguins", ...quick }));
    await nextResult(page);
    const answer = await headline(page);
    await press(page, "Options");
    for (const [key, value] of Object.entries({ maxK: 30, resamples: 2000, simulations: 9999 }))
      await set(page, `#${key}`, value);
    await click(page, "button.run");
    await find(page, ".activity", " left");
    await press(page, "Cancel");
    await find(page, ".notice", "Cancelled");
    assert.equal(await headline(page), answer);

    await press(page, "Options");
    for (const [key, value] of Object.entries({ maxK: 3, resamples: 20, simulations: 19 }))
      await set(page, `#${key}`, value);
    assert.equal((await run(page)).byK.length, 2);
  });

  test("replaces a worker that never starts", async () => {
    const page = await browser.open();
    await page.evaluateOnNewDocument(() => {
      const Real = Worker;
      window.Worker = class extends Real {
        constructor(script, options) {
          const isEngine = options?.name !== "studio";
          super(isEngine ? URL.createObjectURL(new Blob([], { type: "text/javascript" })) : script, options);
          if (isEngine) window.Worker = Real;
        }
      };
    });
    await page.goto(address({ example: "penguins", analysis: "inspect" }));
    assert.equal((await nextResult(page)).samples.length, 107);
  });
});
