import { rowCells } from "../../io/table-cells.js";
import { shortened } from "../../model/format.js";
import { isTable, type Prepared } from "../../session/session.js";

const mostLines = 6;

export const clipped = (text: string): string => shortened(text, 80);

/** A row's name, its cells in the `wanted` columns and then in the clustered ones; or its items. */
export function linesOf(
  { data, features }: Prepared,
  row: number,
  wanted: readonly string[],
): string[] {
  if (!isTable(data)) return [];
  const { baskets, columns } = data;
  if (baskets) {
    const items = baskets.items.subarray(baskets.offsets[row], baskets.offsets[row + 1]);
    const lines = Array.from(items.subarray(0, mostLines), (item): string =>
      clipped(baskets.names[item]!),
    );
    return items.length > mostLines ? [...lines, `and ${items.length - mostLines} more`] : lines;
  }
  const naming = columns.find(({ role }): boolean => role === "identifier" || role === "text");
  const clustered = (features.settings.columns ?? features.names).slice(0, mostLines);
  const cells = rowCells(data, row);
  return [...new Set([naming?.name, ...wanted, ...clustered])]
    .map((name): number => columns.findIndex((column): boolean => column.name === name))
    .filter((at): boolean => at >= 0)
    .slice(0, mostLines)
    .map((at): string => `${shortened(columns[at]!.name, 28)}: ${clipped(cells[at]!) || "–"}`);
}
