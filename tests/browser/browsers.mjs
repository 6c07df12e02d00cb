// Starts the browsers, and runs a suite in each.
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, describe } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { condaEnvironment, findProgram } from "../../wasm/tools/conda.mjs";

const pins = JSON.parse(readFileSync(new URL("../../wasm/tools/toolchain.json", import.meta.url), "utf8"));

/** No test is about speed, so a busy machine gets plenty of time. HOLDFAST_PATIENCE sets it, in seconds. */
const usualPatience = 1000 * Number(process.env.HOLDFAST_PATIENCE ?? 180);

const launchOptions = {
  chromium: (downloadPath) => ({
    executablePath: findProgram(["chromium", "chromium-browser", "google-chrome"]),
    downloadBehavior: { policy: "allow", downloadPath },
    args: [
      ...["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
      ...["--disable-background-networking", "--disable-component-update"],
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: (downloadPath) => ({
    browser: "firefox",
    executablePath:
      findProgram(["firefox"]) ?? join(condaEnvironment("firefox", pins.firefox), "bin/FirefoxApp/firefox"),
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloadPath,
      "browser.download.alwaysOpenPanel": false,
      "browser.download.viewableInternally.enabledTypes": "",
    },
  }),
};

/** HOLDFAST_BROWSERS=firefox narrows a run. */
export const browserNames = (process.env.HOLDFAST_BROWSERS?.split(",") ?? Object.keys(launchOptions)).filter(
  (name) => launchOptions[name]("").executablePath,
);

export class Browser {
  #pages = [];

  constructor(name, patience = usualPatience) {
    this.patience = patience;
    this.name = name;
  }

  async start() {
    this.folder = mkdtempSync(join(tmpdir(), "holdfast-"));
    const defaultViewport = { width: 1280, height: 900 };
    this.driver = await puppeteer.launch({
      ...launchOptions[this.name](this.folder),
      defaultViewport,
      timeout: this.patience,
      protocolTimeout: this.patience,
    });
    return this;
  }

  async stop() {
    await this.driver?.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** A tab whose frames collect each `holdfast-result` in `results`, and each uncaught error or policy violation in `faults`. */
  async open(address) {
    const page = await this.driver.newPage();
    this.#pages.push(page);
    page.setDefaultTimeout(this.patience);
    await page.evaluateOnNewDocument(() => {
      Object.assign(window, { results: [], faults: [] });
      addEventListener("holdfast-result", ({ detail }) => results.push(detail));
      addEventListener("error", ({ message }) => faults.push(message));
      addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
      addEventListener("securitypolicyviolation", (event) =>
        faults.push(`${event.violatedDirective} ${event.blockedURI}`),
      );
      // Every element that matches, in any shadow root.
      window.deep = (selector, root = document) =>
        [...(root.shadowRoot ? [root] : []), ...root.querySelectorAll("*")].flatMap((element) => [
          ...(element !== root && element.matches(selector) ? [element] : []),
          ...(element.shadowRoot ? deep(selector, element.shadowRoot) : []),
        ]);
    });
    if (address) await page.goto(address);
    return page;
  }

  async closeTabs() {
    for (const page of this.#pages.splice(0)) await page.close();
  }

  /** Waits for a download, and takes it out of the folder. */
  async downloaded(name) {
    const path = join(this.folder, name);
    const isWhole = () => statSync(path, { throwIfNoEntry: false })?.size > 0 && !existsSync(`${path}.part`);
    for (const deadline = Date.now() + this.patience; !isWhole(); await pause(30)) {
      if (Date.now() > deadline) throw new Error(`${name} was not downloaded`);
    }
    const bytes = readFileSync(path);
    rmSync(path);
    return bytes;
  }
}

export function inEveryBrowser(title, suite) {
  for (const name of browserNames) {
    describe(`${title}, in ${name}`, () => {
      const browser = new Browser(name);
      before(() => browser.start());
      afterEach(() => browser.closeTabs());
      after(() => browser.stop());
      suite(browser);
    });
  }
}
