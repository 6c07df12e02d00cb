import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../src/errors.ts";
import type { Source } from "../src/table/table.ts";

export async function readInput(path: string): Promise<Source> {
  return readFile(path).catch((failure: NodeJS.ErrnoException) => {
    throw new InputError(`Cannot read ${path} (${failure.code}). Check the path.`);
  });
}

export async function writeOutputs(folder: string, files: Map<string, string>, _inputs: string[]): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const [name, contents] of files) await writeFile(join(folder, name), contents);
}
