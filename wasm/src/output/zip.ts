import { strToU8, type Zippable, zipSync } from "fflate";

/** Deflating takes a second for every 20 MB or so, which is longer than writing the bytes does. */
const mostDeflatedBytes = 8e6;

/** A zip with no dates in it, so that the same contents give the same bytes. */
export function zipped(entries: Iterable<[string, string | Uint8Array]>): Uint8Array<ArrayBuffer> {
  const files: Zippable = {};
  for (const [name, contents] of entries) {
    const bytes = typeof contents === "string" ? strToU8(contents) : contents;
    files[name] = [bytes, { level: bytes.length > mostDeflatedBytes ? 0 : 1 }];
  }
  return zipSync(files, { mtime: new Date(2000, 0, 1) }) as Uint8Array<ArrayBuffer>;
}
