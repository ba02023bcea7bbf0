// Numbers as people write them: 1.234,5  $1,200  (35)  12 %  4.2 kg  40°26′46″N.
import type { DecimalMark } from "../../model/table.js";

export interface WrittenNumber {
  /** Digits and marks, such as 1.234,5. */
  digits: string;
  exponent: string;
  isNegative: boolean;
  /** A currency, % or a unit of measure; blank if there is none. */
  unit: string;
}

const currency = String.raw`[A-Z]{0,2}\p{Sc}|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|Rs\.?|kr\.?) `;
const written: RegExp = new RegExp(
  String.raw`^([-+]?) ?(${currency})? ?([-+]?)(\d(?:[\d.,]|[ '’](?=\d{3}))*|[.,]\d+)([eE][-+]?\d{1,3})?( ?)(.*)$`,
  "u",
);
/** Without a space before it only a well-known unit counts, since 12B or 1st is a name. */
const closeUnit =
  /^(?:[%‰]|\p{Sc}|°[CF]?|[kcmμn]?m[23]?|[kmμ]?g|ml|m?s|h|min|lbs?|oz|ft|in|km\/h)$/u;
const looseUnit = /^[\p{L}\p{Sc}%‰°][\p{L}/.°23]{0,11}$/u;
const degrees =
  /^([NSEW-]?) ?(\d{1,3}(?:[.,]\d+)?) ?[°o]? ?(?:(\d\d?(?:[.,]\d+)?) ?['′’] ?(?:(\d\d?(?:[.,]\d+)?) ?(?:"|′′|''|”))?)? ?([NSEW]?)$/;

function tidy(text: string): string {
  if (/^[!-&(-<>-~]*$/.test(text)) return text;
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}|\0/gu, "")
    .replace(/[−–‒]/g, "-")
    .replace(/ +/g, " ")
    .trim()
    .replace(/^'(.*?)'?$|^="(.*)"$/, "$1$2");
}

/** Takes a number apart, whatever its decimal mark. */
export function splitNumber(cell: string): WrittenNumber | undefined {
  if (cell.length > 64) return undefined;
  // Accountants write nothing as a dash and a loss in brackets, and their software puts the sign last.
  const text = tidy(cell).replace(
    /^(\p{Sc}) *-+$|^-+ *(\p{Sc})$/u,
    (_, before, after): string => `${before ?? after}0`,
  );
  const loss = /^(\p{Sc} ?)?\((.*)\)$|^(.*\d)-$/u.exec(text);
  const match = written.exec(loss ? `-${loss[1] ?? ""}${loss[2] ?? loss[3]}` : text);
  if (!match) return undefined;
  const [, sign, before = "", innerSign, digits, exponent = "", gap, after] = match;
  if (sign && innerSign) return undefined;
  if (after && (before || !(gap ? looseUnit : closeUnit).test(after))) return undefined;
  const unit = (before.trim() || after!).replace(/(?<=\p{L}{3})s$/u, "");
  return { digits: digits!, exponent, isNegative: (sign || innerSign) === "-", unit };
}

const shapes: Record<DecimalMark, RegExp> = {
  // Groups of two are the Indian lakh and crore.
  ".": /^(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/,
  ",": /^(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?$/,
};

export function otherMark(mark: DecimalMark): DecimalMark {
  return mark === "." ? "," : ".";
}

/** The value under one decimal mark, or NaN if the marks are not where that would put them. */
export function valueUnder(number: WrittenNumber, mark: DecimalMark): number {
  if (!shapes[mark].test(number.digits)) return Number.NaN;
  const digits = number.digits.replace(mark === "." ? /[^\d.]/g : /[^\d,]/g, "").replace(",", ".");
  const value = Number(digits + number.exponent);
  if (!Number.isFinite(value)) return Number.NaN;
  return number.isNegative ? -value : value;
}

/** The decimal mark that a number gives away; "either" for one such as 1.234. */
export function markOf(number: WrittenNumber): DecimalMark | "either" | undefined {
  if (!/[.,]/.test(number.digits)) return undefined;
  if (number.exponent) return number.digits.includes(",") ? "," : ".";
  const [dot, comma] = [shapes["."].test(number.digits), shapes[","].test(number.digits)];
  if (dot === comma) return dot ? "either" : undefined;
  return dot ? "." : ",";
}

/** An angle with minutes and seconds or a compass point, in degrees; NaN for anything else. */
export function readAngle(cell: string): number {
  const match = cell.length < 32 ? degrees.exec(tidy(cell)) : null;
  if (!match) return Number.NaN;
  const [, before, whole, minutes, seconds, after] = match;
  // 12N is as likely a name as a place.
  if (!minutes && !(/[NSEW]/.test(before! + after!) && /[°º.,]/.test(cell))) return Number.NaN;
  const part = (text: string = "0"): number => Number(text.replace(",", "."));
  if (minutes && !/[°º]/.test(cell)) return Number.NaN;
  const size = part(whole) + part(minutes) / 60 + part(seconds) / 3600;
  return /[SW-]/.test(before! + after!) ? -size : size;
}

export function isNumber(cell: string): boolean {
  if (/^-?\d+(?:[.,]\d+)?$/.test(cell)) return true;
  const number = splitNumber(cell);
  if (number && !(Number.isNaN(valueUnder(number, ".")) && Number.isNaN(valueUnder(number, ",")))) {
    return true;
  }
  return !Number.isNaN(readAngle(cell));
}
