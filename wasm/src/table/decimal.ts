// Plain decimals, read several times faster than by `Number` and rounded exactly as it rounds them.

const powersOfTen = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const [minus, zero] = [45, 48];
/** Ten times a number below this, plus a digit, is still exact. */
const roomForDigit = 9e14;

/** What rounding took from the product of two doubles (Dekker 1971). */
function productError(a: number, b: number): number {
  const splitA = 134217729 * a;
  const splitB = 134217729 * b;
  const highA = splitA - (splitA - a);
  const highB = splitB - (splitB - b);
  return highA * highB - a * b + highA * (b - highB) + (a - highA) * highB + (a - highA) * (b - highB);
}

/** (head * scale + tail) / divisor, or NaN if that is too near a tie to round with certainty. */
function longQuotient(head: number, scale: number, tail: number, divisor: number): number {
  const guess = (head * scale + tail) / divisor;
  const remainder = head * scale - guess * divisor + (productError(head, scale) - productError(guess, divisor)) + tail;
  const correction = remainder / divisor;
  const value = guess + correction * (1 + 1e-6);
  return value === guess + correction * (1 - 1e-6) ? value : Number.NaN;
}

/** A cell such as -12.5, whose decimal mark has the character code `mark`. NaN for any other, and past 20 digits. */
export function plainDecimal(cell: string, mark: number): number {
  const start = cell.charCodeAt(0) === minus ? 1 : 0;
  let head = 0;
  let tail = 0;
  let scale = 1;
  let markAt = -1;
  for (let i = start; i < cell.length; i++) {
    const digit = cell.charCodeAt(i) - zero;
    if (digit < 0 || digit > 9) {
      if (digit !== mark - zero || markAt >= 0) return Number.NaN;
      markAt = i;
    } else if (head < roomForDigit) head = 10 * head + digit;
    else {
      tail = 10 * tail + digit;
      scale *= 10;
    }
  }
  const decimals = markAt < 0 ? 0 : cell.length - 1 - markAt;
  if (cell.length === start + (markAt < 0 ? 0 : 1) || decimals >= powersOfTen.length || scale > 1e5) return Number.NaN;
  const divisor = powersOfTen[decimals] as number;
  // One exact double over another is rounded correctly (Clinger 1990).
  const size = scale === 1 ? head / divisor : longQuotient(head, scale, tail, divisor);
  return start === 1 ? -size : size;
}
