// In Node a file: URL stands for a file, which the worker then streams from disk. Neither a URL nor a Blob that is backed
// by a file can be posted to a worker, so the path travels in a Map, which no parsed JSON can imitate.
import { openAsBlob } from "node:fs";
import { open } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { Request, Setup } from "../engine/protocol.ts";
import { InputError } from "../errors.ts";
import type { Source } from "./table.ts";

const causes: Record<string, string> = {
  ENOENT: "there is no such file or folder. Check the path.",
  EISDIR: "it is a folder. Name a file.",
  ENOTDIR: "a part of that path is a file, not a folder. Check the path.",
  EEXIST: "a file has that name already. Name a folder.",
  EACCES: "permission is denied. Change the permissions, or use another place.",
  EPERM: "permission is denied. Change the permissions, or use another place.",
  EBUSY: "another program has it open. Close that program.",
  EROFS: "the disk is read-only. Use another place.",
  ENOSPC: "the disk is full. Free some space, or use another place.",
};

/** A failure of the file system as an InputError. */
export function explain(action: string, failure: unknown): unknown {
  const { code } = failure as NodeJS.ErrnoException;
  return code ? new InputError(`Cannot ${action}: ${causes[code] ?? `the system says ${code}.`}`) : failure;
}

/** Stands for the file in a request, until the worker opens it. */
export const onDisk = (path: string): Source => new Map([["path", path]]) as unknown as Source;

function toPath<Value>(value: Value): Value | Source {
  if (!(value instanceof URL)) return value;
  if (value.protocol === "file:") return onDisk(fileURLToPath(value));
  throw new InputError("Holdfast reads only file: URLs. Download the file, and give its contents.");
}

/** On the caller's side. */
export function withPaths(message: Setup | Request): Setup | Request {
  if (message.type !== "request") return message;
  const options = Object.fromEntries(Object.entries(message.options).map(([key, value]) => [key, toPath(value)]));
  return { ...message, input: toPath(message.input), options };
}

async function toBlob<Value>(value: Value): Promise<Value | Blob> {
  const path = value instanceof Map ? value.get("path") : undefined;
  if (typeof path !== "string") return value;
  try {
    // openAsBlob would not say why a file cannot be read.
    const file = await open(path);
    await file.read({ length: 1 }).finally(() => file.close());
    return await openAsBlob(path);
  } catch (failure) {
    throw explain(`read ${path}`, failure);
  }
}

/** In the worker. */
export async function openFiles(request: Request): Promise<Request> {
  const options = Object.entries(request.options).map(async ([key, value]) => [key, await toBlob(value)]);
  return { ...request, input: await toBlob(request.input), options: Object.fromEntries(await Promise.all(options)) };
}
