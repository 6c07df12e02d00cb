/**
 * An object with some fields that are made when first read. A summary needs no chart and an audit's answers need no
 * table, and for a large result those take far longer than the words.
 */
export function withDeferred<Ready extends object, Later extends object>(
  ready: Ready,
  makers: { [Key in keyof Later]: () => Later[Key] },
): Ready & Later {
  const shown = { enumerable: true, configurable: true };
  for (const [key, make] of Object.entries<() => unknown>(makers)) {
    const keep = <Value>(value: Value): Value => {
      Object.defineProperty(ready, key, { ...shown, writable: true, value });
      return value;
    };
    Object.defineProperty(ready, key, { ...shown, get: () => keep(make()), set: keep });
  }
  return ready as Ready & Later;
}
