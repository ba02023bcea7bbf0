// Records, as JSON and Parquet hold them, to rows.
import { checkColumnCount } from "../../model/limits.js";
import type { Delimited } from "../layout/lay-out.js";
import { RowWriter } from "./row-writer.js";

const deepest = 6;

function isNumberList(value: unknown): value is unknown[] {
  return (
    Array.isArray(value) &&
    value.length > 0 &&
    value.every(
      (item): boolean => item === null || typeof item === "number" || typeof item === "bigint",
    )
  );
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    !(value instanceof Date) &&
    !ArrayBuffer.isView(value)
  );
}

/** Nested fields become columns such as `place.lat`, and a list of numbers `embedding.1`, `.2`, …. */
function flatten(
  value: unknown,
  name: string,
  depth: number,
  put: (name: string, value: unknown) => void,
): void {
  if (isNumberList(value)) {
    for (const [index, item] of value.entries()) put(`${name}.${index + 1}`, item);
  } else if (isRecord(value) && depth < deepest) {
    for (const key of Object.keys(value)) {
      flatten(value[key], depth === 0 ? key : `${name}.${key}`, depth + 1, put);
    }
  } else put(name, value);
}

/** Takes records one at a time, and learns their columns as it goes. */
export class RecordWriter {
  readonly #positions: Map<string, number> = new Map();
  readonly #rows: RowWriter = new RowWriter();

  add(record: unknown): void {
    const row: unknown[] = new Array(this.#positions.size);
    let isBlank = true;
    flatten(record, "value", 0, (name, value): void => {
      let position = this.#positions.get(name);
      if (position === undefined) {
        position = this.#positions.size;
        checkColumnCount(position + 1);
        this.#positions.set(name, position);
      }
      row[position] = value;
      isBlank &&= (value ?? "") === "";
    });
    // A record with no values is still a record, and must not pass for a blank line.
    if (isBlank) row[0] = "null";
    this.#rows.add(row);
  }

  finish(format: "json" | "parquet"): Delimited {
    const header = new RowWriter();
    header.add([...this.#positions.keys()].map((name): string => name || "value"));
    return {
      bytes: this.#rows.finish(header),
      pointColumns: this.#rows.pointColumns,
      format,
      encoding: "utf-8",
      needsMark: false,
      known: {
        separator: ",",
        header: true,
        baskets: false,
        headerRow: 1,
        footerRows: 0,
        dataRow: 2,
      },
    };
  }
}
