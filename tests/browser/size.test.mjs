import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { siteFolder } from "./hosts.mjs";

const gzipped = (...names) =>
  names.reduce((sum, name) => sum + gzipSync(readFileSync(join(siteFolder, name))).length, 0);

// Development builds skip the wasm optimiser, and keep function names.
const skip = process.env.HOLDFAST_QUICK === "1" && "this is a development build";

test("the first screen needs under 100 KB gzipped", (t) => {
  const named = [...readFileSync(join(siteFolder, "index.html"), "utf8").matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)];
  const size = gzipped("index.html", ...named.map(([, name]) => name));
  t.diagnostic(`${size} bytes`);
  assert.ok(named.length > 0 && size < 100_000);
  assert.ok(gzipped("holdfast.js") < 100_000);
});

test("the whole tool is under 1.5 MB gzipped, as one file and on the site with either core", { skip }, (t) => {
  const all = readdirSync(siteFolder, { recursive: true }).filter((name) => name.includes("."));
  const without = (core) => gzipped(...all.filter((name) => !name.includes(`${core}-`)));
  const sizes = { single: gzipped("../holdfast.html"), threads: without("serial"), serial: without("threads") };
  t.diagnostic(JSON.stringify(sizes));
  assert.ok(Math.max(...Object.values(sizes)) < 1_500_000);
});
