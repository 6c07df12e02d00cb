import { InputError } from "../errors.ts";

/** Each piece is good only until the next is asked for, and may be in shared memory. */
export type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export const pieceSize = 1 << 19;

/** A file's bytes, which can be gone through any number of times without being held. */
export class Contents {
  readonly size: number;
  readonly pieces: () => Pieces;

  constructor(size: number, pieces: () => Pieces) {
    this.size = size;
    this.pieces = pieces;
  }

  /** @param read Gives the bytes between two positions. */
  static bySlices(
    size: number,
    read: (start: number, end: number) => Uint8Array | Promise<Uint8Array>,
    step = pieceSize,
  ): Contents {
    return new Contents(size, async function* () {
      for (let start = 0; start < size; start += step) yield read(start, Math.min(start + step, size));
    });
  }
}

export const fileChanged = (): InputError =>
  new InputError("The file changed or went away while it was being read. Open it again.");
