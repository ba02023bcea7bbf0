// Finds the records in a JSON value: alone, under some keys, as GeoJSON, or as pandas writes them.
import { CoppiceError, type Notice } from "../../model/errors.js";
import { quoted, quotedList } from "../../model/format.js";
import { isRecord } from "./records.js";

type Fields = Record<string, unknown>;

function featureRecord({ properties, geometry }: Fields): unknown {
  const isPoint =
    isRecord(geometry) && geometry.type === "Point" && Array.isArray(geometry.coordinates);
  const [longitude, latitude] = isPoint ? (geometry.coordinates as unknown[]) : [];
  return { ...(properties as object), latitude, longitude };
}

/** The lists of records in `fields`, or failing that, further down. */
function listsIn(fields: Fields, depth: number = 0): [key: string, list: unknown[]][] {
  const lists = Object.entries(fields).filter(
    (entry): entry is [string, unknown[]] =>
      Array.isArray(entry[1]) && typeof (entry[1][0] ?? 0) === "object",
  );
  if (lists.length > 0 || depth > 2) return lists;
  return Object.values(fields)
    .filter(isRecord)
    .flatMap((part) => listsIn(part, depth + 1));
}

/** Each of `parts` is a column or a row. Unless numbered values settle it, the rows are the more. */
function keyedRecords(parts: [string, Fields][], notices: Notice[]): unknown[] {
  const keys = [...new Set(parts.flatMap(([, part]): string[] => Object.keys(part)))];
  const areNumbered = keys.every((key): boolean => /^\d+$/.test(key));
  const areColumns = areNumbered || keys.length > parts.length;
  if (!areNumbered || parts.length > keys.length) {
    const [taken, other] = areColumns ? ["column", "row"] : ["row", "column"];
    const message = `Each key, such as ${quoted(parts[0]![0])}, was read as a ${taken}. If it is a ${other}, save the JSON as a list of records.`;
    notices.push({ code: "json-keys", message });
  }
  if (!areColumns) return parts.map(([id, part]): unknown => ({ id, ...part }));
  return keys.map((key): unknown =>
    Object.fromEntries(parts.map(([name, part]): [string, unknown] => [name, part[key]])),
  );
}

function severalLists(keys: readonly string[]): CoppiceError {
  return new CoppiceError(
    "not-a-table",
    `This JSON holds several lists (${quotedList(keys)}). Save the one to cluster by itself.`,
  );
}

export function recordsOf(root: unknown, notices: Notice[]): unknown[] {
  if (!isRecord(root)) return root as unknown[];
  const { type, features, columns, data } = root;
  if (type === "FeatureCollection" && Array.isArray(features)) {
    return features.filter(isRecord).map(featureRecord);
  }
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return [columns, ...data];
  }
  const lists = listsIn(root);
  if (lists.length === 1) return lists[0]![1];
  const keys = new Set(lists.map(([key]): string => key));
  // One name in many places is a field of the records, not a list of them.
  if (keys.size > 1 && keys.size === lists.length) throw severalLists([...keys]);
  // A title or a unit may stand beside the columns.
  const parts = Object.entries(root).filter(
    (entry): entry is [string, Fields] => typeof entry[1] === "object" && entry[1] !== null,
  );
  const lengths = parts.flatMap(([, part]): number[] => (Array.isArray(part) ? [part.length] : []));
  if (new Set(lengths).size > 1) throw severalLists(parts.map(([key]): string => key));
  if (parts.length > 0) return keyedRecords(parts, notices);
  return Object.keys(root).length > 0 ? [root] : [];
}
