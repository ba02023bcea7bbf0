import { expect, test } from "vitest";
import { joinTables } from "../../web/io/join-tables.js";
import { cut } from "../../web/queries/clustering.js";
import { overview } from "../../web/queries/table.js";
import { jobOf, session } from "../support/session.js";
import { labelled, lines, read, valuesOf } from "./support.js";

const main = "sample,x,y / S1,0,0 / S2,0,1.5 / S3,9,9 / S4,9,8";

async function joined(other: string, keys = {}, first = main) {
  return joinTables(await read(lines(first)), await read(lines(other)), keys);
}

test("the key is found under another name, order, letter case and dialect", async () => {
  const table = await joined(
    "site;x;strain / north;2,5;s3 / south;1,5;S1 / west;7;S9 / north;4;S4 ",
  );
  expect(table.joined).toMatchObject({ key: "sample", otherKey: "strain", matchedRows: 3 });
  expect(valuesOf(table)).toMatchObject({
    site: ["south", null, "north", "north"],
    x_2: [1.5, null, 2.5, 4],
  });
  expect(await (await labelled(table)).blob.text()).toBe(
    lines(
      "sample,x,y,site,x_2,cluster / S1,0,0,south,1.5,1 / S2,0,1.5,,,2 / S3,9,9,north,2.5,3 / S4,9,8,north,4,4",
    ),
  );
});

test("many rows may share a key, and zeros that a spreadsheet dropped do not matter", async () => {
  const table = await joined(
    "zip,town / 501,Holt / 1001,Agawam",
    {},
    "zip,n / 00501,1 / 01001,2 / 00501,3",
  );
  expect(valuesOf(table).town).toEqual(["Holt", "Agawam", "Holt"]);
});

test("blank keys match nothing", async () => {
  const table = await joined("id,v / a,1 / ,2", {}, "id,n / a,1 / ,2");
  expect(valuesOf(table).v).toEqual([1, null]);
});

test.each([
  ["sample,site / S1,north / S1,south / S2,west", /rows 1 and 2 differ but both have "S1"/],
  ["code,site / T1,north / T2,south", /No column/],
])("%s is not joined, and says why", async (other, problem) => {
  const table = await joined(other);
  expect(table.columns.length).toBe(3);
  expect(table.notices.at(-1)).toEqual({
    code: "not-joined",
    message: expect.stringMatching(problem),
  });
});

test("the keys can be given", async () => {
  const table = await joined("n,word / 9,nine / 0,zero", { key: "x", otherKey: "n" });
  expect(valuesOf(table).word).toEqual(["zero", "zero", "nine", "nine"]);
});

test("joined columns describe the rows, and are clustered only when chosen", async () => {
  const plain = jobOf(lines(main), { algorithm: "mst", k: 2 });
  const withWeights = (id: string, weights: string, columns?: string[]) => {
    const data = new Blob([`sample,w\n${[...weights].map((w, i) => `S${i + 1},${w}`).join("\n")}`]);
    return {
      source: { ...plain.source, join: { id, data } },
      settings: { ...plain.settings, columns },
    };
  };
  const { treeId, labels } = await cut(session, plain);
  expect(await cut(session, withWeights("a", "1999"))).toMatchObject({ treeId, labels });
  expect(await overview(session, withWeights("a", "1999"))).toMatchObject({
    chosen: ["x", "y"],
    joined: { matchedRows: 4 },
  });
  expect([...(await cut(session, withWeights("a", "1999", ["w"]))).labels]).toEqual([2, 1, 1, 1]);
  expect([...(await cut(session, withWeights("b", "9919", ["w"]))).labels]).toEqual([1, 1, 2, 1]);
});
