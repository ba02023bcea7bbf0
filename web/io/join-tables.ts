// Adds a second file's columns to the rows that share its key. No row is added, lost or moved.
import { columnNamed, namesOf, uniqueName } from "../model/column-names.js";
import type { Notice } from "../model/errors.js";
import { formatCount, plural, quoted } from "../model/format.js";
import type { Join } from "../model/job.js";
import type { Column, Joined, Table } from "../model/table.js";
import { looseForm, visibleForm } from "./columns/categories.js";
import { rangeOf } from "./columns/column-values.js";
import { isMissing } from "./columns/missing-cells.js";
import { columnCells, rowCells } from "./table-cells.js";

type Keys = Pick<Join, "key" | "otherKey">;

type Pair = [ours: Column, theirs: Column, index: KeyIndex];

const mostCandidates = 12;
const sampleRows = 300;

/** A spreadsheet may have turned 00501 into 501, or 12 into 12.0, in one file and not the other. */
function nearForm(cell: string): string {
  return looseForm(cell).replace(/^0*(\d+?)(?:[.,]0+)?$/, "$1");
}

/** The rows of a table by key: by its exact form, or by a near one that only one key has. */
class KeyIndex {
  /** Two rows that have one key and differ, if there are such. */
  clash: [number, number] | undefined;
  readonly #exact: Map<string, number> = new Map();
  readonly #near: Map<string, number> = new Map();

  constructor(table: Table, column: Column) {
    const cellOf = columnCells(table, column);
    for (let row = 0; row < table.rowCount && !this.clash; row++) {
      const key = visibleForm(cellOf(row));
      if (isMissing(key)) continue;
      const earlier = this.#exact.get(key);
      if (earlier === undefined) {
        this.#exact.set(key, row);
        this.#near.set(nearForm(key), this.#near.has(nearForm(key)) ? -1 : row);
      } else if (rowCells(table, earlier).join("\n") !== rowCells(table, row).join("\n"))
        this.clash = [earlier, row];
    }
  }

  rowOf(cell: string): number {
    return this.#exact.get(visibleForm(cell)) ?? this.#near.get(nearForm(cell)) ?? -1;
  }
}

function candidates(
  { columns }: Table,
  wanted: string | undefined,
  others: readonly Column[],
): Column[] {
  if (wanted !== undefined) return [columnNamed(columns, wanted)];
  const shared = new Set(others.map(({ name }): string => looseForm(name)));
  const rank = ({ name, role }: Column): number =>
    (shared.has(looseForm(name)) ? 2 : 0) + (role === "identifier" ? 1 : 0);
  return columns
    .filter(({ range, isLocus }): boolean => !isLocus && range?.isWhole !== false)
    .sort((a, b): number => rank(b) - rank(a))
    .slice(0, mostCandidates);
}

function bestPair(table: Table, other: Table, { key, otherKey }: Keys): Pair | undefined {
  const step = Math.ceil(table.rowCount / sampleRows);
  const own = candidates(table, key, other.columns).map((column): [Column, string[]] => {
    const cellOf = columnCells(table, column);
    return [
      column,
      Array.from({ length: Math.ceil(table.rowCount / step) }, (_, i): string => cellOf(i * step)),
    ];
  });
  let best: { score: number; pair: Pair } | undefined;
  for (const theirs of candidates(other, otherKey, table.columns)) {
    const index = new KeyIndex(other, theirs);
    for (const [ours, cells] of own) {
      const found = cells
        .map((cell): number => index.rowOf(cell))
        .filter((row): boolean => row >= 0);
      const isNamesake = looseForm(ours.name) === looseForm(theirs.name);
      // Small whole numbers match by chance, so they need more to go on.
      const areNames = ours.role === "identifier" || !ours.numbers;
      const isGiven = key !== undefined && otherKey !== undefined;
      if (!isGiven && (found.length === 0 || !(isNamesake || areNames || key !== undefined))) {
        continue;
      }
      const score =
        found.length / cells.length +
        (isNamesake ? 0.6 : 0) +
        (ours.numbers ? 0 : 0.1) -
        (index.clash ? 1 : 0);
      if (!best || score > best.score) best = { score, pair: [ours, theirs, index] };
    }
  }
  return best?.pair;
}

function gathered(column: Column, matches: Int32Array): Partial<Column> {
  const { numbers, codes } = column;
  if (numbers) {
    const values = new Float64Array(matches).map((row): number => numbers[row] ?? Number.NaN);
    return { numbers: values, ...rangeOf(values) };
  }
  const values = codes ? matches.map((row): number => codes[row] ?? -1) : matches;
  const missingCount = values.reduce((count, value): number => count + (value < 0 ? 1 : 0), 0);
  return { missingCount, ...(codes && { codes: values }) };
}

function describeClash(other: Table, column: Column, [first, second]: [number, number]): string {
  const key = quoted(columnCells(other, column)(first));
  return `In the second file, rows ${formatCount(first + 1)} and ${formatCount(second + 1)} differ but both have ${key} in ${quoted(column.name)}. Remove one, or choose another key.`;
}

/** If the keys do not serve, the table comes back as it was, with a notice and `joined.problem`. */
export function joinTables(table: Table, other: Table, keys: Keys): Table {
  const [ours, theirs, index] = bestPair(table, other, keys) ?? [];
  const joined: Joined = {
    key: ours?.name ?? keys.key,
    otherKey: theirs?.name ?? keys.otherKey,
    otherNames: namesOf(other.columns),
    matchedRows: 0,
  };
  const unjoined = (problem: string): Table => ({
    ...table,
    joined: { ...joined, problem },
    notices: [...table.notices, { code: "not-joined", message: problem }],
  });
  if (!ours || !theirs || !index) {
    return unjoined(
      "No column of the second file matches one of the first. Choose the key column of each.",
    );
  }
  if (index.clash) return unjoined(describeClash(other, theirs, index.clash));
  const cellOf = columnCells(table, ours);
  const matches = new Int32Array(table.rowCount).map((_, row): number => index.rowOf(cellOf(row)));
  const matchedRows = matches.reduce((count, row): number => count + (row >= 0 ? 1 : 0), 0);
  if (matchedRows === 0) {
    return unjoined(
      `No value of ${quoted(ours.name)} is found in the second file's ${quoted(theirs.name)}. Choose other key columns.`,
    );
  }

  const file = other.files[0]!;
  const rowStarts = Uint32Array.from(
    matches,
    (row): number => file.rowStarts[row] ?? file.bytes.length,
  );
  const taken = new Map(table.columns.map(({ name }): [string, number] => [name, 1]));
  const added = other.columns
    .filter((column): boolean => column !== theirs)
    .map(
      (column): Column => ({
        ...column,
        ...gathered(column, matches),
        name: uniqueName(column.name, taken),
        ownName: column.name,
        file: table.files.length,
      }),
    );
  const unmatched = table.rowCount - matchedRows;
  const notices: Notice[] = [
    {
      code: "joined",
      message: `Added ${plural(added.length, "column")} from the second file, matching ${quoted(ours.name)} to its ${quoted(theirs.name)}.${unmatched > 0 ? ` ${plural(unmatched, "row has", "rows have")} no match.` : ""}`,
    },
    ...other.notices.map(
      ({ code, message }): Notice => ({ code, message: `Second file: ${message}` }),
    ),
  ];
  return {
    ...table,
    columns: [...table.columns, ...added],
    files: [...table.files, { ...file, rowStarts }],
    notices: [...table.notices, ...notices],
    joined: { ...joined, matchedRows },
  };
}
