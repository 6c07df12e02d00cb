// Numbers and lists as they appear in sentences.

export function formatNumber(value: number | null, digits = 3): string {
  if (value === null || Number.isNaN(value)) return "undefined";
  const size = Math.abs(value);
  if (size !== 0 && size < 1e-4) return value.toExponential(1);
  return Number.isInteger(value) || size >= 10 ** digits ? value.toFixed(0) : String(Number(value.toPrecision(digits)));
}

export const formatP = (p: number | null): string => formatNumber(p, 2);

export const formatPercent = (share: number): string => `${formatNumber(100 * share, share < 0.1 ? 2 : 3)}%`;

/** "1 sample", "2,000 features". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

/** "a, b and c", or "a, b and 12 more" past `most` items. */
export function listed(items: readonly (string | number)[], most = 8): string {
  const shown = items.slice(0, most).map(String);
  return new Intl.ListFormat("en-GB").format(items.length > most ? [...shown, `${items.length - most} more`] : shown);
}

/** Orders names as people do, with "b2" before "b10". */
export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;
