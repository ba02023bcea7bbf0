// What the spreads of some columns say: whether to scale them, and whether they are embeddings.
import { isNamed } from "../model/name-hints.js";
import type { Column } from "../model/table.js";

/** How many times wider one column may be than another before it would decide the result alone. */
const tolerated = { measures: 5, axes: 30 } as const;

/** The standard deviation, in a way that neither overflows nor underflows. */
function spreadOf({ numbers, range }: Column): number {
  const [values, low, half] = [numbers!, range!.min / 2, range!.max / 2 - range!.min / 2];
  if (!(half > 0)) return 0;
  let count = 0;
  let sum = 0;
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    const share = (values[row]! / 2 - low) / half;
    if (Number.isNaN(share)) continue;
    count++;
    sum += share;
    squares += share * share;
  }
  return Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2)) * half;
}

/** Whether the columns' spreads differ so widely that they should be standardised. */
export function needsScaling(columns: readonly Column[]): boolean {
  if (columns.length < 2 || columns.every(({ name }): boolean => isNamed("component", name))) {
    return false;
  }
  const spreads = Float64Array.from(columns, spreadOf)
    .filter((spread): boolean => spread > 0)
    .sort();
  // Among very many columns some are bound to be quiet, as the edge of a picture is.
  const narrow = spreads[spreads.length >= 32 ? spreads.length >> 1 : 0]!;
  const areAxes =
    columns.length <= 3 && columns.every(({ name }): boolean => isNamed("axis", name));
  return spreads.at(-1)! > narrow * (areAxes ? tolerated.axes : tolerated.measures);
}

function haveUnitLength(columns: readonly Column[]): boolean {
  const rowCount = columns[0]!.numbers!.length;
  for (let row = 0; row < rowCount; row += Math.ceil(rowCount / 100)) {
    const squares = columns.reduce((sum, { numbers }): number => sum + numbers![row]! ** 2, 0);
    if (squares > 0 && Math.abs(squares - 1) > 0.02) return false;
  }
  return true;
}

/** Embeddings are many signed fractions of like spread, in which only the direction has meaning. */
export function areEmbeddings(columns: readonly Column[]): boolean {
  if (columns.length < 8 || columns.some(({ range }): boolean => range!.isWhole)) return false;
  if (columns.every(({ name }): boolean => isNamed("embedding", name)) || haveUnitLength(columns)) {
    return true;
  }
  const signed = columns.filter(({ range }): boolean => range!.min < 0 && range!.max > 0);
  return columns.length >= 128 && signed.length >= 0.8 * columns.length && !needsScaling(columns);
}
