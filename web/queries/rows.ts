import { shortened } from "../model/format.js";
import type { Job } from "../model/job.js";
import { dataParameters } from "../model/options.js";
import { pickValues } from "../model/parameters.js";
import type { Report } from "../model/progress.js";
import type { CellWindow, ListedColumn, RowOrder } from "../model/rows.js";
import type { Table } from "../model/table.js";
import { handOver } from "../session/query.js";
import type { Session } from "../session/session.js";
import { parseSearch, rowTest } from "./rows/conditions.js";
import { rowsWithText } from "./rows/find-text.js";
import { type CellReader, type Listed, listedCells, listedColumns } from "./rows/listed-columns.js";
import { textCodes } from "./rows/text-codes.js";

const cellsSampledForWidth = 10_000;
/** No table shows more of a cell than this. */
const mostCharacters = 500;
const rowsBetweenReports = 65_536;

function tableOf(session: Session, { source, settings }: Job): Promise<Table> {
  return session.table(source, pickValues(dataParameters, settings));
}

export async function rowColumns(session: Session, job: Job): Promise<ListedColumn[]> {
  const table = await tableOf(session, job);
  const count = Math.min(
    table.rowCount,
    1000,
    10 + Math.round(cellsSampledForWidth / table.columns.length),
  );
  const rows = Array.from({ length: count }, (_, i): number =>
    Math.floor((i * table.rowCount) / count),
  );
  const sample = rows.map((row): string[] => listedCells(table, row));
  return listedColumns(table).map(
    ({ name, role, numbers, isInstant }, at): ListedColumn => ({
      name,
      role,
      isNumber: numbers !== undefined && !isInstant,
      length: Math.max(0, ...sample.map((cells): number => cells[at]?.length ?? 0)),
    }),
  );
}

export async function cellWindow(
  session: Session,
  job: Job,
  rows: number[],
  firstColumn: number,
  columnCount: number,
): Promise<CellWindow> {
  const table = await tableOf(session, job);
  const cells = rows.map((row): string[] =>
    listedCells(table, row)
      .slice(firstColumn, firstColumn + columnCount)
      .map((cell): string => shortened(cell, mostCharacters)),
  );
  return { rows, firstColumn, cells };
}

function keepWhere(rows: Int32Array, test: (row: number) => boolean, report: Report): Int32Array {
  let kept = 0;
  for (let at = 0; at < rows.length; at++) {
    if (at % rowsBetweenReports === 0) report("Searching", at / rows.length);
    if (test(rows[at]!)) rows[kept++] = rows[at]!;
  }
  return rows.subarray(0, kept);
}

function allRows(count: number): Int32Array {
  const rows = new Int32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

async function labelsOf(session: Session, job: Job): Promise<Float64Array> {
  const { call, result } = await session.clustered(job);
  return new Float64Array(call((core): Int32Array => core.clusterLabels(result)));
}

/** The rows, ascending, that meet a search. `cluster` stands for the clusters, in a condition. */
export async function searchRows(session: Session, job: Job, search: string): Promise<Int32Array> {
  const table = await tableOf(session, job);
  const { report } = session.task;
  const clusters: Listed = {
    name: "cluster",
    cells:
      (): CellReader =>
      (row): string =>
        String(clusters.numbers![row]),
  };
  // Of two columns with one name the later is found, so a file's own `cluster` wins.
  const parts = parseSearch(search, [clusters, ...listedColumns(table)]);
  let rows = allRows(table.rowCount);
  for (const part of parts) {
    if (typeof part === "string") {
      const found = rowsWithText(table, part, report);
      rows = keepWhere(rows, (row): boolean => found[row] === 1, report);
      continue;
    }
    if (part.column === clusters) clusters.numbers ??= await labelsOf(session, job);
    rows = keepWhere(rows, rowTest(part), report);
  }
  return handOver(rows.slice());
}

function sortKeys(table: Table, column: Listed, report: Report): Float64Array {
  if (column.numbers && !column.codes) return column.numbers;
  const codes = column.codes ?? textCodes(table.rowCount, column.cells(), report).codes;
  return new Float64Array(codes).map((code): number => (code < 0 ? Number.NaN : code));
}

/** `rows`, or all rows, in order. Equal ones keep theirs, and those without a value come last. */
export async function sortRows(
  session: Session,
  job: Job,
  { by, isDescending }: RowOrder,
  rows?: Int32Array,
): Promise<Int32Array> {
  const table = await tableOf(session, job);
  const keys =
    by === "cluster"
      ? (await labelsOf(session, job)).map((label): number => label || Number.NaN)
      : sortKeys(table, listedColumns(table)[by]!, session.task.report);
  const { call } = await session.prepared(job);
  const given = rows ?? allRows(table.rowCount);
  return handOver(call((core, run): Int32Array => core.orderRows(run, keys, given, isDescending)));
}
