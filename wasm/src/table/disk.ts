// Node cannot post a Blob that is backed by a file. So the CLI posts a path, and the worker opens it and streams it.
import { openAsBlob } from "node:fs";
import type { Request, Setup } from "../engine/protocol.ts";

export interface DiskFile {
  diskPath: string;
}

const isDiskFile = (value: unknown): value is DiskFile => typeof (value as DiskFile | null)?.diskPath === "string";

async function open<Value>(value: Value): Promise<Value | Blob> {
  return isDiskFile(value) ? openAsBlob(value.diskPath) : value;
}

export async function openFiles(message: Setup | Request): Promise<Setup | Request> {
  if (message.type !== "request") return message;
  for (const [key, value] of Object.entries(message.options)) message.options[key] = await open(value);
  return { ...message, input: await open(message.input) };
}
