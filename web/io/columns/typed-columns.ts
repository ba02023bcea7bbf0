// Every column of a file, with its name, role and values.
import { namesOf, numberedName, uniqueName } from "../../model/column-names.js";
import type { Notice } from "../../model/errors.js";
import { checkColumnCount } from "../../model/limits.js";
import type { Report } from "../../model/progress.js";
import type { Column, ColumnRole, TableFile } from "../../model/table.js";
import { findLoci, typeLocus } from "./alleles.js";
import { Dictionary } from "./dictionary.js";
import { parseRoles } from "./given-roles.js";
import type { MissingCodes } from "./missing-cells.js";
import { unpackNumbers } from "./packed-numbers.js";
import { markCoordinates } from "./roles.js";
import type { RawColumn } from "./scan-columns.js";
import { typeColumn } from "./type-column.js";

interface Untyped extends Pick<Column, "name" | "position" | "part"> {
  heading: string;
  raw: RawColumn;
}

export function columnNames(
  headings: readonly string[],
  taken: Map<string, number> = new Map(),
): string[] {
  return headings.map((heading, position): string => {
    const name = heading
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      .normalize();
    return uniqueName(name || numberedName(position), taken);
  });
}

/** The file's own columns, and after them one for each number of a cell that holds several. */
function withParts({ headings, bytes }: TableFile, scanned: readonly RawColumn[]): Untyped[] {
  const taken = new Map<string, number>();
  const own = columnNames(headings, taken).map(
    (name, position): Untyped => ({
      name,
      position,
      heading: headings[position]!.trim(),
      raw: scanned[position]!,
    }),
  );
  const parts = own.flatMap(({ name: whole, position, raw }): Untyped[] =>
    unpackNumbers(raw, whole, bytes).map(({ suffix, numbers }, part): Untyped => {
      const name = uniqueName(whole + suffix, taken);
      return {
        name,
        position,
        part,
        heading: name,
        raw: { mark: ".", numbers, entries: undefined, texts: new Dictionary(bytes) },
      };
    }),
  );
  checkColumnCount(own.length + parts.length);
  return [...own, ...parts];
}

/** `distances` are the positions of the columns that the first column names, if it does. */
export function typedColumns(
  file: TableFile,
  scanned: readonly RawColumn[],
  distances: readonly number[] | undefined,
  missing: MissingCodes,
  report: Report,
): { columns: Column[]; notices: Notice[] } {
  const untyped = withParts(file, scanned);
  const names = namesOf(untyped);
  const rowCount = file.rowStarts.length;
  const given = parseRoles(file.reading.roles, names);
  const loci =
    given.numbers || distances ? new Set<RawColumn>() : findLoci(scanned, names, rowCount);
  const inSquare = new Set(distances);
  const shared = {
    numberRole: given.numbers,
    missing,
    rowCount,
    width: scanned.length,
    hasHeader: file.reading.header,
  };
  const notices: Notice[] = [];

  const columns = untyped.map(({ raw, heading, ...place }, index): Column => {
    report("Reading columns", index / untyped.length);
    let role: ColumnRole | undefined = given.byIndex.get(index);
    if (distances && index === 0) role ??= "identifier";
    else if (inSquare.has(index) && raw.numbers) role ??= "number";
    const { notices: remarks, ...typed } =
      loci.has(raw) && !role
        ? typeLocus(raw, place.name, missing)
        : typeColumn(raw, { ...shared, name: place.name, heading, role });
    notices.push(...remarks);
    return { ...place, file: 0, ...typed };
  });
  markCoordinates(
    columns.filter(
      ({ role }, index): boolean =>
        !given.byIndex.has(index) || role === "latitude" || role === "longitude",
    ),
  );
  return { columns, notices };
}
