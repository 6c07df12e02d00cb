// From a file's contents to pieces of text, without ever holding all of it.
import { analyse } from "chardet";
import { InputError } from "../errors.ts";
import { limits, megabytes, unpackedLimit } from "./limits.ts";

export type Bytes = Blob | Uint8Array;

/** Small pieces keep their cells short-lived, which makes collecting them cheap. */
const pieceSize = 1 << 16;

export const sizeOf = (bytes: Bytes): number => (bytes instanceof Blob ? bytes.size : bytes.length);

/** A copy, because decoders refuse shared memory. */
export async function sliceOf(bytes: Bytes, start: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
  if (!(bytes instanceof Blob)) return new Uint8Array(bytes.subarray(start, end));
  try {
    return new Uint8Array(await bytes.slice(start, end).arrayBuffer());
  } catch {
    throw new InputError("The file changed or went away while it was being read. Open it again.");
  }
}

export async function startsWith(bytes: Bytes, signature: number[]): Promise<boolean> {
  const start = await sliceOf(bytes, 0, signature.length);
  return signature.every((byte, i) => start[i] === byte);
}

async function* pieces(bytes: Bytes): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const step = 16 * pieceSize;
  for (let start = 0; start < sizeOf(bytes); start += step) {
    const block = await sliceOf(bytes, start, Math.min(start + step, sizeOf(bytes)));
    for (let at = 0; at < block.length; at += pieceSize) yield block.subarray(at, at + pieceSize);
  }
}

async function* gunzipped(bytes: Bytes): AsyncGenerator<Uint8Array> {
  const packed = pieces(bytes);
  const most = unpackedLimit(sizeOf(bytes), 256e6, limits.textBytes);
  const reader = new ReadableStream<BufferSource>({
    async pull(stream) {
      const { value } = await packed.next();
      if (value) stream.enqueue(value);
      else stream.close();
    },
  })
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const damaged = (): never => {
    throw new InputError(
      "The gzip file is damaged or cut short, or is in several parts, which browsers cannot unpack. Download it again, or unpack it first.",
    );
  };
  try {
    for (let size = 0; size <= most; ) {
      const { value } = await reader.read().catch(damaged);
      if (!value) return;
      size += value.length;
      yield value;
    }
  } finally {
    void reader.cancel().catch(() => undefined);
  }
  throw new InputError(
    `The file unpacks to more than ${megabytes(most)}, the limit for one of its size. ` +
      "Keep fewer samples or features, or unpack it first.",
  );
}

export async function* unpacked(bytes: Bytes): AsyncGenerator<Uint8Array> {
  if (sizeOf(bytes) > limits.textBytes) {
    throw new InputError(
      `The file holds ${megabytes(sizeOf(bytes))}, and the limit is ${megabytes(limits.textBytes)}. ` +
        "Keep fewer samples, features or digits.",
    );
  }
  yield* (await startsWith(bytes, [0x1f, 0x8b])) ? gunzipped(bytes) : pieces(bytes);
}

/** Spreadsheets export one of these, and Windows-1252 is the one that leaves no sign of itself. */
const encodingOf = (piece: Uint8Array): string =>
  analyse(piece).find(({ name, confidence }) => name === "UTF-8" || (name.startsWith("UTF-16") && confidence === 100))
    ?.name ?? "windows-1252";

/** The text in pieces, with every line ended by "\n". */
export async function* textOf(bytes: Bytes): AsyncGenerator<string> {
  const ascii = new TextDecoder("utf-8", { ignoreBOM: true });
  let decoder: TextDecoder | undefined;
  let endedInReturn = false;
  for await (const piece of unpacked(bytes)) {
    let text = decoder ? "" : ascii.decode(piece);
    // Only the first piece that is not ASCII can show the encoding.
    if (text.length < piece.length || text.includes("\ufffd")) {
      decoder ??= new TextDecoder(encodingOf(piece));
      text = decoder.decode(piece, { stream: true });
    }
    if (endedInReturn && text.startsWith("\n")) text = text.slice(1);
    endedInReturn = text.endsWith("\r");
    yield text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  }
  yield "\n";
}
