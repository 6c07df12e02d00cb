import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** No serious or critical violation, and no sideways scroll. `screen` names the place in a failure. */
export async function assertAccessible(page, screen) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axeSource);
  const { violations, overflow } = await page.evaluate(async () => {
    const found = await axe.run({ resultTypes: ["violations"], preload: false });
    const serious = found.violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const { scrollWidth, clientWidth } = document.documentElement;
    return {
      violations: serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
      overflow: Math.max(0, scrollWidth - clientWidth),
    };
  });
  assert.deepEqual({ screen, violations, overflow }, { screen, violations: [], overflow: 0 });
}
