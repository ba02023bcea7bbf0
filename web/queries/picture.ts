import { columnCells } from "../io/table-cells.js";
import { columnNamed } from "../model/column-names.js";
import { plural } from "../model/format.js";
import type { Job } from "../model/job.js";
import type { Colouring, Layout, Picture } from "../model/picture.js";
import { handOver } from "../session/query.js";
import type { Prepared, Session } from "../session/session.js";
import { colouringOf } from "./picture/colouring.js";
import { columnsPicture, ownColumns } from "./picture/columns.js";
import { plottedColumn } from "./picture/plotted-column.js";
import { clipped, linesOf } from "./picture/row-lines.js";

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function projectionPicture({ call, dataset, features }: Prepared): Picture {
  const placed = call((core, run) => core.placeProjection(run, dataset));
  const { positions, copies, shares, landmarks, x, y } = placed;
  const { metric, scale } = features.settings;
  const isScaling = ["hamming", "jaccard", "gower", "precomputed"].includes(metric);
  const total = percent(shares[0] + shares[1]);
  const prepared = scale === "none" ? "" : "scaled ";
  const sentence = isScaling
    ? `Similar rows lie close together, by classical scaling of their distances${landmarks > 0 ? ` to ${landmarks} sampled rows` : ""}. The two axes hold ${total} of the variation.`
    : `${plural(features.names.length, `${prepared}column`)} shown by their first two principal components, which hold ${total} of the variance.`;
  const title = (side: 0 | 1): string =>
    `${isScaling ? "Axis" : "Principal component"} ${side + 1} (${percent(shares[side])})`;
  const ticks = isScaling ? "none" : "number";
  const keepsLengths = !isScaling && metric !== "cosine" && metric !== "haversine";
  // An axis with no spread has a unit that means nothing.
  const yUnit = y.high > y.low ? y.unit : x.unit;
  return {
    kind: "projection",
    sentence,
    positions,
    copies,
    // Axes with no units, and of like weight, may be stretched to fill the frame.
    aspect:
      isScaling && metric !== "precomputed" && 3 * shares[1] > shares[0]
        ? undefined
        : x.unit / yUnit,
    x: { ...x, title: title(0), ticks },
    y: { ...y, unit: yUnit, title: title(1), ticks },
    weightLength: keepsLengths ? [1 / x.unit, 1 / yUnit] : [0, 0],
  };
}

async function treePicture(session: Session, job: Job): Promise<Picture> {
  const { call, dataset, result } = await session.clustered(job);
  const { positions, copies, x, y } = call((core, run) => core.placeTree(run, dataset, result));
  const shared = copies.length > 0 ? " Identical rows are one larger node." : "";
  return {
    kind: "tree",
    sentence: `The spanning tree, laid out to be read: edges are not to scale, and the numbers on them give their lengths.${shared}`,
    positions,
    copies,
    aspect: x.unit / y.unit,
    x: { ...x, title: "", ticks: "none" },
    y: { ...y, title: "", ticks: "none" },
    weightLength: [0, 0],
  };
}

/** Owns up to the rows that have no place. */
function finished(drawn: Picture): Picture {
  const { positions, sentence, isPlain } = drawn;
  let absent = 0;
  for (let i = 0; i < positions.length; i += 2) if (Number.isNaN(positions[i])) absent++;
  if (absent === 0) return handOver(drawn);
  const why = drawn.kind === "tree" ? "not in the tree" : "not drawn, for lack of values";
  const note = `${plural(absent, "row is", "rows are")} ${why}.`;
  return handOver({ ...drawn, sentence: isPlain ? note : `${sentence} ${note}`, isPlain: false });
}

/** Places the rows on a plane. Only the tree's layout waits for the clustering. */
export async function picture(
  session: Session,
  job: Job,
  layout: Layout = { kind: "auto" },
): Promise<Picture> {
  const prepared = await session.prepared(job);
  if (layout.kind === "tree" || (layout.kind === "auto" && prepared.kind === "alleles")) {
    return finished(await treePicture(session, job));
  }
  const names =
    layout.kind === "columns"
      ? [layout.x, layout.y]
      : layout.kind === "auto" && ownColumns(prepared);
  return finished(names ? columnsPicture(prepared, names) : projectionPicture(prepared));
}

/** Colours that follow a column: a scale for numbers and dates, else its categories. */
export async function colouring(session: Session, job: Job, name: string): Promise<Colouring> {
  return handOver(colouringOf(plottedColumn((await session.prepared(job)).data, name)));
}

/** A few of a row's cells in words, those of the `wanted` columns first. */
export async function rowLines(
  session: Session,
  job: Job,
  row: number,
  wanted: readonly string[],
): Promise<string[]> {
  return linesOf(await session.prepared(job), row, wanted);
}

/** The start of one column's cell in each of `rows`. */
export async function rowNames(
  session: Session,
  job: Job,
  rows: readonly number[],
  name: string,
): Promise<string[]> {
  const table = await session.table(job.source);
  return rows.map(columnCells(table, columnNamed(table.columns, name))).map(clipped);
}
