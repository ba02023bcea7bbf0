import { describe, expect, test } from "vitest";
import { algorithms } from "../../web/algorithms/index.js";
import { describeTrait } from "../../web/model/trait-words.js";
import * as ask from "../../web/queries/index.js";
import { jobOf, session } from "../support/session.js";

const lines = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");
const tables = {
  "three rows": "x,y\n0.5,1.5\n0.7,1.4\n3.5,4.5",
  copies: `x,y\n${lines(40, (i) => `${(i % 3) * 2.5},${(i % 3) * 1.5}`)}`,
  "a grid with blanks": `x,y,kind\n${lines(64, (i) => `${i % 9 ? (i % 8) / 2 : ""},${(i >> 3) / 2},${i % 5 ? "" : "ab"[i % 2]}`)}`,
  "huge values": "x\n1e307\n1.1e307\n9e307\n9.1e307\n9.15e307",
  dates: `x,y,day\n${lines(30, (i) => `${(i % 2) * 9.5 + i / 50},${i / 7},2024-0${1 + (i % 2)}-1${i % 10}`)}`,
  distances: ",a,b,c,d\na,0,1,7,8\nb,1,0,6,7\nc,7,6,0,2\nd,8,7,2,0",
};

describe.each(Object.entries(tables))("%s", (_, csv) => {
  test.each(algorithms.map(({ name }) => name))(
    "is described without a gap under %s, after a change by hand",
    async (algorithm) => {
      const plain = jobOf(csv, { algorithm });
      const [{ source, target }, before] = [
        await ask.tree(session, plain),
        await ask.cut(session, plain),
      ];
      const job = {
        ...plain,
        edits: [{ source: source.at(-1)!, target: target.at(-1)!, cut: !before.cut.at(-1) }],
      };
      const { labels, sizes, clusterCount } = await ask.cut(session, job);
      expect((await ask.trace(session, job)).rowColoured.length).toBe(labels.length);

      const found = await ask.profiles(session, job, { first: 1, count: 99 }, 9);
      expect(found.map(({ typicalRow }) => labels[typicalRow])).toEqual(
        Array.from({ length: clusterCount }, (_, i) => i + 1),
      );
      const words = found.flatMap(({ traits }) => traits.map(describeTrait));
      expect(JSON.stringify(words)).not.toMatch(/NaN|undefined|Infinity|null/);

      for (const { name } of await ask.rowColumns(session, job)) {
        const { rows } = await ask.crosstab(session, job, name, { first: 0, count: 99 });
        expect(rows.map(({ counts }) => counts.reduce((a, b) => a + b))).toEqual([...sizes]);
      }
      expect((await ask.outliers(session, job, 9)).ratio.every(Number.isFinite)).toBe(true);
      expect((await ask.dendrogram(session, job, 8)).branches[0]!.size).toBe(source.length + 1);
    },
  );
});
