import { type UnzipFileInfo, unzipSync, zipSync } from "fflate";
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

/** A workbook is a zip archive. Any other archive may hold one table. */
export function readZip(
  bytes: Uint8Array,
  options: ReadOptions,
  report: Report,
): Promise<Delimited | Uint8Array> {
  return unlessDamaged<Delimited | Uint8Array>(
    "workbook or zip file",
    (): Promise<Delimited> | Uint8Array => {
      const files = listFiles(bytes);
      const names = files.map(({ name }): string => name);
      if (names.includes("xl/workbook.xml")) {
        // Unpacked here, the size is checked first and the library starts no threads of its own.
        const parts = unpack(
          bytes,
          files.filter(({ name }): boolean => /\.(?:xml|rels)$/.test(name)),
        );
        return readWorkbook(zipSync(parts, { level: 0 }), options, report);
      }
      if (
        names.some((name): boolean =>
          /^(?:content\.xml|\[Content_Types\]\.xml|Index\/.*\.iwa)$/.test(name),
        )
      ) {
        throw new CoppiceError(
          "unsupported-format",
          "This is an office document, but not an xlsx workbook. Save it as xlsx or CSV.",
        );
      }
      const tables =
        files.length === 1
          ? files
          : files.filter(({ name }): boolean => /\.(?:[ct]sv|jsonl?)$/i.test(name));
      if (tables.length === 1) return unpack(bytes, tables)[tables[0]!.name]!;
      throw new CoppiceError(
        "not-a-table",
        `This is a zip archive of ${quotedList(names) || "nothing"}. Unpack it and choose one table.`,
      );
    },
  );
}
