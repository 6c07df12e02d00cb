// The page in the first browser found: the Golub audit, and reading a large file without freezing.
import { choose, click, drawnCharts, fileIn, find, until } from "../browser/actions.mjs";
import { Browser, browserNames } from "../browser/browsers.mjs";
import { host, isolation } from "../browser/hosts.mjs";
import { plantedRows, toCsv } from "../tables.mjs";

const site = await host({ headers: isolation });
const browser = await new Browser(browserNames[0]).start();

async function readyPage() {
  const page = await browser.open(site.address);
  await until(page, () => "ready" in document.documentElement.dataset && navigator.serviceWorker.controller);
  await page.evaluate(() => {
    let last = performance.now();
    window.longestPause = 0;
    setInterval(() => {
      longestPause = Math.max(longestPause, performance.now() - last);
      last = performance.now();
    }, 4);
  });
  return page;
}

async function report(name, page, work) {
  const start = performance.now();
  await work();
  const seconds = ((performance.now() - start) / 1000).toFixed(2);
  const pause = Math.round(await page.evaluate(() => longestPause));
  console.log(`${name}: ${seconds} s; the page's longest pause was ${pause} ms`);
}

try {
  let page = await readyPage();
  console.log(`${browser.name}, ${await page.evaluate(() => navigator.hardwareConcurrency)} threads`);
  await report("Golub audit, from the click to the last answer", page, async () => {
    await click(page, "[data-example=golub]");
    await until(page, () => results.length > 0);
    await drawnCharts(page);
  });
  await browser.closeTabs();

  const path = fileIn(browser, "large.csv", toCsv(plantedRows({ samples: 500, features: 20_000 })));
  page = await readyPage();
  await report("Reading 500 samples × 20,000 features", page, async () => {
    await choose(page, "table", path);
    await find(page, "button.run:enabled");
  });
} finally {
  await browser.stop();
}
