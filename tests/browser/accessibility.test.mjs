import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  choose,
  click,
  drawnCharts,
  examplePath,
  fileIn,
  find,
  nextResult,
  press,
  quickOptions,
  showEachTab,
  texts,
  until,
} from "./actions.mjs";
import { assertAccessible } from "./axe.mjs";
import { inEveryBrowser } from "./browsers.mjs";
import { host, isolation } from "./hosts.mjs";

const site = await host({ headers: isolation });

/** Presses Tab until the control with these words has the focus. */
async function tabTo(page, words) {
  for (let presses = 0; presses < 120; presses++) {
    await page.keyboard.press("Tab");
    const label = await page.evaluate(() => {
      let focused = document.activeElement;
      while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
      return focused.matches("button, summary") ? (focused.ariaLabel ?? focused.textContent.trim()) : "";
    });
    if (label.startsWith(words)) return;
  }
  assert.fail(`Tab never reached ${words}`);
}

inEveryBrowser("accessibility", (browser) => {
  // Between them, the browsers cover each width in each theme.
  const narrowTheme = browser.name === "chromium" ? "dark" : "light";
  for (const theme of ["light", "dark"]) {
    const width = theme === narrowTheme ? 380 : 1280;
    test(`no serious violation or sideways scroll on any screen, ${theme}, at ${width} px`, async () => {
      const page = await browser.open(`${site.address}#theme=${theme}&${quickOptions}`);
      await page.setViewport({ width, height: 800 });
      await click(page, '[aria-label="Paste table"]');
      await assertAccessible(page, "first");
      await choose(page, "table", examplePath("bladder"));
      await find(page, ".orientation");
      await assertAccessible(page, "question");
      await choose(page, "metadata", examplePath("bladder_samples"));
      await find(page, "button.run:enabled");
      await press(page, "Options");
      await page.evaluate(() => deep("details").map((details) => details.setAttribute("open", "")));
      await assertAccessible(page, "preview");
      await click(page, "button.run");
      await nextResult(page);
      await showEachTab(page, async (command) => {
        const charts = await drawnCharts(page);
        assert.equal((await texts(page, '[aria-label^="Numbers of"]')).length, charts);
        await assertAccessible(page, command);
      });
    });
  }

  test("an audit can be run, explored and exported by keyboard, and its report is accessible", async () => {
    const page = await browser.open(`${site.address}#${quickOptions}`);
    await find(page, "button", "Leukaemia");
    const activate = async (words) => {
      await tabTo(page, words);
      await page.keyboard.press("Enter");
    };
    await activate("Leukaemia");
    await nextResult(page);
    await activate("Report");
    const report = fileIn(browser, "report.html", await browser.downloaded("golub-audit.html"));

    await tabTo(page, "Groups");
    await page.keyboard.press("ArrowRight");
    await find(page, "[role=tabpanel][aria-labelledby=stability]");
    await page.keyboard.press("Home");
    await activate("4");
    await find(page, "figcaption", "K = 4");
    await activate("Samples at K");
    await activate("g01");
    await page.keyboard.press("ArrowDown");
    await until(page, () => deep("button:focus")[0]?.textContent === "g02");
    await page.keyboard.press("Enter");
    await find(page, "tr.selected", "g02");

    await page.goto(pathToFileURL(report).href);
    await page.setViewport({ width: 380, height: 800 });
    await assertAccessible(page, "report");
  });
});
