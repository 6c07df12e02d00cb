import assert from "node:assert/strict";
import { test } from "node:test";
import { click, drawnCharts, faults, find, nextResult, press, set, texts, until } from "./actions.mjs";
import { assertAccessible } from "./axe.mjs";
import { browserNames, inEveryBrowser } from "./browsers.mjs";
import { host, isolation } from "./hosts.mjs";

const commands = {
  chance: ["consensus"],
  subsampling: ["stability"],
  sources: ["sources"],
  markers: ["stability", "markers", "calibrate"],
  confounding: ["variance"],
};

const site = await host({ headers: isolation });
// Under remote control, Firefox sometimes stalls as a worker starts a worker. The single file needs no threads.
const firstScreens = { chromium: site.address, firefox: new URL("../../dist/holdfast.html", import.meta.url).href };
const scripts = await host();
const coursePage = (body) =>
  `<!doctype html><html lang="en"><title>Course</title><script src="${scripts.address}holdfast.js"></script>${body}`;
const course = await host({
  pages: {
    "/bare": coursePage('<holdfast-lesson name="confounding" parts="sliders reading"></holdfast-lesson>'),
    "/long": coursePage(`<svg height="4000"></svg>
      <holdfast-lesson name="subsampling" values='{"k": 4, "kept": 50}' parts="reading"></holdfast-lesson>
      <holdfast-lesson name="confounding" parts="reading"></holdfast-lesson>`),
    "/frame": `<!doctype html><title>Course</title><iframe sandbox="allow-scripts" width="900" height="800"
      src="${scripts.address}#lesson=subsampling&values=${encodeURIComponent('{"k":2}')}&parts=reading+question"></iframe>`,
  },
});

async function resultsOf(page, name) {
  const results = [];
  for (const _ of commands[name]) results.push(await nextResult(page));
  return results;
}

const configure = (page, attributes) =>
  page.evaluate((given) => {
    for (const entry of Object.entries(given)) document.querySelector("holdfast-lesson").setAttribute(...entry);
  }, attributes);

async function bareLesson(browser) {
  const page = await browser.open(`${course.address}bare`);
  await nextResult(page);
  return page;
}

/** What the lessons' steps and feedback tell a learner to expect. `at` gives the results at some values. */
const claims = {
  async chance(at) {
    const lowest = ({ byK }) => byK.toSorted((a, b) => a.pac - b.pac)[0].k;
    for (const values of [{ maxK: 6 }, { maxK: 12 }, { maxK: 12, samples: 30 }]) {
      const [noise] = await at(values, /rightly finds no evidence/);
      assert.equal(lowest(noise), values.maxK);
    }
    const [plain] = await at({ gap: 8 }, /K = 3 looks best.*finds groups, and K = 3/);
    assert.ok(plain.byK[1].pac < plain.byK[1].null.low);
    await at({ gap: 6, maxK: 12 }, /K = 12 looks best.*finds groups, and K = 3/);
  },

  async subsampling(at) {
    const agreement = async (...given) => (await at(...given))[0].specifications[0].meanAri;
    assert.equal(await agreement({ k: 3 }, /K matches/), 1);
    assert.equal(await agreement({ k: 2 }, /Stable, and yet/), 1);
    assert.ok((await agreement({ k: 5 }, /has been cut up/)) < 0.9);
    assert.ok((await agreement({ gap: 2 }, /groups overlap/)) < 0.9);
    assert.ok((await agreement({ gap: 0, kept: 95 }, /no groups/)) > (await agreement({ gap: 0 }, /no groups/)) + 0.1);
  },

  async sources(at) {
    await at({}, /main cause of disagreement is initialization/);
    await at({ starts: 10 }, /hardly anything wobbles/);
    await at({ starts: 10, unit: 10 }, /main cause of disagreement is preprocessing/);
    await at({ starts: 10, gap: 2 }, /no source accounts for even half/);
  },

  async markers(at) {
    const [calm, tested, { methods }] = await at({}, /ordinary test gives p < 0.0001.*finds no marker/);
    assert.ok(calm.specifications[0].meanAri > 0.9);
    assert.ok(methods[0].anyDiscoveryInterval[0] <= 0.05 && methods[1].anyDiscoveryRate > 0.95);
    const [shaken, retested] = await at({ jitter: 0.5 }, /finds no marker/);
    assert.ok(shaken.specifications[0].meanAri < 0.7);
    assert.deepEqual(retested.tests, tested.tests);
    await at({ gap: 2 }, /misses a real difference/);
    await at({ gap: 6 }, /the groups are real/);
  },

  async confounding(at) {
    const [allCohort] = await at({ platformShare: 0, perCohort: 30 }, /cannot say how it divides/);
    const [allPlatform] = await at({ platformShare: 60, perCohort: 30 }, /cannot say how it divides/);
    assert.deepEqual(allCohort.components, ["cohort+platform", "residual"]);
    assert.deepEqual(allPlatform, allCohort);
    for (const platformShare of [10, 50]) {
      const [{ components, summaries }] = await at({ platformShare, moved: 1 }, /can be told apart/);
      assert.ok(Math.abs(100 * summaries[components.indexOf("platform")].mean - platformShare) < 10);
    }
  },
};

const firstReadings = new Map();

inEveryBrowser("lessons", (browser) => {
  test("each lesson opens from its link, draws, and is accessible, with the same numbers in every browser", async () => {
    // Between them, the browsers show each lesson narrow and dark, and wide and light.
    const page = await browser.open(firstScreens[browser.name]);
    await click(page, 'a[href="#lesson=chance"]');
    await nextResult(page);
    await click(page, "a", "Analyse your own data");
    await until(page, () => !document.querySelector("holdfast-app").hidden && deep("holdfast-lesson").length === 0);
    for (const [i, name] of Object.keys(commands).entries()) {
      const [width, theme] = (i + browserNames.indexOf(browser.name)) % 2 ? [1280, "light"] : [380, "dark"];
      await page.setViewport({ width, height: 800 });
      await page.evaluate((hash) => location.assign(hash), `#lesson=${name}&theme=${theme}`);
      const ran = (await resultsOf(page, name)).map(({ command }) => command);
      assert.deepEqual(ran, commands[name]);
      assert.equal(await drawnCharts(page), 2);
      await page.evaluate(() => deep("li button", deep("holdfast-question")[0]).map((answer) => answer.click()));
      assert.equal((await texts(page, "button.right")).length, 1);
      await assertAccessible(page, name);
      const [reading] = await texts(page, ".reading");
      assert.equal(reading, firstReadings.get(name) ?? reading);
      firstReadings.set(name, reading);
    }
    assert.deepEqual(await faults(page), []);
  });

  test("embedded lessons load nothing until they are near, and then share one engine", async () => {
    scripts.requests.length = 0;
    const page = await browser.open(`${course.address}long`);
    await find(page, ".waiting");
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 100))));
    assert.deepEqual(scripts.requests, ["/holdfast.js"]);
    await page.evaluate(() => {
      window.workers = 0;
      window.Worker = class extends Worker {
        constructor(script, options) {
          super(script, options);
          if (options?.name !== "studio") window.workers++;
        }
      };
      document.querySelector("holdfast-lesson").scrollIntoView();
    });
    const { options } = [await nextResult(page), await nextResult(page)].find(({ command }) => command === "stability");
    assert.deepEqual([options.k, options.fraction], [4, 0.5]);
    assert.equal(await page.evaluate(() => workers), 1);
    assert.deepEqual(await texts(page, "h2, input, holdfast-figure, holdfast-question"), []);
  });

  test("in a sandboxed frame, the address configures a lesson, and answers explain themselves", async () => {
    const page = await browser.open(`${course.address}frame`);
    const frame = await (await page.$("iframe")).contentFrame();
    await find(frame, ".reading[aria-busy=false]");
    const question = await find(frame, "holdfast-question");
    const answer = (place) => question.evaluate((root, n) => deep("li button", root)[n - 1].click(), place);
    const replies = () => question.evaluate((root) => deep("li b", root).map(({ textContent }) => textContent));
    assert.match((await texts(frame, ".reading"))[0], /Stable, and yet/);
    assert.deepEqual(await replies(), []);
    await answer(1);
    assert.deepEqual(await replies(), ["Not this one."]);
    await answer(3);
    assert.deepEqual(await replies(), ["Not this one.", "Not this one.", "Right."]);
  });

  test("sliders work by keyboard, overtaken runs are dropped, and new data differ", async () => {
    const page = await bareLesson(browser);
    await (await find(page, "#moved")).focus();
    await page.keyboard.press("ArrowRight");
    assert.deepEqual((await nextResult(page)).components, ["cohort", "platform", "residual"]);
    assert.equal(await page.evaluate(() => deep("#moved")[0].ariaValueText), "1 each");
    await page.evaluate(() => {
      for (const value of [6, 18, 30, 24])
        Object.assign(deep("#perCohort")[0], { value }).dispatchEvent(new Event("input"));
    });
    const last = await nextResult(page);
    assert.equal(last.samples.length, 6 * 24);
    await press(page, "Draw new data");
    assert.notDeepEqual((await nextResult(page)).summaries, last.summaries);
    await set(page, "#moved", 0);
    await find(page, ".reading", "cannot say how it divides");
  });

  if (browser.name !== browserNames[0]) return;

  test("a wrong attribute is named with its remedy, and mending it brings the lesson back", async () => {
    const page = await bareLesson(browser);
    const good = { name: "confounding", values: "{}", parts: "reading" };
    for (const [wrong, message] of [
      [{ name: "<img src=x>" }, 'There is no lesson "<img src=x>". The lessons are chance,'],
      [{ name: "constructor" }, 'There is no lesson "constructor"'],
      [{ values: "moved=1" }, "must be a JSON object"],
      [{ values: '{"__proto__": 1}' }, 'no value "__proto__". It has platformShare,'],
      [{ values: '{"perCohort": 7}' }, "cannot be 7. Give a number from 6 to 30, in steps of 6"],
      [{ parts: "chart" }, 'no part "chart". It has title,'],
    ]) {
      await configure(page, { ...good, ...wrong });
      await find(page, "[role=alert]", message);
    }
    await configure(page, good);
    assert.equal((await nextResult(page)).command, "variance");
  });

  test("the experiments come out as the lessons say", async () => {
    const page = await bareLesson(browser);
    for (const [name, check] of Object.entries(claims)) {
      await check(async (values, reading) => {
        await configure(page, { name, values: JSON.stringify(values) });
        const results = await resultsOf(page, name);
        assert.match((await texts(page, ".reading"))[0], reading);
        return results;
      });
    }
  });
});
