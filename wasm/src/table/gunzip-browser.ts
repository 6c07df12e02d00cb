export async function* gunzip(packed: AsyncGenerator<Uint8Array<ArrayBuffer>>): AsyncIterable<Uint8Array> {
  const reader = new ReadableStream<BufferSource>({
    async pull(stream) {
      const { value } = await packed.next();
      // The stream unpacks all that it is given at once, which can be a thousand times as much.
      for (let at = 0; value && at < value.length; at += 1 << 16) stream.enqueue(value.subarray(at, at + (1 << 16)));
      if (!value) stream.close();
    },
  })
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    void reader.cancel().catch(() => undefined);
  }
}
