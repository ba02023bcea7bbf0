import type { ReadOptions } from "../model/options.js";
import type { Report } from "../model/progress.js";
import type { Delimited } from "./layout/lay-out.js";

/** Reads Parquet or a workbook, or takes the one file out of a zip. Each reader loads on demand. */
export async function readBinary(
  bytes: Uint8Array,
  options: ReadOptions,
  report: Report,
): Promise<Delimited | Uint8Array> {
  if (bytes[1] === "A".charCodeAt(0)) {
    return (await import("./formats/parquet.js")).readParquet(bytes, report);
  }
  return (await import("./formats/zip.js")).readZip(bytes, options, report);
}
