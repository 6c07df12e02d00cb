// From a file's bytes to runs of whole lines, and from those to text.
import { analyse } from "chardet";
import { type Pieces, pieceSize } from "./contents.ts";
import { limits } from "./limits.ts";

const [lineFeed, carriageReturn] = [10, 13];

/** Of the encodings that spreadsheets export, the one that chardet finds from the first byte past ASCII on. */
export function encodingOf(bytes: Uint8Array): string {
  let start = 0;
  while (start < bytes.length && (bytes[start] as number) < 128) start++;
  if (start === bytes.length) return "UTF-8";
  const found = analyse(bytes.subarray(start, start + 1024)).find(
    ({ name, confidence }) => name === "UTF-8" || (name.startsWith("UTF-16") && confidence === 100 && start === 0),
  );
  return found?.name ?? "windows-1252";
}

/** Each line ends in "\n". Without `stream`, Node 20 misreads the euro sign and curly quotes of Windows-1252. */
export const toText = (lines: Uint8Array, encoding = encodingOf(lines)): string =>
  new TextDecoder(encoding).decode(lines, { stream: true }).replace(/\r\n?/g, "\n");

export const endsLine = (byte: number | undefined): boolean => byte === lineFeed || byte === carriageReturn;

/** Lines and numbers are found byte by byte, so UTF-16 becomes UTF-8 first. */
async function* keepingAscii(pieces: Pieces): AsyncGenerator<Uint8Array> {
  let decoder: TextDecoder | undefined;
  for await (const piece of pieces) {
    decoder ??= new TextDecoder(encodingOf(piece.subarray(0, 4)));
    const isWide = decoder.encoding.startsWith("utf-16");
    yield isWide ? new TextEncoder().encode(decoder.decode(new Uint8Array(piece), { stream: true })) : piece;
  }
}

/** The position after the last line end. A closing carriage return may be half of one. */
const afterLastLine = (bytes: Uint8Array): number =>
  bytes.lastIndexOf(lineFeed) + 1 || bytes.lastIndexOf(carriageReturn, -2) + 1;

/** Runs of about `size` bytes, each good until the next. Only a line that is past the limit comes in parts. */
export async function* linesOf(pieces: Pieces, size = pieceSize): AsyncGenerator<Uint8Array> {
  let [room, held] = [new Uint8Array(), 0];
  function append(bytes: ArrayLike<number>): void {
    if (held + bytes.length > room.length) {
      const earlier = room.subarray(0, held);
      room = new Uint8Array(2 * held + bytes.length + (size >> 3));
      room.set(earlier);
    }
    room.set(bytes, held);
    held += bytes.length;
  }
  for await (const piece of keepingAscii(pieces)) {
    for (let start = 0; start < piece.length; start += size) {
      const part = piece.subarray(start, start + size);
      const end = afterLastLine(part) || (held > limits.lineLength ? part.length : 0);
      append(part.subarray(0, end));
      if (end > 0) {
        yield room.subarray(0, held);
        held = 0;
      }
      append(part.subarray(end));
    }
  }
  append([lineFeed]);
  yield room.subarray(0, held);
}
