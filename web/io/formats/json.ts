import { CoppiceError, type Notice } from "../../model/errors.js";
import { formatCount } from "../../model/format.js";
import { checkRowCount } from "../../model/limits.js";
import type { Report } from "../../model/progress.js";
import type { Delimited } from "../layout/lay-out.js";
import type { Utf8Text } from "../text/utf8.js";
import { recordsOf } from "./json-records.js";
import { RecordWriter } from "./records.js";
import { RowWriter } from "./row-writer.js";

/** Strings are matched only to be passed over. */
const awkward = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])(-?\d{16,})(?![\d.eE])|(NaN|-?Infinity)/g;

/** A code fence, or comments. */
const preamble = /^\s*(?:(?:```|\/\/|#).*[\r\n]\s*)*/;

export function looksLikeJson(opening: string): boolean {
  return /^(?:\{\s*["}]|\[\s*(?:[[{\]"]|-?\d[\d.e+-]*\s*[,\]]))/.test(
    opening.replace(preamble, ""),
  );
}

/** Keeps every digit of a long identifier, and takes the NaN that Python writes. */
function parse(text: string): unknown {
  if (!/[:,[]\s*-?(?:\d{16}|NaN|Infinity)/.test(text)) return JSON.parse(text);
  return JSON.parse(
    text.replace(awkward, (all, digits, word): string => (digits || word ? `"${all}"` : all)),
  );
}

function invalid(place: string, thrown: unknown): CoppiceError {
  return new CoppiceError(
    "invalid-json",
    `${place} is not valid JSON: ${(thrown as Error).message.slice(0, 120).replace(/\s+/g, " ")}.`,
  );
}

function* lineValues(text: string): Generator<unknown> {
  for (let at = 0, line = 1; at < text.length; line++) {
    const end = text.indexOf("\n", at) + 1 || text.length;
    const content = text.slice(at, end).trim();
    at = end;
    try {
      if (content) yield parse(content);
    } catch (thrown) {
      throw invalid(`Line ${formatCount(line)}`, thrown);
    }
  }
}

/** The records, and how many there are. */
function valuesOf(text: string, notices: Notice[]): [values: Iterable<unknown>, count: number] {
  // A first line that is whole, with more after it, means JSON Lines.
  if (/^[[{].*[\]}][ \t]*\n\s*[[{]/.test(text)) {
    let count = 0;
    for (const start = /^\s*\S/gm; start.test(text); ) count++;
    return [lineValues(text), count];
  }
  let root: unknown;
  try {
    root = parse(text);
  } catch (thrown) {
    throw invalid("The file", thrown);
  }
  const records = recordsOf(root, notices);
  return [records, records.length];
}

export function readJson(utf8: Utf8Text, report: Report): Delimited {
  const whole = new TextDecoder().decode(utf8.bytes).replace(/\r\n?/g, "\n");
  const text = whole.replace(preamble, "").trimEnd().replace(/```$/, "");
  const [records, lists] = [new RecordWriter(), new RowWriter()];
  let areLists: boolean | undefined;
  const notices = [...(utf8.notices ?? [])];
  const [values, count] = valuesOf(text, notices);
  if (count === 0) throw new CoppiceError("no-rows", "The JSON holds no records.");
  // A first list may be the header.
  checkRowCount(count - 1);
  let done = 0;
  for (const value of values) {
    if (done++ % 4096 === 0) report("Reading records", done / count);
    areLists ??= Array.isArray(value);
    if (areLists) lists.add(Array.isArray(value) ? value : [value]);
    else records.add(value);
  }
  if (!areLists) return { ...records.finish("json"), encoding: utf8.encoding, notices };
  return {
    ...utf8,
    bytes: lists.finish(),
    pointColumns: lists.pointColumns,
    format: "json",
    known: { separator: "," },
  };
}
