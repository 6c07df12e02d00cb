/** JSON with typed arrays as arrays, which `JSON.stringify` would write as objects. */
export function toJson(value: unknown): string {
  // A replacer function would be called for each of millions of counts, so arrays of numbers are written whole.
  if (value instanceof Uint32Array) return `[${value.join()}]`;
  if (ArrayBuffer.isView(value)) return JSON.stringify(Array.from(value as Float64Array));
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) {
    const flat = value.every((item) => typeof item !== "object" || item === null);
    return flat ? JSON.stringify(value) : `[${value.map(toJson).join()}]`;
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${toJson(field)}`).join()}}`;
}
