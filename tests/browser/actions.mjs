// What a user does and sees, in a page or a frame from `Browser.open`.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const examplePath = (name) => fileURLToPath(new URL(`../../examples/data/${name}.csv`, import.meta.url));

/** Frames that are out of sight get no animation frames, so this polls by the clock. */
export const until = (page, condition, ...values) => page.waitForFunction(condition, { polling: 50 }, ...values);

/** The first element that matches and holds the text, once there is one. */
export const find = (page, selector, text = "") =>
  until(page, (wanted, words) => deep(wanted).find(({ textContent }) => textContent.includes(words)), selector, text);

/** Waits until the page shows all that it has asked its studio for. */
export const settled = (page) => until(page, () => deep("[aria-busy=true]").length === 0);

export async function texts(page, selector) {
  await settled(page);
  return page.evaluate(
    (wanted) => deep(wanted).map(({ textContent }) => textContent.replace(/\s+/g, " ").trim()),
    selector,
  );
}

/** A chart that arrives moves what is below it, so a click before then could miss. */
export async function click(page, selector, text) {
  const element = await find(page, selector, text);
  await settled(page);
  await element.evaluate((target) => target.scrollIntoView({ block: "center" }));
  await element.click();
}

export const press = (page, text) => click(page, "button:enabled", text);

/** Sets a menu or a text box, as leaving it would. */
export async function set(page, selector, value) {
  await (await find(page, selector)).evaluate((control, text) => {
    control.value = text;
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }, String(value));
}

export async function choose(page, noun, ...paths) {
  await (await find(page, `input[type=file][name=${noun}]`)).uploadFile(...paths);
}

export function fileIn(browser, name, contents) {
  const path = join(browser.folder, name);
  writeFileSync(path, contents);
  return path;
}

/** The next `holdfast-result`, as JSON would hold it. Fails at once if the page shows an error instead. */
export async function nextResult(page) {
  await until(page, () => results.length > 0 || deep("[role=alert]").length > 0);
  const json = await page.evaluate(() => {
    if (results.length === 0) throw new Error(deep("[role=alert]")[0].textContent);
    return JSON.stringify(results.shift(), (_, value) => (ArrayBuffer.isView(value) ? [...value] : value));
  });
  return JSON.parse(json);
}

export async function run(page) {
  await click(page, "button.run:enabled");
  return nextResult(page);
}

/** Waits until every chart in the page has been drawn, and returns how many there are. */
export async function drawnCharts(page) {
  await settled(page);
  return page.evaluate(() => deep(".stage :is(svg, canvas)").length);
}

export const faults = (page) =>
  page.evaluate(() => [...faults, ...deep("p.problem").map(({ textContent }) => textContent)]);

/** Opens each tab of an audit in turn, and calls `visit` with its command. */
export async function showEachTab(page, visit) {
  for (const command of await page.evaluate(() => deep("[role=tab]").map(({ id }) => id))) {
    await click(page, `[role=tab]#${command}`);
    await find(page, `[role=tabpanel][aria-labelledby=${command}]`);
    await visit(command);
  }
}

/** For the address, where a test needs every view but not precise numbers. */
export const quickOptions = `options=${encodeURIComponent('{"maxK":4,"resamples":20,"simulations":19}')}`;

/** Call it before the page loads. */
export const pretendCores = (page, cores) =>
  page.evaluateOnNewDocument((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);
