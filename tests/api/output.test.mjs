import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import Papa from "papaparse";
import { logger, parse, View } from "vega";
import { compile } from "vega-lite";
import { findProgram } from "../../wasm/tools/conda.mjs";
import { hostileIds, hostileMetadata, hostileName, hostileTable } from "../browser/hostile.mjs";
import { cliPath, holdfast, userNode } from "../cli.mjs";

const folder = mkdtempSync(join(tmpdir(), "holdfast-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, hostileName), hostileTable);
writeFileSync(join(folder, "-meta data.csv"), hostileMetadata);

const written = holdfast(
  ...["audit", join(folder, hostileName), "--metadata", join(folder, "-meta data.csv")],
  ...["--max-k", 4, "--simulations", 19, "--seed", 7, "--out", join(folder, "out"), "--json"],
);
assert.equal(written.status, 0, written.stderr);
const filesIn = (out) =>
  readdirSync(join(folder, out), { recursive: true })
    .filter((name) => name.includes("."))
    .sort();
const read = (name, out = "out") => readFileSync(join(folder, out, name), "utf8");
const named = (ending) => filesIn("out").filter((name) => name.endsWith(ending));
const cells = (name) => Papa.parse(read(name), { delimiter: ",", skipEmptyLines: true }).data;
const report = read("report.html");

test("--out holds the JSON, and each chart as SVG, Vega-Lite and CSV", async () => {
  assert.equal(read("audit.json"), written.stdout);
  for (const command of ["consensus", "stability", "sources", "markers", "variance"]) {
    assert.ok(
      named(".svg").some((name) => name.includes(`${command}-`)),
      command,
    );
  }
  for (const svg of named(".svg")) {
    assert.ok(report.includes(read(svg)), svg);
    assert.doesNotMatch(read(svg), /NaN|undefined|\[object|native code/, svg);
    assert.ok(cells(svg.replace(".svg", ".csv")).length > 1, svg);
    const view = new View(
      parse(compile(JSON.parse(read(svg.replace(".svg", ".vl.json"))), { logger: logger() }).spec),
      { renderer: "none" },
    );
    assert.ok((await view.runAsync()).scenegraph().root.items.length > 0, svg);
  }
});

test("no CSV cell is a formula, and negative numbers stay numbers", () => {
  const all = named(".csv").flatMap(cells).flat();
  assert.deepEqual(
    all.filter((cell) => /^[=+\-@\t\r]/.test(cell) && !Number.isFinite(Number(cell))),
    [],
  );
  assert.ok(all.some((cell) => Number(cell) < 0));
  assert.ok(!all.some((cell) => cell.startsWith("'") && Number(cell.slice(1)) < 0));
  const samples = cells("tables/consensus-samples.csv").map(([id]) => id);
  for (const id of hostileIds) assert.ok(samples.includes(/^[=@]/.test(id) ? `'${id}` : id), id);
});

test("the report has its own policy, no script or outside address, and ids as text", () => {
  assert.match(report, /Content-Security-Policy" content="default-src 'none'/);
  assert.doesNotMatch(report, /<script|<img|<b id|(href|src)="(?!data:|#)/);
  assert.ok(report.includes("&#60;img src=x&#62;"));
  assert.ok(!report.includes(folder));
  assert.match(report, /Made with Holdfast \d+\.\d+\.\d+, seed 7/);
  const ids = report.match(/ id="[^"]+"/g);
  assert.equal(new Set(ids).size, ids.length);
});

test("the report's command, run by a shell, writes the same files", () => {
  const command = report.match(/<code>(.*)<\/code>/)[1].replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const script = `holdfast() { "$NODE" "$CLI" "$@"; }\n${command}`;
  const { status, stderr } = spawnSync("sh", ["-c", script], { cwd: folder, env: { NODE: userNode, CLI: cliPath } });
  assert.equal(status, 0, String(stderr));
  assert.deepEqual(filesIn("holdfast-results"), filesIn("out"));
  for (const name of filesIn("out")) assert.ok(read(name, "holdfast-results") === read(name), name);
});

const hasJsonlite = () => spawnSync("Rscript", ["-e", "library(jsonlite)"]).status === 0;

for (const [program, script, isReady] of [
  ["python3", "examples/from-python.py", findProgram(["python3"])],
  ["Rscript", "examples/from-r.R", hasJsonlite()],
]) {
  test(`${script} runs`, { skip: !isReady && `${program} is not set up` }, () => {
    const { stdout, stderr } = spawnSync(program, [script], {
      env: { ...process.env, HOLDFAST: cliPath },
      encoding: "utf8",
    });
    assert.match(stdout, /^Verdict: groups .*AML/s, stderr);
  });
}
