// Checks that the tests of `stability` and of `sources` share.
import assert from "node:assert/strict";
import { parse, View } from "vega";
import { compile } from "vega-lite";
import { present } from "../../dist/node/index.js";

export const refused = (run, message) => assert.rejects(run, { name: "InputError", message });

function assertFinite(value, path) {
  if (typeof value === "number") assert.ok(Number.isFinite(value), path);
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value)) assertFinite(inner, `${path}.${key}`);
}

/** A run is refused as bad input, or has no NaN in its numbers and words. Returns the result, if there is one. */
export async function assertDefined(run) {
  const result = await run.catch((error) => assert.equal(error.name, "InputError", error.stack));
  if (!result) return;
  assertFinite(result, "result");
  const { headline, paragraphs, methods, tables } = present(result, { sample: result.samples[0] });
  assertFinite(tables, "tables");
  assert.doesNotMatch([headline, ...paragraphs, methods].join(), /NaN|Infinity|null/);
  return result;
}

/** Vega-Lite has no complaint about any figure, and each is drawn with numbers for coordinates. */
export async function assertDrawn(figures) {
  for (const { id, spec } of figures) {
    const complain = (...words) => assert.fail(`${id}: ${words.join(" ")}`);
    const logger = { level() {}, debug() {}, info() {}, warn: complain, error: complain };
    const view = new View(parse(compile(spec, { logger }).spec), { renderer: "none" });
    const drawing = JSON.stringify((await view.runAsync()).scenegraph().root.bounds);
    assert.doesNotMatch(drawing, /null/, id);
  }
}
