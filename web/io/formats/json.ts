import { CoppiceError } from "../../model/errors.js";
import { formatCount, quotedList } from "../../model/format.js";
import type { Report } from "../../model/progress.js";
import type { Delimited } from "../layout/lay-out.js";
import type { Utf8Text } from "../text/utf8.js";
import { isRecord, RecordWriter } from "./records.js";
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

function featureRecord({ properties, geometry }: Record<string, unknown>): unknown {
  const isPoint =
    isRecord(geometry) && geometry.type === "Point" && Array.isArray(geometry.coordinates);
  const [longitude, latitude] = isPoint ? (geometry.coordinates as unknown[]) : [];
  return { ...(properties as object), latitude, longitude };
}

/** Records may stand alone, under one key, as GeoJSON features, or as pandas writes them. */
function recordsOf(root: unknown): unknown[] {
  if (Array.isArray(root)) return root;
  const whole = root as Record<string, unknown>;
  const { features, columns, data } = whole;
  if (whole.type === "FeatureCollection" && Array.isArray(features)) {
    return features.filter(isRecord).map(featureRecord);
  }
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return [columns, ...data];
  }
  const parts = Object.entries(whole);
  const lists = parts.filter(
    ([, part]): boolean => Array.isArray(part) && typeof (part[0] ?? 0) === "object",
  );
  if (lists.length === 1) return lists[0]![1] as unknown[];
  if (lists.length > 1) {
    const keys = quotedList(lists.map(([key]): string => key));
    throw new CoppiceError(
      "not-a-table",
      `This JSON holds several lists (${keys}). Save the one to cluster by itself.`,
    );
  }
  if (parts.length === 0) return [];
  if (!parts.every(([, part]): boolean => typeof part === "object" && part !== null)) return [root];
  const inner = Object.keys(parts[0]![1] as object);
  const byColumn = inner.every((key): boolean => /^\d+$/.test(key)) || inner.length > parts.length;
  if (!byColumn) return parts.map(([id, part]): unknown => ({ id, ...(part as object) }));
  const keys = new Set(parts.flatMap(([, part]): string[] => Object.keys(part as object)));
  return [...keys].map((key): unknown =>
    Object.fromEntries(
      parts.map(([name, part]): [string, unknown] => [
        name,
        (part as Record<string, unknown>)[key],
      ]),
    ),
  );
}

function valuesOf(text: string): Iterable<unknown> {
  // A first line that is whole, with more after it, means JSON Lines.
  if (/^[[{].*[\]}][ \t]*\n\s*[[{]/.test(text)) return lineValues(text);
  let root: unknown;
  try {
    root = parse(text);
  } catch (thrown) {
    throw invalid("The file", thrown);
  }
  return recordsOf(root);
}

export function readJson(utf8: Utf8Text, report: Report): Delimited {
  const whole = new TextDecoder().decode(utf8.bytes).replace(/\r\n?/g, "\n");
  const text = whole.replace(preamble, "").trimEnd().replace(/```$/, "");
  const [records, lists] = [new RecordWriter(), new RowWriter()];
  let areLists: boolean | undefined;
  let count = 0;
  for (const value of valuesOf(text)) {
    if (count++ % 4096 === 0) report("Reading records", 0);
    areLists ??= Array.isArray(value);
    if (areLists) lists.add(Array.isArray(value) ? value : [value]);
    else records.add(value);
  }
  if (count === 0) throw new CoppiceError("no-rows", "The JSON holds no records.");
  if (!areLists) return { ...records.finish("json"), encoding: utf8.encoding };
  return {
    ...utf8,
    bytes: lists.finish(),
    pointColumns: lists.pointColumns,
    format: "json",
    known: { separator: "," },
  };
}
