import type { Notice } from "../model/errors.js";
import type { Exported } from "../model/exports.js";
import { plural } from "../model/format.js";
import type { Report } from "../model/progress.js";
import { TextFile } from "./text-file.js";

/** Nodes below `rowCount` are rows; node `rowCount + i` joins `children[2i]` and `children[2i + 1]`. */
export interface Hierarchy {
  rowCount: number;
  children: Int32Array;
  /** The weight at which each join is made, ascending. */
  heights: Float64Array;
  /** The last join, or the only row that was placed. */
  root: number;
}

/** Outside quotes, an underscore would be read as a space. */
function tipName(name: string): string {
  return /^[A-Za-z0-9.-]+$/.test(name) ? name : `'${name.replaceAll("'", "''")}'`;
}

/** Viewers refuse a tree in which two tips have one name, so later ones get their row's number. */
function uniqueNames(nameOf: (row: number) => string, rowCount: number): [string[], Notice[]] {
  const taken = new Set<string>();
  let renamed = 0;
  const names = Array.from({ length: rowCount }, (_, row): string => {
    let name = nameOf(row).replace(/\p{Cc}+/gu, " ");
    if (taken.has(name)) renamed++;
    while (taken.has(name)) name += ` (row ${row + 1})`;
    taken.add(name);
    return tipName(name);
  });
  const message = `${plural(renamed, "tip has", "tips have")} the row's number added, since an earlier row has the same name.`;
  return [names, renamed === 0 ? [] : [{ code: "tips-renamed", message }]];
}

/**
 * Every tip lies as far below a node as the weight of the edge that made the node. Joins of equal
 * weight are one node. Without `nameOf`, tips are row numbers from 1.
 */
export function writeNewick(
  { rowCount, children, heights, root }: Hierarchy,
  nameOf: ((row: number) => string) | undefined,
  report: Report,
): Exported {
  const [names, notices] = nameOf ? uniqueNames(nameOf, rowCount) : [undefined, []];
  const file = new TextFile(report);
  // A tree can be as deep as it has rows, so there is no recursion. `~node` closes that node.
  const waiting = [root];
  const open: number[] = [];
  let tips = 0;
  let comma = "";
  const branch = (height: number): string => (open.length > 0 ? `:${open.at(-1)! - height}` : "");
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    const done = tips / (heights.length + 1);
    if (node < 0) {
      file.write(`)${branch(open.pop()!)}`, done);
    } else if (node < rowCount) {
      file.write(`${comma}${names?.[node] ?? node + 1}${branch(0)}`, done);
      comma = ",";
      tips++;
    } else {
      const join = node - rowCount;
      if (heights[join] !== open.at(-1)) {
        file.write(`${comma}(`, done);
        comma = "";
        open.push(heights[join]!);
        waiting.push(~node);
      }
      waiting.push(children[2 * join + 1]!, children[2 * join]!);
    }
  }
  file.write(";\n", 1);
  return { blob: file.finish("text/plain"), notices };
}
