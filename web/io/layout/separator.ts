import { invalidValue } from "../../model/parameters.js";
import { type DecimalMark, separatorNames } from "../../model/table.js";
import { isNumber } from "../columns/written-number.js";
import { CellCursor, lineFeed } from "../text/cell-cursor.js";
import { concatenate } from "../text/utf8.js";
import { commonest, kindOf, share } from "./sample.js";

/** Ties go to the earlier one, which is less often part of a cell. */
const candidates: readonly string[] = ["\t", ";", "|", ",", " "];
const sampleBytes = 2 ** 20;
const sampleRows = 120;
const sampleCells = 16;

interface Line {
  width: number;
  cells: string[];
}

export function parseSeparator(given: string): string {
  const named = Object.keys(separatorNames).find(
    (key): boolean => separatorNames[key] === given.toLowerCase(),
  );
  const separator = given === "\\t" ? "\t" : (named ?? given);
  if (/^[^\P{ASCII}\w"\r\n.+-]$/u.test(separator)) return separator;
  throw invalidValue("separator", "comma, semicolon, tab, space, pipe or a sign such as :", given);
}

function splitLines(head: Uint8Array, separator: string): Line[] {
  const cursor = new CellCursor(head, separator);
  const lines: Line[] = [];
  while (cursor.position < head.length && lines.length < sampleRows) {
    const line: Line = { width: 0, cells: [] };
    for (let hasMore = true; hasMore; ) {
      hasMore = cursor.next();
      if (line.width++ < sampleCells) line.cells.push(cursor.text());
    }
    const isBlank = line.width <= sampleCells && !line.cells.some(Boolean);
    if (!isBlank && !/^(?:#(?: |$)|```)/.test(line.cells[0]!)) lines.push(line);
  }
  return lines;
}

/** Whether a cell looks like the halves of two, or like several. */
function isTorn(cell: string): boolean {
  return (
    /^"|\d +"|" +\d| "[^"]*$|\t|\d[;|]|[;|]\d|^[^"]*[^\d"]"$/.test(cell) ||
    (/\d[ ,]+-?\d/.test(cell) && kindOf(cell) === "word")
  );
}

/** A good separator gives rows of one width, whose cells are whole. Below 0, it is none at all. */
function score(lines: readonly Line[], separator: string): number {
  const split = lines.filter((line): boolean => line.width > 1);
  if (split.length === 0) return -1;
  const width = commonest(split.map((line): number => line.width));
  const agreement = share(lines, (line): boolean => line.width === width);
  const cells = split
    .slice(-24)
    .flatMap((line): string[] => line.cells)
    .filter(Boolean);
  const numbers = share(cells, isNumber);
  const evidence = (agreement + split.length / lines.length + numbers) / 2 - share(cells, isTorn);
  // Commas only ever between digits may be decimal marks, if the header has none or spaces part the rest.
  // The first line with a comma may be a title.
  const areMarks =
    separator === "," &&
    (lines[0]!.width === 1 ||
      share(cells, (cell): boolean => /^\d+ +\S|\S +-?\d+$/.test(cell)) > 0.3) &&
    share(split.slice(split.length > 2 ? 1 : 0), ({ cells }): boolean =>
      cells.slice(1).every((cell, i): boolean => /^\d/.test(cell) && /\d$/.test(cells[i]!)),
    ) > 0.9;
  if (areMarks) return evidence - 0.5;
  if (separator !== " ") {
    return evidence - (split.length * 5 < lines.length && lines[0]!.width === 1 ? 1 : 0.1);
  }
  // Names and sentences have spaces too.
  const hasOneName = lines[0]!.width === 1 && numbers < 0.9;
  // A cell that kept a space was in quotes, where any mark may stand.
  const marked = share(
    cells,
    (cell): boolean => /[,;|]/.test(cell) && !cell.includes(" ") && !isNumber(cell),
  );
  return hasOneName || (agreement < 0.7 && numbers < 0.4) ? -1 : evidence - marked - 0.3;
}

/** 1,5 is a number and not two cells if the column has one name, or other lines have no comma. */
function isOneColumnOfNumbers(lines: readonly Line[], decimal: DecimalMark | undefined): boolean {
  const [first = ";", ...rest] = lines.map((line): string =>
    line.width === 1 ? line.cells[0]! : ";",
  );
  const isOneCell =
    kindOf(first) === "word"
      ? !/[,;|\t]/.test(first)
      : decimal === "," || rest.some((cell): boolean => /^\d+$/.test(cell));
  const numbers = share(
    rest,
    (cell): boolean => kindOf(cell) !== "word" && !/ \p{L}{3}/u.test(cell),
  );
  return isOneCell && numbers > 0.9 && rest.some((cell): boolean => /\d,\d/.test(cell));
}

/** The separator that a first line such as sep=; gives to Excel. */
export function declaredSeparator(bytes: Uint8Array): string | undefined {
  const opening = String.fromCharCode(...bytes.subarray(0, 200));
  return /^"?sep=([,;|:\t ])"?[,;\t]*[\r\n]/i.exec(opening)?.[1];
}

export function sniffSeparator(bytes: Uint8Array, decimal: DecimalMark | undefined): string {
  const head =
    bytes.length > sampleBytes
      ? concatenate([bytes.subarray(0, sampleBytes), Uint8Array.of(lineFeed)])
      : bytes;
  const splits = candidates.map((separator): Line[] => splitLines(head, separator));
  if (isOneColumnOfNumbers(splits[candidates.indexOf(";")]!, decimal)) return ";";
  const scores = candidates.map((separator, i): number => score(splits[i]!, separator));
  const best = Math.max(...scores);
  if (best > 0) return candidates[scores.indexOf(best)]!;
  // One column. Its separator should be one that no cell holds.
  return (
    [",", ";", "\t"].find((separator): boolean =>
      splits[candidates.indexOf(separator)]!.every((line): boolean => line.width === 1),
    ) ?? ","
  );
}
