// From digits to a double, four at a time, with the same result as Number(). It rests on Clinger, "How
// to read floating point numbers accurately" (1990), and on Dekker's exact product (1971).

const powersOfTen: Float64Array = Float64Array.from({ length: 23 }, (_, i): number => +`1e${i}`);
const zero = 48;
const plus = 43;
const minus = 45;
const dot = 46;
const lowerE = 101;
/** Any whole number of this many digits is exact as a double. */
const exactDigits = 15;
const longestNumber = 400;

/** Text that ends with a line end. The length is given because a view's own is slow to ask for. */
interface Text {
  view: DataView;
  length: number;
}

function upperHalf(value: number): number {
  const spread = value * 134217729;
  return spread - (spread - value);
}

/** What rounding took from `a * b`. */
function productError(a: number, b: number): number {
  const aUpper = upperHalf(a);
  const bUpper = upperHalf(b);
  const aLower = a - aUpper;
  const bLower = b - bUpper;
  return aUpper * bUpper - a * b + aUpper * bLower + aLower * bUpper + aLower * bLower;
}

/** (head * shift + tail) / divisor, rounded correctly, or NaN where that is too close to call. */
function longQuotient(head: number, shift: number, tail: number, divisor: number): number {
  const upper = head * shift;
  const quotient = upper / divisor;
  const remainder = upper - quotient * divisor - productError(quotient, divisor);
  const correction = (remainder + (productError(head, shift) + tail)) / divisor;
  const doubt = quotient * 1e-27;
  const value = quotient + (correction + doubt);
  return value === quotient + (correction - doubt) ? value : Number.NaN;
}

function slowValue(view: DataView, start: number, end: number, mark: number): number {
  let text = "";
  for (let at = start; at < end; at++) {
    text += String.fromCharCode(view.getUint8(at) === mark ? dot : view.getUint8(at));
  }
  return Number(text);
}

function isCode(view: DataView, start: number, end: number): boolean {
  const digits = end - start;
  return digits !== 1 && (digits === 0 || digits > exactDigits || view.getUint8(start) === zero);
}

/** Four bytes, the first lowest; zeros past the end. */
function wordAt(view: DataView, at: number, length: number): number {
  if (at + 4 <= length) return view.getInt32(at, true);
  let word = 0;
  for (let last = length - 1; last >= at; last--) word = (word << 8) | view.getUint8(last);
  return word;
}

/** How many of a word's bytes are digits, before the first that is not. */
function countDigits(word: number): number {
  const others = ((word + 0x46464646) | (word - 0x30303030)) & 0x80808080;
  return others === 0 ? 4 : (31 - Math.clz32(others & -others)) >> 3;
}

/** The number that a word's first `count` digits spell, worked out in pairs. */
function digitsValue(word: number, count: number): number {
  const shift = 16 - 4 * count;
  const digits = ((word & 0x0f0f0f0f) << shift) << shift;
  const pairs = (Math.imul(digits, 10) + (digits >> 8)) & 0x00ff00ff;
  return (pairs & 255) * 100 + (pairs >> 16);
}

/**
 * Reads a number such as -12.5e3 at `start` into `values[index]`, and returns where it ends, or -1.
 * Whole numbers with a leading zero or over 15 digits may be codes, and are left to the caller.
 */
export function readPlainNumber(
  { view, length }: Text,
  start: number,
  mark: number,
  values: Float64Array,
  index: number,
): number {
  const negative = +(view.getUint8(start) === minus);
  const first = start + negative;
  let at = first;
  let markAt = -1;
  // The digits, without their mark, spell head * 10 ** tailDigits + tail.
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  let next = 0;
  for (;;) {
    const word = wordAt(view, at, length);
    const count = countDigits(word);
    if (head < 1e11) head = head * powersOfTen[count]! + digitsValue(word, count);
    else {
      tail = tail * powersOfTen[count]! + digitsValue(word, count);
      tailDigits += count;
    }
    at += count;
    if (count === 4) continue;
    next = (word >> (8 * count)) & 255;
    if (next !== mark || markAt >= 0) break;
    markAt = at++;
  }
  if (markAt >= 0 ? at - first === 1 : isCode(view, first, at)) return -1;

  let decimals = markAt < 0 ? 0 : at - markAt - 1;
  if ((next | 32) === lowerE) {
    const sign = view.getUint8(++at);
    if (sign === minus || sign === plus) at++;
    const word = wordAt(view, at, length);
    const count = countDigits(word);
    if (count === 0 || count === 4) return -1;
    at += count;
    decimals += (sign === minus ? 1 : -1) * digitsValue(word, count);
  }

  let value = Number.NaN;
  if (decimals >= 0 && decimals <= 22 && tailDigits <= exactDigits) {
    const divisor = powersOfTen[decimals]!;
    value =
      tailDigits === 0
        ? head / divisor
        : longQuotient(head, powersOfTen[tailDigits]!, tail, divisor);
  }
  if (Number.isNaN(value)) {
    value = at - first > longestNumber ? Number.NaN : slowValue(view, first, at, mark);
    if (!Number.isFinite(value)) return -1;
  }
  values[index] = value * (1 - 2 * negative);
  return at;
}
