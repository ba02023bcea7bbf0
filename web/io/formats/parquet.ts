import { parquetMetadata, parquetReadObjects, parquetSchema, type SchemaTree } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { CoppiceError } from "../../model/errors.js";
import { checkColumnCount, checkFileSize, checkRowCount } from "../../model/limits.js";
import type { Report } from "../../model/progress.js";
import type { Delimited } from "../layout/lay-out.js";
import { unlessDamaged } from "./damaged.js";
import { RecordWriter } from "./records.js";

function holdsFloats({ element, children }: SchemaTree): boolean {
  return element.type === "FLOAT" || (children.length === 1 && holdsFloats(children[0]!));
}

/** A 32-bit float as it was typed: 0.1, not 0.10000000149011612. */
function asTyped(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asTyped);
  for (let digits = 7; typeof value === "number" && digits <= 9; digits++) {
    const short = +value.toPrecision(digits);
    if (Math.fround(short) === value) return short;
  }
  return value;
}

export function readParquet(bytes: Uint8Array, report: Report): Promise<Delimited> {
  return unlessDamaged("Parquet file", async (): Promise<Delimited> => {
    const isWhole = bytes.length === bytes.buffer.byteLength;
    const file = (isWhole ? bytes : bytes.slice()).buffer as ArrayBuffer;
    const metadata = parquetMetadata(file);
    const rowCount = Number(metadata.num_rows);
    checkRowCount(rowCount);
    if (rowCount === 0) {
      throw new CoppiceError("no-rows", "The Parquet file has columns but no rows.");
    }
    const fields = parquetSchema(metadata).children;
    checkColumnCount(fields.length);
    // As text, even a blank cell takes a byte.
    checkFileSize(rowCount * fields.length);
    const floats = fields.filter(holdsFloats);
    const writer = new RecordWriter();
    let rowStart = 0;
    // A row group at a time, so that only its rows are ever objects.
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      checkRowCount(rowEnd);
      for (const record of await parquetReadObjects({
        file,
        metadata,
        compressors,
        rowStart,
        rowEnd,
      })) {
        if (rowStart++ % 1024 === 0) report("Reading records", rowStart / rowCount);
        for (const { element } of floats) record[element.name] = asTyped(record[element.name]);
        writer.add(record);
      }
      rowStart = rowEnd;
    }
    return writer.finish("parquet");
  });
}
