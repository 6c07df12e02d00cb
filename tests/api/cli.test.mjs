import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { consensus, toJson } from "../../dist/node/index.js";
import { cliPath, holdfast, userNode } from "../cli.mjs";
import { example } from "../tables.mjs";

const golub = ["examples/data/golub.csv", "--samples-in", "rows"];

test("--json prints the API's result, and flags are its options in kebab case", async () => {
  const { stdout, stderr, status } = holdfast(
    "consensus",
    ...golub,
    "--max-k=3",
    "--top",
    100,
    "--no-separation",
    "--json",
  );
  const result = await consensus(example("golub"), { samplesIn: "rows", maxK: 3, top: 100, separation: false });
  assert.deepEqual([status, stderr], [0, ""]);
  assert.equal(stdout, `${toJson(result)}\n`);
  assert.equal(result.verdict, null);
});

test("the summary opens with the verdict", () => {
  assert.match(holdfast("consensus", ...golub).stdout, /^The data support 3 groups\.\n/);
});

test("bad usage exits with 2 and one line", () => {
  for (const [words, message] of [
    [["cluster"], /no command "cluster"\. Choose from audit, inspect/],
    [["consensus"], /Name a table/],
    [["consensus", ...golub, "--maxk", 3], /no option --maxk/],
    [["consensus", ...golub, "--max-k"], /--max-k needs a value/],
    [["consensus", ...golub, "--max-k", "many"], /--max-k cannot be "many"\. Give a whole number/],
    [["consensus", ...golub, "other.csv"], /Give one table/],
  ]) {
    const { status, stdout, stderr } = holdfast(...words);
    assert.deepEqual([status, stdout, stderr.trimEnd().split("\n").length], [2, "", 1]);
    assert.match(stderr, message);
  }
});

test("help lists the commands, and each option with its default", () => {
  assert.match(holdfast("--help").stdout, /consensus +Are there groups/);
  assert.match(holdfast("consensus", "--help").stdout, /--max-k N +The most clusters to try\. Default: 10\./);
});

test("serve gives the page on loopback, with the headers that threads need", async (t) => {
  const server = spawn(userNode, [cliPath, "serve", "--port", "0"]);
  t.after(() => server.kill());
  const [address] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  const page = await fetch(address);
  assert.equal(page.headers.get("cross-origin-embedder-policy"), "require-corp");
  assert.match(await page.text(), /Content-Security-Policy/);
  assert.equal((await fetch(`${address}missing.js`)).status, 404);
});
