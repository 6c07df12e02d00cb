// Runs the manual's samples that use the example data, as a user would, and follows its links.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { cliPath, userNode } from "../cli.mjs";

const folder = mkdtempSync(join(tmpdir(), "holdfast-docs-"));
after(() => rmSync(folder, { recursive: true }));
mkdirSync(join(folder, "node_modules"));
symlinkSync(resolve("."), join(folder, "node_modules", "holdfast"));
for (const name of ["examples", "dist"]) symlinkSync(resolve(name), join(folder, name));
symlinkSync(cliPath, join(folder, "holdfast"));
const env = { ...process.env, PATH: [folder, dirname(userNode), process.env.PATH].join(delimiter) };

const runners = { sh: ["bash", "-ec"], js: [userNode, "--input-type=module", "--eval"] };
const pages = [
  "README.md",
  "examples/README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d -]/gu, "")
    .trim()
    .replaceAll(" ", "-");

for (const page of pages) {
  const text = readFileSync(page, "utf8");
  const samples = [...text.matchAll(/^```(sh|js)\n(.*?)^```/gms)].filter(([, , code]) =>
    code.includes("examples/data/"),
  );
  for (const [index, [, language, code]] of samples.entries()) {
    test(`${page}: sample ${index + 1} runs`, () => {
      const [program, ...words] = runners[language];
      const { status, stderr } = spawnSync(program, [...words, code], {
        cwd: folder,
        env,
        encoding: "utf8",
        maxBuffer: 2 ** 28,
      });
      assert.equal(status, 0, stderr);
    });
  }

  test(`${page}: its links lead somewhere`, () => {
    for (const [link, path, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(target), link);
      const headings = anchor && readFileSync(target, "utf8").match(/(?<=^#+ ).*/gm);
      assert.ok(!anchor || headings.map(anchorOf).includes(anchor), link);
    }
  });
}
