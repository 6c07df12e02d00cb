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
  settled,
  texts,
  until,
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

  test("asks where the samples are in a pasted table, and flips them", async () => {
    const page = await browser.open(address(quick));
    await click(page, '[aria-label="Paste table"]');
    await set(page, "textarea", toCsv(plantedRows({ samples: 12, features: 20 })).replace("sample", ""));
    await press(page, "Use this table");
    await find(page, ".orientation", "Which are your samples?");
    assert.deepEqual(await texts(page, "button.run:enabled"), []);
    await press(page, "The 12 rows");
    await find(page, ".name", "12 samples × 20 features");
    await press(page, "Samples in columns");
    await find(page, ".name", "20 samples × 12 features");
    assert.equal((await run(page)).samples[19], "f20");
  });

  test("takes a dropped table, lists unmatched ids, and changes a column's role", async () => {
    const page = await browser.open(address(quick));
    await find(page, ".drop");
    await page.evaluate(
      (text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "dropped.csv"));
        const drop = new Event("drop", { bubbles: true, composed: true, cancelable: true });
        deep(".drop")[0].dispatchEvent(Object.assign(drop, { dataTransfer }));
      },
      `# exported today\n${toCsv(plantedRows({ samples: 12, features: 20 }))}`,
    );
    await find(page, "dd", "exported today");
    const metadata = ["id,site", ...Array.from({ length: 11 }, (_, i) => `s${i + 1},${i % 2}`), "stranger,1"].join(
      "\n",
    );
    await choose(page, "metadata", fileIn(browser, "sites.csv", metadata));
    await find(page, "dl > div", "No metadata fors12");
    await find(page, "dl > div", "Only in the metadatastranger");
    await set(page, '[aria-label="Role of column f2"]', "annotation");
    await find(page, ".name", "12 samples × 19 features");
    assert.deepEqual((await run(page)).annotations.map(({ name }) => name).sort(), ["f2", "site"]);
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
});
