// The fast way from digits to a double, with the same result as Number(). It rests on Clinger, "How
// to read floating point numbers accurately" (1990), and on Dekker's exact product (1971).

const powersOfTen: Float64Array = Float64Array.from({ length: 23 }, (_, i): number => +`1e${i}`);
const zero = 48;
const plus = 43;
const minus = 45;
const dot = 46;
const lowerE = 101;
/** Any whole number of this many digits is exact as a double. */
const exactDigits = 15;
/** Twice as many are exact as a sum of two doubles, and only a printer of noise writes more. */
const mostDigits = 2 * exactDigits;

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

function slowValue(bytes: Uint8Array, start: number, end: number, mark: number): number {
  let text = "";
  for (let at = start; at < end; at++) {
    text += String.fromCharCode(bytes[at] === mark ? dot : bytes[at]!);
  }
  return Number(text);
}

/**
 * Reads a number such as -12.5e3 at `start` into `values[index]`, and returns where it ends, or -1.
 * Whole numbers with a leading zero or over 15 digits may be codes, and are left to the caller.
 */
export function readPlainNumber(
  bytes: Uint8Array,
  start: number,
  mark: number,
  values: Float64Array,
  index: number,
): number {
  const isNegative = bytes[start] === minus;
  const first = isNegative ? start + 1 : start;
  let at = first;
  let markAt = -1;
  let head = 0;
  let digit = bytes[at]! - zero;
  for (; digit >>> 0 < 10; digit = bytes[++at]! - zero) head = head * 10 + digit;
  const wholeDigits = at - first;
  if (wholeDigits > exactDigits) return -1;

  let tail = 0;
  let tailDigits = 0;
  if (digit + zero === mark) {
    markAt = at;
    digit = bytes[++at]! - zero;
    for (; digit >>> 0 < 10 && head < 1e14; digit = bytes[++at]! - zero) head = head * 10 + digit;
    for (; digit >>> 0 < 10; digit = bytes[++at]! - zero, tailDigits++) tail = tail * 10 + digit;
    if (at - first === 1) return -1;
  } else if (wholeDigits === 0 || (wholeDigits > 1 && bytes[first] === zero)) return -1;

  let decimals = markAt < 0 ? 0 : at - markAt - 1;
  if (((digit + zero) | 32) === lowerE) {
    const sign = bytes[++at];
    if (sign === minus || sign === plus) at++;
    const exponentAt = at;
    let exponent = 0;
    for (digit = bytes[at]! - zero; digit >>> 0 < 10; digit = bytes[++at]! - zero) {
      exponent = exponent * 10 + digit;
    }
    if (at === exponentAt || at - exponentAt > 3) return -1;
    decimals += sign === minus ? exponent : -exponent;
  }

  let value = Number.NaN;
  if (decimals >= 0 && decimals <= 22) {
    const divisor = powersOfTen[decimals]!;
    if (tailDigits === 0) value = head / divisor;
    else if (tailDigits <= mostDigits - exactDigits) {
      value = longQuotient(head, powersOfTen[tailDigits]!, tail, divisor);
    }
  }
  if (Number.isNaN(value)) {
    value = slowValue(bytes, first, at, mark);
    if (!Number.isFinite(value)) return -1;
  }
  values[index] = isNegative ? -value : value;
  return at;
}
