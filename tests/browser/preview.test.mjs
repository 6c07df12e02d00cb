// The preview of a file, and the ways to read it otherwise.
import assert from "node:assert/strict";
import { test } from "node:test";
import { workbook } from "../layouts.mjs";
import { plantedRows, toCsv } from "../tables.mjs";
import { choose, click, fileIn, find, press, quickOptions, run, set, texts } from "./actions.mjs";
import { inEveryBrowser } from "./browsers.mjs";
import { host, isolation } from "./hosts.mjs";

const site = await host({ headers: isolation });
const address = `${site.address}#analysis=consensus&${quickOptions}`;

inEveryBrowser("the preview", (browser) => {
  test("asks where the samples are in a pasted table, and flips them", async () => {
    const page = await browser.open(address);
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
    const page = await browser.open(address);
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

  test("offers a workbook's sheets, keeps the metadata, and leads back from a sheet with no table", async () => {
    const sheet = (samples, features) => {
      const rows = plantedRows({ samples, features });
      return [["sample", ...rows[0].map((_, j) => `f${j + 1}`)], ...rows.map((row, i) => [`s${i + 1}`, ...row])];
    };
    const book = workbook({ Notes: [["Read me first"]], First: sheet(12, 5), "Second run": sheet(14, 7), Empty: [] });
    const sites = ["id,site", ...Array.from({ length: 14 }, (_, i) => `s${i + 1},${"ab"[i % 2]}`)].join("\n");
    const page = await browser.open(address);
    const menu = '[aria-label="Sheet"]';
    await choose(page, "table", fileIn(browser, "book.xlsx", book), fileIn(browser, "metadata.csv", sites));
    await find(page, ".name", "12 samples × 5 features");
    assert.deepEqual(await texts(page, `${menu} option`), ["Notes", "First", "Second run", "Empty"]);
    assert.deepEqual(await texts(page, `${menu} option:checked`), ["First"]);
    await set(page, '[aria-label="Role of column f2"]', "skipped");
    await find(page, ".name", "12 samples × 4 features");

    for (const name of ["Notes", "Empty"]) {
      await set(page, menu, name);
      await find(page, "[role=alert]");
      assert.deepEqual(await texts(page, `${menu} option:checked`), [name]);
      await set(page, menu, "Second run");
      await find(page, ".name", "14 samples × 7 features");
    }
    const { samples, annotations } = await run(page);
    assert.deepEqual([samples.length, annotations[0].name], [14, "site"]);
  });
});
