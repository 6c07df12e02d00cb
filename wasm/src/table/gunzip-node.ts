// Node's DecompressionStream works 16 KB at a time, which makes it four times as slow as this.
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { pieceSize } from "./contents.ts";

export function gunzip(packed: AsyncGenerator<Uint8Array<ArrayBuffer>>): AsyncIterable<Uint8Array> {
  // A failure reaches whoever reads the stream.
  return pipeline(packed, createGunzip({ chunkSize: pieceSize }), () => {});
}
