import { tableFeatures } from "../../web/features/table-features.js";
import { parseTable, tableFor } from "../../web/io/read-table.js";
import { rowCells } from "../../web/io/table-cells.js";
import { writeTable } from "../../web/io/write-table.js";
import type { DataOptions, ReadOptions } from "../../web/model/options.js";
import type { Table } from "../../web/model/table.js";

export const quiet = () => {};

export function read(content: string | Uint8Array | ArrayBuffer | Blob, options: ReadOptions = {}) {
  return parseTable(new Blob([content]), options, quiet);
}

/** Lines written on one line, with " / " between them. */
export function lines(text: string) {
  return `${text.replaceAll(" / ", "\n")}\n`;
}

/** Each column's values by name: numbers, categories, or else the cells; null where missing. */
export function valuesOf(table: Table) {
  const rows = [...Array(table.rowCount).keys()];
  return Object.fromEntries(
    table.columns.map(({ name, numbers, codes, categories }, index) => [
      name,
      rows.map((row) => {
        if (numbers) return Number.isNaN(numbers[row]) ? null : numbers[row];
        return codes ? (categories[codes[row]] ?? null) : rowCells(table, row)[index];
      }),
    ]),
  );
}

export function rolesOf(table: Table) {
  return Object.fromEntries(table.columns.map(({ name, role }) => [name, role]));
}

export function codesOf({ notices }: { notices: { code: string }[] }) {
  return notices.map(({ code }) => code);
}

export async function featuresOf(content: string | Uint8Array, options: DataOptions = {}) {
  return tableFeatures(tableFor(await read(content), options, quiet), options);
}

/** The table with the labels 1, 2, 3, …. */
export function labelled(table: Table, format: "csv" | "xlsx" = "csv") {
  const values = Int32Array.from({ length: table.rowCount }, (_, row) => row + 1);
  return writeTable(table, [{ name: "cluster", values }], format, quiet);
}

export function inCodePage(content: string, encoding: string) {
  const all = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const characters = new TextDecoder(encoding).decode(all, { stream: true });
  return Uint8Array.from(content, (character) => characters.indexOf(character));
}

export function seeded(seed: number) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const more = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((more ^ (more >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function csvOf(header: string, count: number, row: (index: number) => unknown[]) {
  return `${header}\n${Array.from({ length: count }, (_, i) => row(i).join(",")).join("\n")}\n`;
}
