// What each npm script does. Words after `--` narrow a task: `npm test -- core cluster`, `npm run bench -- variance`.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { buildSite } from "../../web/build.ts";
import { bundlePackage, emitTypes } from "./bundle.ts";
import { compile, compileWasm, type Variant } from "./compile.ts";
import { run, StepFailed } from "./shell.ts";
import { tidy } from "./tidy.ts";

process.env.CMAKE_BUILD_PARALLEL_LEVEL ??= String(availableParallelism());

/** The files below some folders that have an ending, and whose path holds one of the words if any are given. */
function filesIn(folders: string[], ending: RegExp, words: string[] = []): string[] {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => ending.test(path) && (words.length === 0 || words.some((word) => path.includes(word))))
    .sort();
}

const cppFiles = (words: string[]): string[] => filesIn(["core", "wasm", "tests"], /\.[ch]pp$/, words);

async function build(): Promise<void> {
  await compileWasm();
  await bundlePackage();
  await buildSite();
  await emitTypes();
}

async function testCore(variant: Variant, areas: string[], filter: string[] = []): Promise<void> {
  const chosen = areas.length > 0 ? areas : readdirSync("tests/core");
  await compile(
    variant,
    chosen.map((area) => `test_${area}`),
  );
  for (const area of chosen) await run(`build/${variant}/tests/test_${area}`, ["--gtest_brief", ...filter]);
}

async function testScripts(folder: string, words: string[]): Promise<void> {
  const files = filesIn([`tests/${folder}`], /\.test\.mjs$/, words);
  if (files.length === 0) throw new StepFailed(`No test in tests/${folder} matches ${words.join(" ")}`);
  await run("node", ["--test", "--test-concurrency=1", "--test-reporter=spec", ...files]);
}

const tasks: Record<string, (words: string[]) => Promise<void>> = {
  build,
  async start(words) {
    await build();
    await run("node", ["dist/node/cli.js", "serve", ...words]);
  },
  async test([suite, ...words]) {
    if (!suite || suite === "core") await testCore("native", words);
    if (suite === "core") return;
    await build();
    for (const folder of suite ? [suite] : ["api", "browser"]) await testScripts(folder, words);
  },
  async sanitize(areas) {
    // Tests named Study* repeat code that others cover, hundreds of times. Only those named *Threads* start threads.
    await testCore("address", areas, ["--gtest_filter=-Study*"]);
    await testCore("thread", areas, ["--gtest_filter=*Threads*"]);
  },
  async format() {
    await run("clang-format", ["-i", ...cppFiles([])]);
    await run("biome", ["check", "--write", "."]);
  },
  async lint(words) {
    await run("clang-format", ["--dry-run", "--Werror", ...cppFiles([])]);
    await run("biome", ["check", "--error-on-warnings", "."]);
    await compileWasm();
    await run("tsc", []);
    await tidy(cppFiles(words).filter((path) => path.endsWith(".cpp")));
  },
  async bench([name, ...words]) {
    await build();
    for (const file of filesIn(["tests/bench"], /\.bench\.mjs$/, name ? [name] : []))
      await run("node", [file, ...words]);
  },
  async study([name, ...words]) {
    const all = filesIn(["tests/study"], /\.cpp$/).map((path) => path.replace(/.*\/|\.cpp$/g, ""));
    for (const study of name ? [name] : all) {
      await compile("native", [`study_${study}`]);
      await run(`build/native/tests/study_${study}`, words);
    }
  },
};

const [task = "", ...words] = process.argv.slice(2);
try {
  await tasks[task]?.(words);
} catch (failure) {
  if (!(failure instanceof StepFailed)) throw failure;
  console.error(failure.message);
  process.exitCode = 1;
}
