import { type UnzipFileInfo, unzipSync } from "fflate";
import { CoppiceError } from "../../model/errors.js";
import { quotedList } from "../../model/format.js";
import { checkFileSize } from "../../model/limits.js";
import type { ReadOptions } from "../../model/options.js";
import type { Report } from "../../model/progress.js";
import type { Delimited } from "../layout/lay-out.js";
import { unlessDamaged } from "./damaged.js";
import { readWorkbook } from "./xlsx.js";

function listFiles(bytes: Uint8Array): UnzipFileInfo[] {
  const files: UnzipFileInfo[] = [];
  unzipSync(bytes, { filter: (file): boolean => files.push(file) < 0 });
  return files.filter(({ name }): boolean => !/^__MACOSX\/|\/$|\.DS_Store$/.test(name));
}

function unpack(bytes: Uint8Array, files: readonly UnzipFileInfo[]): Record<string, Uint8Array> {
  checkFileSize(files.reduce((sum, { originalSize }): number => sum + originalSize, 0));
  const names = new Set(files.map(({ name }): string => name));
  return unzipSync(bytes, { filter: ({ name }): boolean => names.has(name) });
}

function contentOf(
  bytes: Uint8Array,
  options: ReadOptions,
  report: Report,
): Delimited | Uint8Array {
  const files = listFiles(bytes);
  const named = (pattern: RegExp): UnzipFileInfo[] =>
    files.filter(({ name }): boolean => pattern.test(name));
  if (named(/^xl\/workbook\d*\.xml$/i).length > 0) {
    report("Unpacking", 0);
    return readWorkbook(unpack(bytes, named(/\.(?:xml|rels)$/)), options, report);
  }
  if (named(/^(?:content\.xml|\[Content_Types\]\.xml|Index\/.*\.iwa)$/).length > 0) {
    throw new CoppiceError(
      "unsupported-format",
      "This is an office document, but not an xlsx workbook. Save it as xlsx or CSV.",
    );
  }
  const tables = files.length === 1 ? files : named(/\.(?:[ct]sv|jsonl?)$/i);
  if (tables.length === 1) return unpack(bytes, tables)[tables[0]!.name]!;
  const names = quotedList(files.map(({ name }): string => name));
  throw new CoppiceError(
    "not-a-table",
    `This is a zip archive of ${names || "nothing"}. Unpack it and choose one table.`,
  );
}

/** A workbook is a zip archive. Any other archive may hold one table. */
export function readZip(
  bytes: Uint8Array,
  options: ReadOptions,
  report: Report,
): Promise<Delimited | Uint8Array> {
  return unlessDamaged("workbook or zip file", (): Delimited | Uint8Array =>
    contentOf(bytes, options, report),
  );
}
