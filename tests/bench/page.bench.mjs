// Times the page: reading, the click to the last chart, exports, the longest pause, and Cancel. Words choose:
//   browsers   chromium firefox
//   contexts   threads (an isolated host) serial (holdfast.html from disk)
//   jobs       a command, commands (all of them, which a size alone also means), golub, lessons
//   sizes      such as 1000x2000 (samples x features), or sizes (30 to 5,000 samples by 10 to 20,000 features)
//   steps      run explore export reopen cancel
//   cores      such as 4cores, the number that the page is told there are
//   defaults   default options, in place of cheap ones that give a result of the same size
// With no job or size, it times Golub, the lessons, one tall table and one wide one. The default consensus
// of 5,000 samples is: npm run bench -- page consensus 5000x2000 defaults threads run
import { appendFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { titles } from "../../web/lessons/catalogue.ts";
import { click, press } from "../browser/actions.mjs";
import { Browser, browserNames } from "../browser/browsers.mjs";
import { host, isolation } from "../browser/hosts.mjs";
import { plantedRows } from "../tables.mjs";
import { allShapes } from "./grid.mjs";
import { Visit } from "./page-visit.mjs";
import { scratchFile } from "./timing.mjs";

const words = process.argv.slice(2);
const chosen = (all, usual = all) =>
  all.some((word) => words.includes(word)) ? all.filter((word) => words.includes(word)) : usual;

const fewChoices = {
  tryTop: [],
  tryFilter: [],
  tryK: [],
  tryDistance: [],
  tryScale: ["zscore"],
  tryAlgorithm: ["ward"],
};
const cheapOptions = {
  audit: { k: 4, resamples: 10, simulations: 0, separation: false },
  inspect: {},
  consensus: { resamples: 10, simulations: 0, separation: false },
  stability: { k: 4, resamples: 10 },
  sources: { k: 4, resamples: 2, repeats: 4, ...fewChoices },
  markers: { k: 4 },
  calibrate: { simulations: 20 },
  variance: {},
};
const commands = Object.keys(cheapOptions);
const steps = chosen(["run", "explore", "export", "reopen", "cancel"]);
const sizes = words.includes("sizes") ? allShapes : words.filter((word) => /^\d+x\d+$/.test(word));
const analyses = chosen(commands, words.includes("commands") || sizes.length > 0 ? commands : []);
const extras = chosen(["golub", "lessons"], []);
const isUsual = analyses.length + extras.length === 0;
/** The commands to time at each size. */
const plan = isUsual
  ? [
      ["5000x10", ["consensus"]],
      ["200x20000", ["variance"]],
    ]
  : (sizes.length > 0 ? sizes : ["200x2000"]).map((size) => [size, analyses]).filter(() => analyses.length > 0);
const cores = Number.parseInt(
  words.find((word) => /^\d+cores$/.test(word)),
  10,
);

const site = await host({ headers: isolation });
const addresses = { threads: site.address, serial: new URL("../../dist/holdfast.html", import.meta.url).href };

/** A table of four groups and its metadata. The largest is too long for one string, so it is written by rows. */
function filesOf(size) {
  const [samples, features] = size.split("x").map(Number);
  const rows = plantedRows({ samples, features, shift: Math.max(0.4, 6 / Math.sqrt(features)) });
  const table = scratchFile(`${size}.csv`, `sample,${rows[0].map((_, j) => `f${j + 1}`)}\n`);
  for (const [i, row] of rows.entries())
    appendFileSync(table, `s${i + 1},${row.map((x) => Math.round(1e3 * x) / 1e3)}\n`);
  const lines = rows.map((_, i) => `s${i + 1},c${i % 5},p${i % 3},${20 + ((i * 37) % 61)}.5`);
  return [table, scratchFile(`${size}-samples.csv`, ["id,cohort,platform,age", ...lines].join("\n"))];
}

async function afterResult(visit) {
  if (steps.includes("explore")) await visit.explore();
  if (steps.includes("export") || steps.includes("reopen")) await visit.export();
  if (steps.includes("reopen")) await visit.reopen();
}

async function golub(visit, address) {
  await visit.load(address);
  await visit.answer("run", () => click(visit.page, "[data-example=golub]"));
  await afterResult(visit);
}

async function lessons(visit, address) {
  await visit.load(address);
  for (const name of Object.keys(titles)) {
    await visit.answer("run", () => visit.page.evaluate((hash) => location.assign(hash), `#lesson=${name}`));
    await visit.answer("explore", () => press(visit.page, "Draw new data"));
  }
}

const command = (analysis, files) => async (visit, address) => {
  const options = JSON.stringify(words.includes("defaults") ? {} : cheapOptions[analysis]);
  await visit.load(`${address}#${new URLSearchParams({ analysis, options })}`);
  await visit.read(files);
  const { read } = visit.times;
  await visit.run();
  await afterResult(visit);
  for (const share of steps.includes("cancel") ? [0.1, 0.4] : []) {
    // A table that is read again has no remembered results.
    await visit.read(files);
    await visit.cancel(share * visit.times.run);
  }
  visit.times.read = read;
};

const timed = ["load", "read", "run", "explore", "single files", "report", "all files", "save", "reopen"];
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

async function measure(browser, title, job) {
  for (const context of chosen(Object.keys(addresses))) {
    const visit = new Visit(browser, cores);
    const failure = await job(visit, addresses[context]).catch(({ message }) => message);
    const { times, pauseInLoading, longest, ready, idle } = visit;
    printRow([
      ...[title, browser.name, context, ...timed.map((step) => times[step]?.toFixed(2) ?? "")],
      Math.round(pauseInLoading),
      ...[`${Math.round(longest.pause)} (${longest.step})`, ready ?? "", idle ?? "", ...(failure ? [failure] : [])],
    ]);
    if (failure) process.exitCode = 1;
    await browser.closeTabs();
  }
}

const browsers = [];
try {
  for (const name of chosen(browserNames)) browsers.push(await new Browser(name, 4 * 3600_000).start());
  // A browser is busy for a moment after it starts.
  await pause(3000);
  const inEach = async (title, job) => {
    for (const browser of browsers) await measure(browser, title, job);
  };
  const headings = ["Job", "Browser", "Context", ...timed.map((step) => `${step}, s`)];
  headings.push("longest pause in loading, ms", "longest after, ms", "Cancel to ready, ms", "work after Cancel, ms");
  for (const cells of [headings, headings.map(() => "--")]) printRow(cells);
  if (isUsual || extras.includes("golub")) await inEach("Golub audit", golub);
  if (isUsual || extras.includes("lessons")) await inEach("Five lessons", lessons);
  for (const [size, names] of plan) {
    const files = filesOf(size);
    for (const analysis of names) await inEach(`${analysis} ${size}`, command(analysis, files));
  }
} finally {
  for (const browser of browsers) await browser.stop();
}
