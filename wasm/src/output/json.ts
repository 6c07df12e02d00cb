const isNest = (value: unknown): value is object => typeof value === "object" && value !== null;

function holdsTypedArray(value: unknown): boolean {
  if (!isNest(value)) return false;
  return ArrayBuffer.isView(value) || (Array.isArray(value) ? value : Object.values(value)).some(holdsTypedArray);
}

/** A result can hold millions of counts, and `join` would make a string of each. */
function countsJson(counts: Uint32Array): string {
  const [zero, comma] = [48, 44];
  const bytes = new Uint8Array(11 * counts.length);
  let at = bytes.length;
  for (let i = counts.length - 1; i >= 0; i--) {
    let rest = counts[i] as number;
    do {
      bytes[--at] = zero + (rest % 10);
      rest = (rest / 10) >>> 0;
    } while (rest > 0);
    if (i > 0) bytes[--at] = comma;
  }
  return `[${new TextDecoder().decode(bytes.subarray(at))}]`;
}

/** JSON with typed arrays as arrays, which `JSON.stringify` would write as objects. */
export function toJson(value: unknown): string {
  // A replacer function would be called for every number, so whatever needs no help is written whole.
  if (!holdsTypedArray(value)) return JSON.stringify(value) ?? "null";
  if (value instanceof Uint32Array) return countsJson(value);
  if (ArrayBuffer.isView(value)) return JSON.stringify(Array.from(value as Float64Array));
  if (Array.isArray(value)) return `[${value.map(toJson).join()}]`;
  const fields = Object.entries(value as object).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${toJson(field)}`).join()}}`;
}

/** A copy with each leaf changed. As in JSON, undefined fields are left out and numbers that are not finite are null. */
export function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item ?? null, change));
  if (!isNest(value)) return typeof value === "number" && !Number.isFinite(value) ? null : change(value);
  const copy: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(value)) if (field !== undefined) copy[key] = mapLeaves(field, change);
  return copy;
}
