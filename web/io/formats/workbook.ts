// The sheets of an xlsx workbook (ECMA-376) as rows of values. read-excel-file, which the tests hold
// this against, takes time that grows with the square of the rows and fails near a million.
import { dayMs } from "../../model/format.js";
import { checkColumnCount, checkRowCount } from "../../model/limits.js";
import type { Report } from "../../model/progress.js";
import { type Attributes, elementsNamed, type Handlers, readXml, unescaped } from "./xml.js";

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** It may stop after `most` rows. */
  read(most?: number): Cells;
}

interface Cells {
  /** By the sheet's own row and column numbers, with holes for blanks. */
  rows: unknown[][];
  /** The formulas that have no saved value: how many, and where the first is. */
  unsaved?: { count: number; row: number; column: number };
}

type Style = "number" | "date" | "duration";

/** What the sheets of a workbook share. */
interface Shared {
  strings: string[];
  styles: Style[];
  is1904: boolean;
  /** A program that cannot work out formulas says so, and may save 0 for each. */
  isUncalculated: boolean;
}

/** The formats that are built in have numbers, and the others a code such as dd/mm/yyyy. */
function styleOf(id: number, code: string | undefined): Style {
  if (code === undefined) {
    const ranges = [
      [14, 22],
      [27, 36],
      [45, 47],
      [50, 58],
      [71, 81],
    ] as const;
    const isDate = ranges.some(([first, last]): boolean => id >= first && id <= last);
    return id === 46 ? "duration" : isDate ? "date" : "number";
  }
  const marks = unescaped(code).replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|(?<=s)[.,]0+/g, "");
  if (/[0#?]|general/i.test(marks)) return "number";
  return /\[(?:h+|m+|s+)\]/i.test(code) ? "duration" : /[dmyhs]/i.test(marks) ? "date" : "number";
}

function readStyles(styles: Uint8Array): Style[] {
  const codes = new Map(
    elementsNamed(styles, "numFmt", "numFmts").map(
      ({ numFmtId, formatCode }): [unknown, string | undefined] => [numFmtId, formatCode],
    ),
  );
  return elementsNamed(styles, "xf", "cellXfs").map(
    ({ numFmtId }): Style => styleOf(Number(numFmtId), codes.get(numFmtId)),
  );
}

/** Gathers the runs of text in each `element`, without Japanese reading aids, or else its value. */
function onContent(
  element: string,
  take: (content: string, isFormula: boolean) => void,
): Required<Handlers>["close"] {
  let [runs, run, value, isFormula] = ["", "", "", false];
  return (name: string, text: string): void => {
    if (name === "v") value = text;
    else if (name === "t") [runs, run] = [runs + run, unescaped(text)];
    else if (name === "rPh") run = "";
    else if (name === "f") isFormula = true;
    else if (name === element) {
      take(runs + run || (Number.isNaN(+value) ? unescaped(value) : value), isFormula);
      runs = run = value = "";
      isFormula = false;
    }
  };
}

/** Such as 08:30:00, or 30:05:00 for more than a day. */
function clockText(days: number): string {
  const ms = Math.round(Math.abs(days) * dayMs);
  const hours = `${Math.floor(ms / 3_600_000)}`.padStart(2, "0");
  return `${days < 0 ? "-" : ""}${hours}${new Date(ms).toISOString().slice(13, -1).replace(".000", "")}`;
}

/** A formula gives its saved value, and an error cell nothing. */
function cellValue(
  { t: type = "n", s: styleIndex = "0" }: Attributes,
  content: string,
  { strings, styles, is1904 }: Shared,
): unknown {
  if (content === "" || type === "e") return undefined;
  if (type === "s") return strings[+content]!.trim() || undefined;
  if (type === "b") return content === "1" || content === "true";
  const value = type === "n" ? +content : Number.NaN;
  if (Number.isNaN(value)) return content.trim() || undefined;
  const style = styles[+styleIndex] ?? "number";
  if (style === "number") return value;
  if (style === "duration" || (value >= 0 && value < 1)) return clockText(value);
  // The number of 1 January 1970. Excel counts a 29 February 1900, which there never was.
  const epochDay = is1904 ? 24_107 : value > 0 && value < 60 ? 25_568 : 25_569;
  return new Date(Math.round((value - epochDay) * dayMs));
}

/** 1 for A7, 27 for AA7. */
function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) > 64; at++)
    column = 26 * column + place.charCodeAt(at) - 64;
  return column;
}

function readCells(xml: Uint8Array, shared: Shared, most: number, report: Report): Cells {
  const rows: unknown[][] = [];
  const cells: Cells = { rows };
  let [row, column, filled] = [0, 0, 0];
  let cell: Attributes = {};
  const open: Handlers["open"] = (name, attributes): void => {
    if (name === "row") [row, column] = [Number(attributes().r ?? row + 1), 0];
    else if (name === "c") {
      cell = attributes();
      column = cell.r ? columnOf(cell.r) : column + 1;
    }
  };
  const close = onContent("c", (content, isFormula): void => {
    if (isFormula && (content ? content === "0" && shared.isUncalculated : cell.t !== "str")) {
      cells.unsaved ??= { count: 0, row, column };
      cells.unsaved.count++;
      return;
    }
    const value = cellValue(cell, content, shared);
    if (value === undefined) return;
    checkRowCount(row);
    checkColumnCount(column);
    if (!rows[row - 1]) [rows[row - 1], filled] = [[], filled + 1];
    rows[row - 1]![column - 1] = value;
  });
  for (const done of readXml(xml, { open, close })) {
    if (filled > most) break;
    report("Reading the workbook", done);
  }
  return cells;
}

/** Finds the parts that the one at `path` links to. Paths are URLs, and blind to letter case. */
function linksFrom(
  parts: Readonly<Record<string, Uint8Array>>,
  path: string,
): (test: (link: Attributes) => boolean) => { path: string; bytes: Uint8Array } {
  const partAt = (wanted: string): Uint8Array =>
    Object.entries(parts).find(
      ([name]): boolean => `/${name}`.toLowerCase() === wanted.toLowerCase(),
    )?.[1] ?? new Uint8Array();
  const links = elementsNamed(partAt(path.replace(/[^/]*$/, "_rels/$&.rels")), "Relationship");
  return (test: (link: Attributes) => boolean): { path: string; bytes: Uint8Array } => {
    const target = new URL(unescaped(links.find(test)?.Target ?? "/"), `file://${path}`).pathname;
    return { path: target, bytes: partAt(decodeURI(target)) };
  };
}

function ofType(type: string): (link: Attributes) => boolean {
  return ({ Type }: Attributes): boolean => !!Type?.endsWith(`/${type}`);
}

/** `parts` are the files of the workbook's archive, by path. */
export function sheetsOf(parts: Readonly<Record<string, Uint8Array>>, report: Report): Sheet[] {
  const { path, bytes: book } = linksFrom(parts, "/")(ofType("officeDocument"));
  const linked = linksFrom(parts, path);
  const isOn = (element: string, name: string): boolean =>
    /^(?:1|true)$/.test(elementsNamed(book, element)[0]?.[name] ?? "");
  const shared: Shared = {
    strings: [],
    styles: readStyles(linked(ofType("styles")).bytes),
    is1904: isOn("workbookPr", "date1904"),
    isUncalculated: isOn("calcPr", "fullCalcOnLoad"),
  };
  const close = onContent("si", (text): unknown => shared.strings.push(text));
  for (const done of readXml(linked(ofType("sharedStrings")).bytes, { close }))
    report("Reading the workbook's texts", done);

  return elementsNamed(book, "sheet").map((sheet): Sheet => {
    const id = Object.entries(sheet).find(([key]): boolean => key.endsWith(":id"))?.[1];
    const xml = linked(({ Id }): boolean => Id === id).bytes;
    return {
      name: unescaped(sheet.name!),
      isHidden: (sheet.state ?? "visible") !== "visible",
      read: (most: number = Number.POSITIVE_INFINITY): Cells =>
        readCells(xml, shared, most, report),
    };
  });
}
