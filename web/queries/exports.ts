import { writeFields } from "../export/csv.js";
import { edgeFields } from "../export/edges.js";
import { dataFields, type Field, withExtras } from "../export/fields.js";
import { writeGeojson } from "../export/geojson.js";
import { writeGraphml } from "../export/graphml.js";
import { writeNewick } from "../export/newick.js";
import { columnCells } from "../io/table-cells.js";
import { writeTable } from "../io/write-table.js";
import { columnNamed } from "../model/column-names.js";
import { CoppiceError, type Notice } from "../model/errors.js";
import type { Exported, ExportFormat, ExportOptions, TableFormat } from "../model/exports.js";
import { plural } from "../model/format.js";
import type { Job } from "../model/job.js";
import type { Cut, Tree } from "../model/result.js";
import type { Matrix, Table } from "../model/table.js";
import { isTable, type Session } from "../session/session.js";
import { cut, tree } from "./clustering.js";
import { memberships } from "./exports/memberships.js";
import { summary } from "./exports/summary.js";
import { plottedColumn } from "./picture/plotted-column.js";
import { locationColumns } from "./scores/columns.js";

interface Request {
  session: Session;
  job: Job;
  options: ExportOptions;
  data: Table | Matrix;
  shown: Cut;
}

function withNotices({ blob, notices }: Exported, more: Notice[]): Exported {
  return { blob, notices: [...more, ...notices] };
}

/** Undefined where rows go by their numbers alone. A row with a blank name goes by its number. */
function rowNames({ data, options }: Request): ((row: number) => string) | undefined {
  const table = isTable(data) ? data : undefined;
  const column =
    options.nameColumn === undefined
      ? table?.columns.find(({ role }): boolean => role === "identifier")
      : columnNamed(table?.columns ?? [], options.nameColumn);
  const cellOf = column && columnCells(table!, column);
  return cellOf && ((row: number): string => cellOf(row).trim() || `row ${row + 1}`);
}

/** What a reader of the tree could not tell from its file. */
function treeNotices({ shown: { settings, labels } }: Request, { weight }: Tree): Notice[] {
  const unspanned = labels.length - weight.length - 1;
  const notices = [
    settings.scale !== "none" && {
      code: "scaled-weights",
      message: `Weights are distances between rows scaled by ${settings.scale}, not in the data's own units.`,
    },
    Number(settings.minSamples) > 1 && {
      code: "reachability-weights",
      message: "Weights are mutual reachabilities: none is below the core distance of its ends.",
    },
    unspanned > 0 && {
      code: "rows-outside-tree",
      message: `${plural(unspanned, "row is", "rows are")} not in the tree.`,
    },
  ];
  return notices.filter((notice): notice is Notice => !!notice);
}

async function labelledRows(request: Request, format: TableFormat): Promise<Exported> {
  const { session, job, options, data, shown } = request;
  const { columns, notices } = await memberships(session, job, shown, options);
  const { report } = session.task;
  if (!isTable(data) && format === "csv") {
    const { fields } = withExtras(dataFields(data), columns);
    return withNotices(writeFields(fields, shown.labels.length, data, report), notices);
  }
  const table = isTable(data) ? data : await session.table(job.source);
  return withNotices(await writeTable(table, columns, format, report), notices);
}

async function locations({ session, job, options, data, shown }: Request): Promise<Exported> {
  const names = locationColumns(await session.prepared(job));
  if (!names) {
    throw new CoppiceError(
      "no-locations",
      "GeoJSON needs a column of latitudes and one of longitudes. Give two columns those roles.",
    );
  }
  const [north, east] = names.map((name): Float64Array => plottedColumn(data, name).values);
  const { columns, notices } = await memberships(session, job, shown, options);
  const { fields, renamings } = withExtras(dataFields(data), columns);
  const written = writeGeojson(north!, east!, fields, session.task.report);
  return withNotices(written, [...notices, ...renamings]);
}

async function summaries(request: Request): Promise<Exported> {
  const { session, job, options, data } = request;
  const table = await summary(session, job, options.names, rowNames(request));
  const written = writeFields(table.fields, table.rowCount, data, session.task.report);
  return withNotices(written, table.notices);
}

async function edgeList(request: Request): Promise<Exported> {
  const { session, job, data, shown } = request;
  const edges = await tree(session, job);
  const fields = edgeFields(edges, shown, rowNames(request));
  const written = writeFields(fields, edges.weight.length, data, session.task.report);
  return withNotices(written, treeNotices(request, edges));
}

async function network(request: Request): Promise<Exported> {
  const { session, job, options, data, shown } = request;
  const edges = await tree(session, job);
  const clusteredOn = new Set((await session.prepared(job)).features.names);
  const { columns, notices } = await memberships(session, job, shown, options);
  // Viewers show the attribute `label`, so a column of that name must make room.
  const own = dataFields(data)
    .filter(({ name }): boolean => !clusteredOn.has(name))
    .map((field): Field => (field.name === "label" ? { ...field, name: "label (column)" } : field));
  const at = rowNames(request) ?? ((row: number): number => row + 1);
  const { fields, renamings } = withExtras([{ name: "label", type: "text", at }, ...own], columns);
  return {
    blob: writeGraphml(shown.labels.length, fields, edges, shown.cut, session.task.report),
    notices: [...notices, ...renamings, ...treeNotices(request, edges)],
  };
}

async function hierarchy(request: Request): Promise<Exported> {
  const { session, job, shown } = request;
  const edges = await tree(session, job);
  const { call, dataset, result } = await session.clustered(job);
  const joins = call((core) => core.rowDendrogram(dataset, result));
  const nodes = { ...joins, rowCount: shown.labels.length, heights: edges.weight };
  const written = writeNewick(nodes, rowNames(request), session.task.report);
  return withNotices(written, treeNotices(request, edges));
}

const writers: Record<ExportFormat, (request: Request) => Promise<Exported>> = {
  csv: (request: Request): Promise<Exported> => labelledRows(request, "csv"),
  xlsx: (request: Request): Promise<Exported> => labelledRows(request, "xlsx"),
  geojson: locations,
  summary: summaries,
  edges: edgeList,
  graphml: network,
  newick: hierarchy,
};

/** The job's result as a file. */
export async function exported(
  session: Session,
  job: Job,
  format: ExportFormat,
  options: ExportOptions = {},
): Promise<Exported> {
  const shown = await cut(session, job);
  const { data } = await session.prepared(job);
  return writers[format]({ session, job, options, shown, data });
}
