import { CoppiceError, type Notice } from "../../model/errors.js";
import { quoted } from "../../model/format.js";
import { isNamed } from "../../model/name-hints.js";
import { rankCodes } from "../../model/rank-codes.js";
import type { Column, ColumnRole } from "../../model/table.js";
import { textCategories } from "./categories.js";
import {
  dateValues,
  mayHoldDates,
  mayHoldNumbers,
  numberValues,
  plainCount,
  presentTexts,
  rangeOf,
  spreadValues,
  type TextValues,
  unreadableNotices,
} from "./column-values.js";
import { isMissing, type MissingCodes } from "./missing-cells.js";
import { countDistinct, numberRole, textRole } from "./roles.js";
import type { RawColumn } from "./scan-columns.js";

export interface Typing {
  name: string;
  /** The header's own cell, which may be blank or repeated. */
  heading: string;
  /** The role that the user gave it, and the one that they gave to every column of numbers. */
  role: ColumnRole | undefined;
  numberRole: ColumnRole | undefined;
  missing: MissingCodes;
  rowCount: number;
  width: number;
  hasHeader: boolean;
}

export type Typed = Omit<Column, "name" | "file" | "position"> & { notices: Notice[] };

const numericRoles: readonly (ColumnRole | undefined)[] = [
  "number",
  "latitude",
  "longitude",
  "date",
];

/** 00501 and 123456789012345678 are written like numbers, and are changed by being read as one. */
function holdsCodes(raw: RawColumn, { heading, rowCount }: Typing): boolean {
  const sample = presentTexts(raw);
  const plain = plainCount(raw, rowCount);
  if (sample.length === 0 || (raw.numbers && !raw.numbers.every(Number.isInteger))) return false;
  if (sample.every((text): boolean => text.length > 15 && !/\D/.test(text))) {
    return (plain < rowCount / 2 && !isNamed("axis", heading)) || isNamed("identifier", heading);
  }
  const { length } = sample[0]!;
  return (
    length >= 4 &&
    sample.every((text): boolean => /^0\d+$/.test(text) && (text.length === length || length > 8))
  );
}

function isMostlyNumbers(raw: RawColumn, read: TextValues): boolean {
  const { readable, unreadable } = read;
  if (unreadable === 0) return true;
  if (readable <= unreadable) return false;
  const numbers = raw.numbers ?? read.values.filter(Number.isFinite);
  // A few counts and a recurring word, as in 0, 1, 2, "3 or more", are answers to choose from.
  const isFew = countDistinct(numbers, 14) < 14 && numbers.every(Number.isInteger);
  if (isFew) return unreadable < 2 || unreadable < readable / 50;
  return (
    unreadable <= readable / 3 ||
    read.values.filter((value): boolean => value === Number.POSITIVE_INFINITY).length <= 5
  );
}

function asNumbers(raw: RawColumn, read: TextValues, typing: Typing): Typed {
  const numbers = spreadValues(raw, read, typing.missing);
  const { range, missingCount } = rangeOf(numbers);
  const facts = {
    ...typing,
    name: typing.heading,
    numbers,
    range,
    present: numbers.length - missingCount,
  };
  const guess = typing.role ?? numberRole(facts);
  const role = !typing.role && guess === "number" ? (typing.numberRole ?? guess) : guess;
  const notices = [...read.notices, ...unreadableNotices(raw, read, typing.name, "number")];
  if (role === "category") return { role, missingCount, notices, ...rankCodes(numbers) };
  return { role, missingCount, notices, numbers, range };
}

function asDates(raw: RawColumn, typing: Typing): Typed | undefined {
  const read = dateValues(raw, typing.missing);
  if (read.readable <= 2 * (read.unreadable + plainCount(raw, typing.rowCount))) return undefined;
  const numbers = spreadValues(
    { ...raw, numbers: new Float64Array(typing.rowCount).fill(Number.NaN) },
    read,
    typing.missing,
  );
  const { range, missingCount } = rangeOf(numbers);
  const role = typing.role ?? "date";
  if (read.isAmbiguous) return { role, missingCount, notices: [], isAmbiguous: true };
  return {
    role,
    missingCount,
    numbers,
    range,
    isInstant: true,
    notices: unreadableNotices(raw, read, typing.name, "date"),
  };
}

function countMissingTexts({ texts }: RawColumn, codes: MissingCodes): number {
  // Among very many names, only a short or repeated one can be a mark for "missing".
  let count = 0;
  for (let index = 0; index < texts.size; index++) {
    const [start, end] = texts.span(index);
    if (texts.size > 1000 && texts.count(index) === 1 && end - start > 4) continue;
    const text = texts.text(index);
    if (isMissing(text) || text === "NA" || codes.has(text)) count += texts.count(index);
  }
  return count;
}

/** Measurements such as 4.5* or 4.5 ± 0.2 would otherwise stay out of the clustering unremarked. */
function nearNumberNotices(name: string, sample: readonly string[]): Notice[] {
  const near = sample.filter(
    (text): boolean => /^[-+<>~]?\d+[.,]\d+(?![\d.,/-])./.test(text) && text.length < 24,
  );
  if (near.length * 2 <= sample.length) return [];
  const message = `Column ${quoted(name)} was read as text, since cells such as ${quoted(near[0]!)} are not plain numbers. Correct them to cluster on it.`;
  return [{ code: "near-numbers", message }];
}

function asText(raw: RawColumn, typing: Typing, isCodes: boolean): Typed {
  const { rowCount, heading } = typing;
  const missingCount = countMissingTexts(raw, typing.missing);
  const distinct =
    raw.texts.size -
    Math.min(missingCount, 1) +
    (raw.numbers ? countDistinct(raw.numbers, 100_002) - 1 : 0);
  const name = isCodes ? "code" : typing.hasHeader ? heading : typing.name;
  const sample = raw.texts.sample(200);
  const role = typing.role ?? textRole(name, sample, distinct, rowCount - missingCount);
  if (role !== "category") {
    return {
      role,
      missingCount,
      notices: typing.role ? [] : nearNumberNotices(typing.name, sample),
    };
  }
  const typed = textCategories(raw, typing.name, typing.missing);
  // One answer among many blanks is a tick box, and says something.
  const isConstant =
    typed.categories.length === 0 ||
    (typed.categories.length === 1 && rowCount > 1 && typed.missingCount <= rowCount / 10);
  return { ...typed, role: isConstant && !typing.role ? "constant" : role };
}

/** Gives a scanned column its values and its role. It uses up `raw`. */
export function typeColumn(raw: RawColumn, typing: Typing): Typed {
  const { role, name, rowCount, missing } = typing;
  const mustBeNumbers = numericRoles.includes(role);
  if (!mustBeNumbers && holdsCodes(raw, typing)) return asText(raw, typing, true);
  const dates = (!role || mustBeNumbers) && mayHoldDates(raw) ? asDates(raw, typing) : undefined;
  if (dates) return dates;
  if (mustBeNumbers || mayHoldNumbers(raw)) {
    const read = numberValues(raw, name, rowCount, missing);
    if (mustBeNumbers && read.readable === 0) {
      throw new CoppiceError(
        "invalid-role",
        `Column ${quoted(name)} holds no ${role === "date" ? "date" : "number"}, so it cannot have the role ${role}.`,
      );
    }
    const isNumbers = role === "category" ? read.unreadable === 0 : isMostlyNumbers(raw, read);
    if (mustBeNumbers || (isNumbers && read.readable > 0)) return asNumbers(raw, read, typing);
  }
  return asText(raw, typing, false);
}
