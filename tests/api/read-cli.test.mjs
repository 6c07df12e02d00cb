import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { cliPath, holdfast, userNode } from "../cli.mjs";
import { workbook } from "../layouts.mjs";
import { assertRefused, read, rowsOf } from "./reading.mjs";

const root = mkdtempSync(join(tmpdir(), "holdfast-read-"));
after(() => rmSync(root, { recursive: true }));

const text = "gene,S1,S2\nA,1,3\nB,NA,5\n";

function file(name, contents = text) {
  mkdirSync(join(root, name, ".."), { recursive: true });
  writeFileSync(join(root, name), contents);
  return join(root, name);
}

function assertRefusal({ status, stdout, stderr }, pattern) {
  assert.deepEqual([status, stdout, stderr.trim().split("\n").length], [2, "", 1], stderr);
  assert.match(stderr, pattern);
}

test("inspect gives the table as read, from a path or from standard input", () => {
  const { stdout } = holdfast("inspect", file("a (1)/таблица.CSV"), "--json");
  const { samples, features, featureMeans, missing } = JSON.parse(stdout);
  assert.deepEqual([samples, features, featureMeans, missing], [["S1", "S2"], ["A", "B"], [2, 5], 1]);
  assert.equal(
    spawnSync(userNode, [cliPath, "inspect", "-", "--json"], { input: text, encoding: "utf8" }).stdout,
    stdout,
  );
});

test("flags choose the sheet, the orientation and the columns", () => {
  const book = workbook({
    First: [
      ["id", "x"],
      ["a", 1],
    ],
    2020: [
      ["id", "x", "1", "z"],
      ["b", 1, 2, 3],
    ],
  });
  const flags = ["--sheet", "2020", "--samples-in", "rows", "--skip-columns", "1,z", "--json"];
  const { samples, features } = JSON.parse(holdfast("inspect", file("book.xlsx", book), ...flags).stdout);
  assert.deepEqual([samples, features], [["b"], ["x"]]);
});

test("a path that cannot be read is named with the cause", () => {
  assertRefusal(holdfast("inspect", join(root, "none.csv")), /none\.csv: there is no such file/);
  assertRefusal(holdfast("inspect", root), /it is a folder/);
  assertRefusal(holdfast("inspect", file("t.csv"), "--metadata", join(root, "gone.csv")), /gone\.csv/);
  assertRefusal(holdfast("inspect", file("t.csv"), "--out", file("t.csv")), /Cannot write to .*t\.csv/);
});

test("the API streams a file: URL, and takes no other address or imitation of one", async () => {
  const table = await read(pathToFileURL(file("t.csv")), {
    metadata: pathToFileURL(file("m.csv", "id,g\nS2,a\nS1,b\n")),
  });
  assert.deepEqual(
    [rowsOf(table), table.annotations[0].values],
    [
      [
        [1, null],
        [3, 5],
      ],
      ["b", "a"],
    ],
  );
  await assertRefused(read(pathToFileURL(join(root, "none.csv"))), /no such file/);
  await assertRefused(read(new URL("data:,a")), /only file: URLs/);
  await assertRefused(read({ path: file("t.csv") }), /Give a file's contents/);
});

test("an input is never overwritten, even through a link", () => {
  const input = file("same/inspect.json");
  symlinkSync(join(root, "same"), join(root, "link"));
  assertRefusal(holdfast("inspect", input, "--out", join(root, "link")), /would overwrite an input/);
  assert.deepEqual([readFileSync(input, "utf8"), readdirSync(join(root, "same"))], [text, ["inspect.json"]]);
});

test("a write that fails leaves the earlier results whole", { skip: process.platform === "win32" }, () => {
  const out = join(root, "out");
  const snapshot = () =>
    readdirSync(out, { recursive: true })
      .sort()
      .map((name) => (/\.\w+$/.test(name) ? readFileSync(join(out, name), "utf8") : name));
  assert.equal(holdfast("inspect", file("t.csv"), "--out", out).status, 0);
  const before = snapshot();
  const large = file("large.csv", `gene,S1,S2\n${Array.from({ length: 900 }, (_, j) => `g${j},1,${j}\n`).join("")}`);
  const capped = ["-c", 'ulimit -f 2; exec "$@"', "sh", userNode, cliPath, "inspect", large, "--out", out];
  assertRefusal(spawnSync("sh", capped, { encoding: "utf8" }), /Cannot write to/);
  assert.deepEqual(snapshot(), before);
});
