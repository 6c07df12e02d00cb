import { writeSync } from "node:fs";
import type { Analysis } from "../src/analysis.ts";
import { analyse } from "../src/command.ts";
import type { Progress } from "../src/engine/client.ts";
import { InputError } from "../src/errors.ts";
import { fieldsOf, parseOptions } from "../src/options.ts";
import { toJson } from "../src/output/json.ts";
import { summary } from "../src/output/summary.ts";
import { readOptions } from "../src/table/options.ts";
import { parseCommandLine, runOptions } from "./arguments.ts";
import { readInput, writeOutputs } from "./files.ts";

/** The analysis holds this thread, and on Windows a stream to a terminal would wait for it. */
function showStatus(text: string): void {
  if (process.stderr.isTTY) writeSync(process.stderr.fd, `\r\x1b[K${text}`);
}

function showProgress({ stage, done, secondsLeft }: Progress): void {
  const left = secondsLeft === undefined ? "" : `, about ${Math.ceil(secondsLeft)} s left`;
  showStatus(`${stage}: ${Math.floor(100 * done)}%${left}`);
}

/** Runs `holdfast COMMAND TABLE [options]`, and returns what to print. */
export async function analyseCommand({ name, options: schema }: Analysis, words: string[]): Promise<string> {
  const fields = [schema, readOptions, runOptions].flatMap(fieldsOf);
  const { positionals, options: given } = parseCommandLine(name, fields, words);
  const [path, extra] = positionals;
  if (path === undefined) throw new InputError(`Name a table: holdfast ${name} TABLE`);
  if (extra !== undefined) throw new InputError(`Give one table, not both ${path} and ${extra}.`);

  const { threads, json, out, ...options } = given;
  const run = parseOptions(runOptions, { threads, json, out });
  const invocation = { table: path, options: { ...options } };
  const inputs = [path];
  for (const { key, role } of fields) {
    if (role !== "file" || options[key] === undefined) continue;
    inputs.push(String(options[key]));
    options[key] = await readInput(String(options[key]));
  }

  const settings = { ...options, threads: run.threads, onProgress: showProgress };
  const result = await analyse(name, await readInput(path), settings).finally(() => showStatus(""));
  if (run.out !== undefined) {
    const { outputFiles } = await import("../src/output/files.ts");
    await writeOutputs(run.out, await outputFiles(result, invocation), inputs);
  }
  return run.json ? `${toJson(result)}\n` : summary(result);
}
