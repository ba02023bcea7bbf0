// The sheets of an xlsx workbook (ECMA-376) as rows of values. read-excel-file, which the tests hold
// this against, takes time that grows with the square of the rows and fails near a million.
import { checkColumnCount, checkRowCount } from "../../model/limits.js";
import type { Report } from "../../model/progress.js";
import { type Attributes, elementsNamed, type Handlers, readXml, unescaped } from "./xml.js";

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** By the sheet's own row and column numbers, with holes for blanks. It may stop after `most`. */
  rows(most?: number): unknown[][];
}

/** What the sheets of a workbook share. */
interface Shared {
  strings: string[];
  isDateStyle: boolean[];
  /** The number of the day 1 January 1970. */
  epochDay: number;
}

const dayMs = 86_400_000;

/** The formats that are built in have numbers, and the others a code such as dd/mm/yyyy. */
function isDateFormat(id: number, code: string | undefined): boolean {
  if (code === undefined) {
    const ranges = [
      [14, 22],
      [27, 36],
      [45, 47],
      [50, 58],
      [71, 81],
    ] as const;
    return ranges.some(([first, last]): boolean => id >= first && id <= last);
  }
  const marks = unescaped(code).replace(/"[^"]*"|[\\_*].|\[[^\]]*\]|(?<=s)[.,]0+/g, "");
  return /[dmyhs]/i.test(marks) && !/[0#?]|general/i.test(marks);
}

function dateStyles(styles: Uint8Array): boolean[] {
  const codes = new Map(
    elementsNamed(styles, "numFmt", "numFmts").map(
      ({ numFmtId, formatCode }): [unknown, string | undefined] => [numFmtId, formatCode],
    ),
  );
  return elementsNamed(styles, "xf", "cellXfs").map(({ numFmtId }): boolean =>
    isDateFormat(Number(numFmtId), codes.get(numFmtId)),
  );
}

/** Gathers the value or the runs of text in each `element`, without Japanese reading aids. */
function onContent(element: string, take: (content: string) => void): Required<Handlers>["close"] {
  let [content, run] = ["", ""];
  return (name: string, text: string): void => {
    if (name === "t" || name === "v") [content, run] = [content + run, text];
    else if (name === "rPh") run = "";
    else if (name === element) {
      take(content + run);
      content = run = "";
    }
  };
}

/** A formula gives its saved value, and an error cell nothing. */
function cellValue(
  { t: type = "n", s: style = "0" }: Attributes,
  content: string,
  shared: Shared,
): unknown {
  if (content === "" || type === "e") return undefined;
  if (type === "s") return shared.strings[+content]!.trim() || undefined;
  if (type === "b") return content === "1" || content === "true";
  const value = type === "n" ? +content : Number.NaN;
  if (Number.isNaN(value)) return unescaped(content).trim() || undefined;
  if (!shared.isDateStyle[+style]) return value;
  const isClock = value >= 0 && value < 1;
  const date = new Date(Math.round((value - shared.epochDay) * dayMs));
  return isClock ? date.toISOString().slice(11, -1).replace(".000", "") : date;
}

/** 1 for A7, 27 for AA7. */
function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) > 64; at++)
    column = 26 * column + place.charCodeAt(at) - 64;
  return column;
}

function readRows(xml: Uint8Array, shared: Shared, most: number, report: Report): unknown[][] {
  const rows: unknown[][] = [];
  let [row, column, filled] = [0, 0, 0];
  let cell: Attributes = {};
  const open: Handlers["open"] = (name, attributes): void => {
    if (name === "row") [row, column] = [Number(attributes().r ?? row + 1), 0];
    else if (name === "c") {
      cell = attributes();
      column = cell.r ? columnOf(cell.r) : column + 1;
    }
  };
  const close = onContent("c", (content): void => {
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
  return rows;
}

/** `parts` are the files of the workbook's archive, by path. */
export function sheetsOf(parts: Readonly<Record<string, Uint8Array>>, report: Report): Sheet[] {
  const links = elementsNamed(parts["xl/_rels/workbook.xml.rels"]!, "Relationship");
  const linked = (test: (link: Attributes) => boolean): Uint8Array => {
    const target = links.find(test)?.Target ?? "";
    return parts[target.startsWith("/") ? target.slice(1) : `xl/${target}`] ?? new Uint8Array();
  };
  const ofType = (type: string): Uint8Array =>
    linked(({ Type }): boolean => !!Type?.endsWith(type));

  const book = parts["xl/workbook.xml"]!;
  const is1904 = /^(?:1|true)$/.test(elementsNamed(book, "workbookPr")[0]?.date1904 ?? "");
  const shared: Shared = {
    strings: [],
    isDateStyle: dateStyles(ofType("/styles")),
    epochDay: is1904 ? 24_107 : 25_569,
  };
  const close = onContent("si", (text): unknown => shared.strings.push(unescaped(text)));
  for (const done of readXml(ofType("/sharedStrings"), { close }))
    report("Reading the workbook's texts", done);

  return elementsNamed(book, "sheet").map((sheet): Sheet => {
    const id = Object.entries(sheet).find(([key]): boolean => key.endsWith(":id"))?.[1];
    const xml = linked(({ Id }): boolean => Id === id);
    return {
      name: unescaped(sheet.name!),
      isHidden: (sheet.state ?? "visible") !== "visible",
      rows: (most: number = Number.POSITIVE_INFINITY): unknown[][] =>
        readRows(xml, shared, most, report),
    };
  });
}
