// Files on disk, in Node.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { InputError } from "../errors.ts";
import { Contents, fileChanged, pieceSize } from "./contents.ts";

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

/** The file is open only while a piece is read, so nothing needs closing. */
export function onDisk(path: string): Contents {
  function attempt<Value>(work: () => Value): Value {
    try {
      return work();
    } catch (failure) {
      throw explain(`read ${path}`, failure);
    }
  }
  const room = new Uint8Array(pieceSize);
  function readAt(start: number): number {
    const file = openSync(path, "r");
    try {
      return readSync(file, room, 0, pieceSize, start);
    } finally {
      closeSync(file);
    }
  }
  const { size, mtimeMs } = attempt(() => statSync(path));
  attempt(() => readAt(0));
  return Contents.bySlices(size, (start, end) => {
    const isWhole = attempt(() => readAt(start) === end - start && statSync(path).mtimeMs === mtimeMs);
    if (!isWhole) throw fileChanged();
    return room.subarray(0, end - start);
  });
}
