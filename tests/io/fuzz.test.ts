// Mangled files give a table or a coded error. A hang would run into the test's time limit.
import { expect, test } from "vitest";
import { tableFeatures } from "../../web/features/table-features.js";
import { joinTables } from "../../web/io/join-tables.js";
import { tableFor } from "../../web/io/read-table.js";
import { summariseColumn } from "../../web/io/summarise-column.js";
import { CoppiceError } from "../../web/model/errors.js";
import { metrics } from "../../web/model/options.js";
import { labelled, lines, quiet, read, seeded } from "./support.js";

const runs = Number(process.env.FUZZ_RUNS ?? 1500);
const seeds = [
  'Report /  / id,name,x,when / ,,mm, / 1,"Li, A",1.5,2024-01-31 / 2,Bo,-2e3,1/2/24 / 3,Cy,NA, / Total,,3,',
  "sep=; / lat;lon;p / 1,5;2.000,5;5% / 40°30′N;3;$4 / 7;8;9",
  "# a b c / 1 2 3 /  4  5 6 / 7 8 9",
  "milk,bread / tea / bread,jam,milk / jam,tea / milk",
  "item1,item2,cluster / a,,1 / b,a,2 / a,,1",
  "\tA\tB\tC / A\t0\t1\t2 / B\t1\t0\t3 / C\t2\t3\t0",
  "ST,abcZ,bglA,catE,dapE,datA / 1,1,2,LNF,0,4 / 2,1,INF-3,1,5,4",
  '[{"a":1,"b":{"c":[1,2]}},{"a":null,"d":"x"}]',
  '{"a":[1,2],"b":{"0":1}}',
  '{"a":1} / {"a":2} / [3]',
  '"a,b" / "1,2" / "3,4"',
].map(lines);
const pieces = [
  ...',;\t| "\n\r.-+=#e0 9%{}[]:\0é\ufeff',
  "\r\n",
  '""',
  "1e999",
  "Total",
  "NA",
  "null",
  "007",
  "9".repeat(20),
  "__proto__",
];
const readings = [
  {},
  {},
  {},
  { header: true },
  { header: false },
  { baskets: true },
  { separator: " " },
  { decimal: "," },
  { headerRow: 2 },
  { dataRow: 3 },
  { footerRows: 2 },
  { roles: ["*=category"] },
  { roles: ["x1=date"] },
  { roles: ["*=latitude"] },
  { encoding: "utf-16le" },
] as const;

test("no mangled file crashes reading, choosing, joining or writing", async () => {
  const random = seeded(5);
  const below = (count: number) => Math.floor(random() * count);
  const pick = <T>(from: readonly T[]) => from[below(from.length)];
  const other = await read(lines("id,name,z / 1,Bo,5 / 2,Cy,6"));
  const crashes: string[] = [];
  let tables = 0;
  for (let run = 0; run < runs; run++) {
    let text = pick(seeds);
    for (let edits = below(7); edits > 0; edits--) {
      const at = below(text.length + 1);
      const added = pick([pick(pieces), pick(pieces), "", pick(seeds).slice(below(30), below(60))]);
      text = text.slice(0, at) + added + text.slice(at + pick([0, 0, 1, 5, 40]));
    }
    const bytes = Buffer.from(text);
    if (below(20) === 0) bytes[below(bytes.length)] = below(256);
    const options = {
      metric: pick([undefined, undefined, pick(metrics)]),
      missing: pick([[], ["1", "Bo"]]),
    };
    const reading = pick(readings);
    try {
      const first = await read(bytes, reading);
      const table = tableFor(below(4) ? first : joinTables(first, other, {}), options, quiet);
      for (const column of table.columns) summariseColumn(column, table.rowCount);
      await labelled(table);
      const { values, dimensions, offsets } = tableFeatures(table, options);
      expect(offsets ? offsets.length - 1 : values.length / dimensions).toBe(table.rowCount);
      expect(values.some((value) => Math.abs(value) === Number.POSITIVE_INFINITY)).toBe(false);
      tables++;
    } catch (thrown) {
      if (!(thrown instanceof CoppiceError)) {
        crashes.push(`${JSON.stringify([text, reading, options])} ${thrown.stack.slice(0, 200)}`);
      }
    }
  }
  expect(crashes.slice(0, 5)).toEqual([]);
  expect(tables).toBeGreaterThan(runs / 4);
});
