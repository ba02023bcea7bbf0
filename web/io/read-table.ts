// Placeholder: clean CSV only.
import { csvParseRows } from "d3-dsv";
import type { ReadOptions } from "../model/options.js";
import type { Report } from "../model/progress.js";
import type { Column, Table } from "../model/table.js";

export async function parseTable(
  file: Blob,
  _options: ReadOptions,
  _report: Report,
): Promise<Table> {
  const [names = [], ...rows] = csvParseRows(await file.text());
  const columns = names.map((name, i): Column => {
    const place = { file: 0, position: i };
    const cells = rows.map((row) => row[i] ?? "");
    const missingCount = cells.filter((cell) => cell === "").length;
    if (cells.every((cell) => !Number.isNaN(+cell))) {
      const numbers = Float64Array.from(cells, (cell) => (cell === "" ? Number.NaN : +cell));
      return { ...place, name, role: "number", missingCount, numbers };
    }
    const categories = [...new Set(cells)].filter(Boolean).sort();
    const code = new Map(categories.map((category, at) => [category, at]));
    const codes = Int32Array.from(cells, (cell) => code.get(cell) ?? -1);
    return { ...place, name, role: "category", missingCount, codes, categories };
  });
  return { rowCount: rows.length, columns, notices: [], files: [] };
}
