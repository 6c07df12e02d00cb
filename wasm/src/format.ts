// Numbers and lists as they appear in sentences. The first use of Intl takes as long as a small analysis, so the
// usual sentences do without it.

export function formatNumber(value: number | null, digits = 3): string {
  if (value === null || Number.isNaN(value)) return "undefined";
  const size = Math.abs(value);
  if (size !== 0 && size < 1e-4) return value.toExponential(1);
  return Number.isInteger(value) || size >= 10 ** digits ? value.toFixed(0) : String(Number(value.toPrecision(digits)));
}

export const formatP = (p: number | null): string => formatNumber(p, 2);

/** "p = 0.03". A p-value that is too small for a double is not zero. */
export const statedP = (p: number | null, name = "p"): string =>
  p === 0 ? `${name} < 1e-300` : `${name} = ${formatP(p)}`;

export const formatPercent = (share: number): string => `${formatNumber(100 * share, share < 0.1 ? 2 : 3)}%`;

export const formatCount = (count: number): string => String(count).replace(/(?<!\..*)\B(?=(\d{3})+(\.|$))/g, ",");

/** "1 sample", "2,000 features". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;

/** "a, b and c", or "a, b and 12 more" past `most` items. */
export function listed(items: readonly (string | number)[], most = 8): string {
  const shown = items.slice(0, most).map(String);
  const last = items.length > most ? `${formatCount(items.length - most)} more` : (shown.pop() ?? "");
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : last;
}

let collator: Intl.Collator | undefined;

/** Orders names as people do, with "b2" before "b10". */
export function naturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(a, b);
}
