import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { userNode } from "../cli.mjs";

test("packed and installed elsewhere, the command, the API and its types work", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "holdfast-user-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const archive = run("npm", "pack", resolve("."), "--ignore-scripts", "--silent").trim().split("\n").at(-1);
  run("npm", "install", archive, "--prefer-offline");

  const penguins = resolve("examples/data/penguins.csv");
  assert.match(run(userNode, "node_modules/.bin/holdfast", "inspect", penguins, "--samples-in=rows"), /107 samples/);

  const program = `import { consensus } from "holdfast";
    const rows = Array.from({ length: 20 }, (_, i) => [Math.sin(i) + 20 * (i % 2), Math.cos(3 * i)]);
    const { byK } = await consensus(rows, { maxK: 3 });
    console.log(byK.map((fit) => fit.k.toFixed()).join());`;
  assert.equal(run(userNode, "--input-type=module", "--eval", program), "2,3\n");

  const misuse =
    '// @ts-expect-error\nawait consensus(rows, { algorithm: "dbscan" });\n// @ts-expect-error\nbyK[0].nothing;';
  writeFileSync(join(folder, "use.ts"), `${program}\n${misuse}`);
  run(resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "use.ts");
});
