// From a laid-out file to typed columns.
import { isNamed, uniqueName } from "../model/column-names.js";
import { CoppiceError, type Notice } from "../model/errors.js";
import { formatCount, plural } from "../model/format.js";
import type { Report } from "../model/progress.js";
import type { Column, Table, TableFile } from "../model/table.js";
import { findLoci, typeLocus } from "./columns/alleles.js";
import { readBaskets } from "./columns/basket-items.js";
import { findOwnColumns, isSymmetric } from "./columns/distance-table.js";
import { parseRoles } from "./columns/given-roles.js";
import { MissingCodes } from "./columns/missing-cells.js";
import { markCoordinates } from "./columns/roles.js";
import { type RawColumn, type Scanned, scanColumns } from "./columns/scan-columns.js";
import { typeColumn } from "./columns/type-column.js";
import { lineAt } from "./text/row-index.js";

const mostNoticesOfAKind = 5;

export function columnNames(headings: readonly string[]): string[] {
  const taken = new Map<string, number>();
  return headings.map((heading, position): string =>
    uniqueName(
      heading
        .replace(/[\s\p{Cc}]+/gu, " ")
        .trim()
        .normalize() || `x${position + 1}`,
      taken,
    ),
  );
}

/** A thousand columns with the same fault make a few notices, not a thousand. */
function abridged(notices: readonly Notice[]): Notice[] {
  const counts = new Map<string, number>();
  const kept = notices.filter(({ code }): boolean => {
    counts.set(code, (counts.get(code) ?? 0) + 1);
    return counts.get(code)! <= mostNoticesOfAKind;
  });
  return kept.map((notice, index): Notice => {
    const more = counts.get(notice.code)! - mostNoticesOfAKind;
    const isLast = kept.findLastIndex(({ code }): boolean => code === notice.code) === index;
    return more > 0 && isLast
      ? {
          ...notice,
          message: `${notice.message} The same goes for ${plural(more, "more column")}.`,
        }
      : notice;
  });
}

function shortRowNotices(file: TableFile, { count, first }: Scanned["shortRows"]): Notice[] {
  if (count === 0) return [];
  const line = formatCount(lineAt(file.bytes, file.rowStarts[first]!));
  const message = `${plural(count, "row has", "rows have")} fewer cells than the table has columns, first on line ${line}. The last columns count as missing there.`;
  return [{ code: "short-rows", message }];
}

/** A wide header over very many short rows would take memory out of all proportion to the file. */
function checkFill({ bytes, headings, rowStarts }: TableFile): void {
  if (headings.length * rowStarts.length <= 4 * bytes.length + 2 ** 22) return;
  throw new CoppiceError(
    "ragged-row",
    `The table has ${plural(headings.length, "column")}, but most rows have far fewer cells. Set the separator, the header row or baskets.`,
  );
}

function basketTable(file: TableFile, missing: MissingCodes, report: Report): Table {
  const { baskets, width, notices } = readBaskets(file, missing, report);
  const { from, to } = file.items!;
  const headings = Array.from(
    { length: Math.max(width, file.headings.length) },
    (_, position): string => {
      const heading = file.headings[position] ?? "";
      if (position < from) return heading || "id";
      return position >= to || Number.isFinite(to) ? heading : `item${position - from + 1}`;
    },
  );
  const columns = columnNames(headings).map(
    (name, position): Column => ({
      name,
      role: position < from ? "identifier" : "text",
      missingCount: 0,
      file: 0,
      position,
    }),
  );
  const message = `Each line was read as a basket of items, ${formatCount(baskets.names.length)} different ones in all. Turn baskets off to read columns.`;
  return {
    rowCount: file.rowStarts.length,
    columns,
    baskets,
    files: [{ ...file, headings, marks: headings.map(() => file.reading.decimal) }],
    notices: [...file.notices, { code: "baskets", message }, ...notices],
  };
}

/** `missingCodes` are the user's own. */
export function buildTable(
  file: TableFile,
  missingCodes: readonly string[],
  report: Report,
): Table {
  const missing = new MissingCodes(missingCodes);
  if (file.items) return basketTable(file, missing, report);
  checkFill(file);
  const names = columnNames(file.headings);
  const rowCount = file.rowStarts.length;
  const given = parseRoles(file.reading.roles, names);
  const ownColumns = findOwnColumns(file);
  const isOwn = new Set(ownColumns);
  const scanned = scanColumns(file, report);
  const loci =
    given.numbers || ownColumns ? new Set<RawColumn>() : findLoci(scanned.columns, names, rowCount);
  const notices = [...file.notices, ...shortRowNotices(file, scanned.shortRows)];

  const columns = names.map((name, position): Column => {
    report("Reading columns", position / names.length);
    const raw = scanned.columns[position]!;
    const isNaming = position === 0 && !!ownColumns;
    const role = given.byPosition.get(position) ?? (isNaming ? "identifier" : undefined);
    const isLocus =
      loci.has(raw) &&
      !role &&
      !/^(?:ST|cgST|CC|CT)$/.test(name) &&
      !(["identifier", "year", "label", "naming"] as const).some((hint): boolean =>
        isNamed(hint, name),
      );
    const { notices: remarks, ...typed } = isLocus
      ? typeLocus(raw, name, missing)
      : typeColumn(raw, {
          name,
          heading: file.headings[position]!.trim(),
          role: role ?? (isOwn.has(position) && raw.numbers ? "number" : undefined),
          numberRole: given.numbers,
          missing,
          rowCount,
          width: names.length,
          hasHeader: file.reading.header,
        });
    notices.push(...remarks);
    return { name, file: 0, position, ...typed, ...(isLocus && { isLocus }) };
  });
  markCoordinates(columns, ({ position }): boolean => !given.byPosition.has(position));

  // Separators that trail every row make no column.
  const width =
    columns.findLastIndex(
      ({ position, missingCount }): boolean =>
        position === 0 || !!file.headings[position] || missingCount < rowCount,
    ) + 1;
  const trimmed = {
    ...file,
    headings: file.headings.slice(0, width),
    marks: file.marks.slice(0, width),
  };
  const table: Table = {
    rowCount,
    columns: columns.slice(0, width),
    files: [trimmed],
    notices: abridged(notices),
  };
  if (loci.size > 0) {
    const message =
      "The columns were read as allele codes: each number is a name, and 0 and words such as LNF are missing. Give the role *=number to read them as measurements.";
    table.notices.push({ code: "allele-codes", message });
  }
  const square = ownColumns?.map((position): Column => columns[position]!);
  if (square && isSymmetric(square)) table.distanceColumns = square.map(({ name }): string => name);
  return table;
}
