import { mkdir, mkdtemp, open, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../src/errors.ts";
import { explain, onDisk } from "../src/table/disk.ts";
import { limits, megabytes } from "../src/table/limits.ts";
import type { Source } from "../src/table/table.ts";

/** A pipe can be read only once, so its contents are kept. */
async function drain(stream: AsyncIterable<Uint8Array>, name: string): Promise<Blob> {
  const pieces: Blob[] = [];
  let size = 0;
  for await (const piece of stream) {
    size += piece.length;
    if (size > limits.textBytes) {
      throw new InputError(
        `${name} holds more than ${megabytes(limits.textBytes)}, the limit. Keep fewer samples or features.`,
      );
    }
    pieces.push(new Blob([piece as BlobPart]));
  }
  return new Blob(pieces);
}

/** The path "-" is standard input. */
export async function readInput(path: string): Promise<Source> {
  try {
    if (path === "-") return await drain(process.stdin, "Standard input");
    const file = await open(path);
    if (!(await file.stat()).isFile()) return await drain(file.createReadStream(), path);
    await file.close();
    return onDisk(path);
  } catch (failure) {
    throw explain(`read ${path}`, failure);
  }
}

/** What tells a file from any other, through links and other spellings of its path. */
async function identity(path: string): Promise<string | undefined> {
  const found = await stat(path, { bigint: true }).catch(() => undefined);
  return found && (found.isDirectory() ? "folder" : `${found.dev}:${found.ino}`);
}

/** Writes every file in full before any takes its name, so a failure leaves earlier results as they were. */
export async function writeOutputs(
  folder: string,
  files: Map<string, string | Uint8Array>,
  inputs: string[],
): Promise<void> {
  const taken = await Promise.all(inputs.map(identity));
  for (const name of files.keys()) {
    const [path, found] = [join(folder, name), await identity(join(folder, name))];
    if (found === "folder")
      throw new InputError(`Cannot write ${path}: a folder has that name. Give another folder to --out.`);
    if (found && taken.includes(found)) {
      throw new InputError(
        `Writing ${path} would overwrite an input, so nothing was written. Give another folder to --out.`,
      );
    }
  }
  try {
    for (const name of files.keys()) await mkdir(dirname(join(folder, name)), { recursive: true });
    await stageAndMove(folder, files);
  } catch (failure) {
    throw explain(`write to ${folder}`, failure);
  }
}

async function stageAndMove(folder: string, files: Map<string, string | Uint8Array>): Promise<void> {
  // Ctrl+C waits the moment that writing takes.
  let interruption: NodeJS.Signals | undefined;
  const defer = (signal: NodeJS.Signals): void => {
    interruption = signal;
  };
  const staging = await mkdtemp(join(folder, ".holdfast-"));
  process.on("SIGINT", defer).on("SIGTERM", defer);
  try {
    for (const [i, contents] of [...files.values()].entries()) await writeFile(join(staging, String(i)), contents);
    for (const [i, name] of [...files.keys()].entries()) await rename(join(staging, String(i)), join(folder, name));
  } finally {
    await rm(staging, { recursive: true, force: true });
    process.off("SIGINT", defer).off("SIGTERM", defer);
    if (interruption) process.kill(process.pid, interruption);
  }
}
