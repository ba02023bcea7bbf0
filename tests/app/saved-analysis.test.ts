import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fromRecord, toRecord } from "../../web/app/saved/analysis-file.js";
import { pack, unpack } from "../../web/app/saved/container.js";

const data = Uint8Array.from({ length: 300_000 }, (_, i) => (i * i) % 251);
const analysis = {
  source: {
    id: "a",
    name: "données.csv",
    data: new Blob([data]),
    read: { separator: ";" },
    join: { id: "b", data: new Blob(["id,place\n1,Åre\n"]), key: "id" },
  },
  settings: { algorithm: "mst", k: 2 },
  edits: [{ source: 0, target: 1, cut: true }],
  names: [{ row: 2, slot: 4, name: "Север\n" }],
  slots: Int32Array.of(-1, 4, 0),
};
const record = toRecord(analysis, { axes: "tree", edges: false });
const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());
const saved = await bytesOf(await pack(record));
const open = async (bytes) => fromRecord(await unpack(new Blob([bytes])));
const damaged = { code: "damaged-analysis" };

test("a saved analysis holds its files byte for byte, and all that the user chose", async () => {
  const { source, ...rest } = await open(saved);
  const { source: _, ...expected } = analysis;
  expect(rest).toEqual(expected);
  expect(source).toMatchObject({
    name: "données.csv",
    read: { separator: ";" },
    view: { axes: "tree", edges: false },
    join: { key: "id" },
  });
  expect((await bytesOf(source.data)).equals(data)).toBe(true);
  expect(await source.join.data.text()).toBe("id,place\n1,Åre\n");
});

test("a file that is cut short or has a byte changed is refused", async () => {
  for (let at = 30; at < saved.length; at += 61) {
    await expect(open(saved.subarray(0, at))).rejects.toMatchObject(damaged);
    const changed = Buffer.from(saved);
    changed[at] ^= 0x10;
    await expect(open(changed)).rejects.toMatchObject(damaged);
  }
});

test("a file whose parts do not add up is refused", async () => {
  const start = saved.indexOf("\n") + 1;
  const body = gzipSync(gunzipSync(saved.subarray(start)).subarray(0, -1));
  const file = Buffer.concat([saved.subarray(0, start), body]);
  await expect(open(file)).rejects.toMatchObject(damaged);
});

test("a newer file is told from a damaged one, whatever follows its first line", async () => {
  await expect(open("Coppice analysis 2\n???")).rejects.toMatchObject({ code: "newer-analysis" });
});

test("a table is not taken for a saved analysis", async () => {
  expect(await unpack(new Blob(["Coppice analysis,x\n1,2\n"]))).toBeUndefined();
});

test.each([
  { settings: { algorithm: "mst", k: -1 } },
  { settings: { colour: "red" } },
  { read: { header: "yes" } },
  { edits: [{ source: -1, target: 1, cut: true }] },
  { names: [{ row: 0, slot: 0.5, name: "" }] },
  { view: { axes: ["x"] } },
  { data: "x,y" },
])("a record with %j is refused", (change) => {
  expect(() => fromRecord({ ...record, ...change })).toThrow(/damaged/);
});
