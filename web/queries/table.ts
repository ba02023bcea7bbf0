import { chosenNames } from "../features/choose-columns.js";
import { summariseColumn } from "../io/summarise-column.js";
import { rowCells } from "../io/table-cells.js";
import type { Job } from "../model/job.js";
import { type DataOptions, dataParameters } from "../model/options.js";
import { pickValues } from "../model/parameters.js";
import type { Table } from "../model/table.js";
import type { ColumnSummary, TableOverview } from "../model/table-overview.js";
import { handOver } from "../session/query.js";
import type { Session } from "../session/session.js";

/** The table itself, without a copy. The session forgets it. */
export async function takeTable(session: Session, job: Job): Promise<Table> {
  const read = await session.table(job.source);
  session.destroy();
  return handOver(read);
}

/** A copy of the whole table. For a large one, ask for summaries and single rows instead. */
export function table(session: Session, job: Job): Promise<Table> {
  return session.table(job.source);
}

/** How the file was read and which columns the job takes. Nothing is clustered for it. */
export async function overview(session: Session, job: Job): Promise<TableOverview> {
  const options: DataOptions = pickValues(dataParameters, job.settings);
  const read = await session.table(job.source, options);
  const { rowCount, files, columns, joined, notices } = read;
  return {
    rowCount,
    reading: files[0]!.reading,
    columns: columns.map((column): ColumnSummary => summariseColumn(column, rowCount)),
    chosen: chosenNames(read, options),
    ...(joined && { joined }),
    notices,
  };
}

/** The cells of some rows as they came, one text for each column. */
export async function cells(
  session: Session,
  job: Job,
  rows: ArrayLike<number>,
): Promise<string[][]> {
  const read = await session.table(job.source);
  return Array.from(rows, (row): string[] => rowCells(read, row));
}
