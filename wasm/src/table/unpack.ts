import { gunzip } from "#gunzip";
import { InputError } from "../errors.ts";
import type { Contents, Pieces } from "./contents.ts";
import { limits, megabytes, unpackedLimit } from "./limits.ts";

/** Unpacking takes longer than reading, and a table is gone through twice. So up to this many bytes are kept. */
const mostKept = 100e6;

export async function startsWith(pieces: Pieces, signature: number[]): Promise<boolean> {
  for await (const piece of pieces) return signature.every((byte, i) => piece[i] === byte);
  return false;
}

async function* gunzipped({ size, pieces }: Contents): AsyncGenerator<Uint8Array> {
  async function* copies(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    for await (const piece of pieces()) yield new Uint8Array(piece);
  }
  const most = unpackedLimit(size, 256e6, limits.textBytes);
  let given = 0;
  try {
    for await (const piece of gunzip(copies())) {
      yield piece;
      given += piece.length;
      if (given <= most) continue;
      throw new InputError(
        `The file unpacks to more than ${megabytes(most)}, the limit for one of its size. ` +
          "Keep fewer samples or features, or unpack it first.",
      );
    }
  } catch (failure) {
    if (failure instanceof InputError) throw failure;
    throw new InputError(
      "The gzip file is damaged or cut short, or is in several parts, which browsers cannot unpack. Download it again, or unpack it first.",
    );
  }
}

function remembered(contents: Contents): () => Pieces {
  let whole: Uint8Array[] | undefined;
  return async function* () {
    if (whole) return yield* whole;
    let [kept, size] = [[] as Uint8Array[], 0];
    for await (const piece of gunzipped(contents)) {
      size += piece.length;
      if (size <= mostKept) kept.push(piece);
      else kept = [];
      yield piece;
    }
    if (size <= mostKept) whole = kept;
  };
}

/** The bytes of a file that may be gzipped. */
export async function unpacked(contents: Contents): Promise<() => Pieces> {
  if (contents.size > limits.textBytes) {
    throw new InputError(
      `The file holds ${megabytes(contents.size)}, and the limit is ${megabytes(limits.textBytes)}. ` +
        "Keep fewer samples, features or digits.",
    );
  }
  return (await startsWith(contents.pieces(), [0x1f, 0x8b])) ? remembered(contents) : contents.pieces;
}
