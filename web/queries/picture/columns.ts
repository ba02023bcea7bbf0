// Pictures whose axes are the user's own columns.
import { shortened } from "../../model/format.js";
import type { Axis, Picture, Placement } from "../../model/picture.js";
import { isTable, type Prepared } from "../../session/session.js";
import { type PlottedColumn, plottedColumn } from "./plotted-column.js";

/** The core's `Reading`. */
const reading = { number: 0, longitude: 1, category: 2, rank: 3 } as const;
const kmPerDegree = 111.195;
/** Past this ratio of width to height, keeping shapes would leave a sliver. */
const greatestAspect = 12;

/** The clustered columns as x and y, if there are no more than two. */
export function ownColumns({ data, features, kind }: Prepared): readonly string[] | undefined {
  const { names, settings } = features;
  if (names.length > 2 || kind === "baskets" || kind === "distances") return undefined;
  if (settings.metric === "haversine") return names.toReversed();
  if (!isTable(data)) return names;
  const columns = data.columns.filter(({ name }): boolean => names.includes(name));
  if (columns[0]?.role === "latitude") columns.reverse();
  return columns.length === names.length ? columns.map(({ name }): string => name) : undefined;
}

function place(
  prepared: Prepared,
  x: PlottedColumn,
  y: PlottedColumn,
  isRanked = false,
): Placement {
  const readingOf = ({ ticks }: PlottedColumn): number =>
    ticks === "category" || ticks === "longitude" ? reading[ticks] : reading.number;
  const yReading = isRanked ? reading.rank : readingOf(y);
  return prepared.call(
    (core, run): Placement =>
      core.placeColumns(run, prepared.dataset, x.values, readingOf(x), y.values, yReading),
  );
}

function axisOf({ title, ticks, categories }: PlottedColumn, placed: Placement["x"]): Axis {
  return { title, ticks, categories, ...placed };
}

/** How long a unit of distance is along a clustered column; 0 where that has no meaning. */
function weightLength({ features, dataset, call }: Prepared, axis: Axis): number {
  const column = features.names.indexOf(axis.title);
  const isNorm = ["euclidean", "manhattan", "chebyshev"].includes(features.settings.metric);
  if (column < 0 || !isNorm) return 0;
  return (axis.high - axis.low) / call((core): number => core.columnSpan(dataset, column)) || 0;
}

function mapPicture(prepared: Prepared, east: PlottedColumn, north: PlottedColumn): Picture {
  const longitude: PlottedColumn = { ...east, ticks: "longitude" };
  const { positions, copies, x, y } = place(prepared, longitude, north);
  const squeeze = Math.max(Math.cos((y.origin * Math.PI) / 180), 0.05);
  const degrees = prepared.features.settings.metric === "haversine" ? 1 / kmPerDegree : 0;
  return {
    kind: "map",
    isPlain: true,
    sentence: `Longitude and latitude, in true shape at ${Math.abs(y.origin).toFixed(0)}° ${y.origin < 0 ? "south" : "north"}.`,
    positions,
    copies,
    aspect: (squeeze * x.unit) / y.unit,
    x: axisOf(longitude, x),
    y: axisOf({ ...north, ticks: "latitude" }, y),
    weightLength: [degrees / squeeze / x.unit, degrees / y.unit],
  };
}

function rankPicture(prepared: Prepared, column: PlottedColumn): Picture {
  const placed = place(prepared, column, column, true);
  const x = axisOf(column, placed.x);
  return {
    kind: "columns",
    sentence: `${shortened(column.title, 60)} against its rank: the line climbs where rows are many and is flat across gaps.`,
    positions: placed.positions,
    copies: placed.copies,
    aspect: undefined,
    x,
    y: { ...placed.y, title: "Rank", ticks: "number" },
    weightLength: [weightLength(prepared, x), 0],
  };
}

/** One column against its rank, or the second against the first. */
export function columnsPicture(prepared: Prepared, names: readonly string[]): Picture {
  const [across, up] = names.map((name): PlottedColumn => plottedColumn(prepared.data, name));
  if (!up) return rankPicture(prepared, across!);
  const { metric } = prepared.features.settings;
  const [latitude, longitude] = metric === "haversine" ? prepared.features.names : [];
  const isEast = across!.role === "longitude" || across!.title === longitude;
  if (isEast && (up.role === "latitude" || up.title === latitude)) {
    return mapPicture(prepared, across!, up);
  }

  const placed = place(prepared, across!, up);
  const x = axisOf(across!, placed.x);
  const y = axisOf(up, placed.y);
  const lengths: [number, number] = [weightLength(prepared, x), weightLength(prepared, y)];
  const aspect = lengths[1] / lengths[0];
  const shape = (aspect * (x.high - x.low)) / (y.high - y.low);
  const keepsShape = shape < greatestAspect && shape > 1 / greatestAspect;
  const jittered = x.categories || y.categories ? " Rows of one category are spread a little." : "";
  return {
    kind: "columns",
    sentence: `${shortened(y.title, 60)} against ${shortened(x.title, 60)}.${jittered}`,
    isPlain: !jittered,
    positions: placed.positions,
    copies: placed.copies,
    aspect: keepsShape ? aspect : undefined,
    x,
    y,
    weightLength: lengths,
  };
}
