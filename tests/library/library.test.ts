import { execFileSync } from "node:child_process";
import { openAsBlob, readFileSync } from "node:fs";
import { CoppiceError, cluster, fit, readTable, writeTable } from "coppice";
import { describe, expect, test } from "vitest";
import { generate } from "../../bench/shapes.js";

const line = () => ({ values: new Float64Array([0, 1, 2, 10, 11, 30]), dimensions: 1 });
const csv = "name,x,y\na,0,0\nb,0,1\nc,1,0\nd,9,9\ne,9,8\n";
const blobs = (rows: number, dimensions = 2) => ({
  values: generate("blobs", rows, dimensions).values,
  dimensions,
});

async function failure(call: Promise<unknown>) {
  const error = await call.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(CoppiceError);
  return error as CoppiceError;
}

describe("cluster", () => {
  test("labels rows by decreasing cluster size, and marks the cut edges", async () => {
    const { labels, clusterCount, edges } = await cluster(line(), { algorithm: "mst", k: 3 });
    expect(labels).toEqual(new Int32Array([1, 1, 1, 2, 2, 3]));
    expect(clusterCount).toBe(3);
    expect([...edges.weight]).toEqual([1, 1, 1, 8, 19]);
    expect([...edges.cut]).toEqual([0, 0, 0, 1, 1]);
  });

  test.each(["mst", "hybrid", "rock", "genie", "lumbermark", "hdbscan"] as const)(
    "%s gives the same result from its own settings",
    async (algorithm) => {
      const table = await readTable(readFileSync("public/samples/zoo.csv"));
      const data = algorithm === "rock" ? table : blobs(400);
      const first = await cluster(data, { algorithm });
      const again = await cluster(data, JSON.parse(JSON.stringify(first.settings)));
      expect(again.labels).toEqual(first.labels);
      expect(again.settings).toEqual(first.settings);
    },
  );

  test("leaves the caller's array as it is, and free to reuse at once", async () => {
    const buffer = new Float64Array([99, 0, 1, 10, 99]);
    const values = buffer.subarray(1, 4);
    const first = cluster({ values, dimensions: 1 }, { algorithm: "mst", k: 2 });
    values.set([0, 9, 10]);
    const second = cluster({ values, dimensions: 1 }, { algorithm: "mst", k: 2 });
    expect([...(await first).labels]).toEqual([1, 1, 2]);
    expect([...(await second).labels]).toEqual([2, 1, 1]);
    expect([...buffer]).toEqual([99, 0, 9, 10, 99]);
  });

  test("keeps concurrent calls apart, failures among them", async () => {
    const calls = [1, 2, 99, 3].map((k) => cluster(line(), { algorithm: "mst", k }));
    const answers = calls.map((call) =>
      call.then(
        (result) => result.clusterCount,
        (error) => error.code,
      ),
    );
    expect(await Promise.all(answers)).toEqual([1, 2, "too-many-clusters", 3]);
  });

  test("reports progress, can be cancelled, and works afterwards", async () => {
    const controller = new AbortController();
    const onProgress = ({ fraction }: { fraction: number }) => {
      if (fraction >= 0 && fraction <= 1) controller.abort();
    };
    const call = cluster(blobs(50_000, 20), { signal: controller.signal, onProgress, threads: 1 });
    expect((await failure(call)).code).toBe("cancelled");
    expect((await cluster(line(), { threshold: 5 })).clusterCount).toBe(3);
  });

  test.each<[string, unknown, unknown, RegExp]>([
    ["invalid-data", undefined, {}, /readTable/],
    ["invalid-data", [[1, 2]], {}, /values, dimensions/],
    ["invalid-data", Promise.resolve(), {}, /await/],
    ["invalid-data", { values: [1, null], dimensions: 1 }, {}, /values\[1\]/],
    ["invalid-data", { values: new BigInt64Array(2), dimensions: 1 }, {}, /values\[0\]/],
    ["invalid-data", { values: [1, 2] }, {}, /dimensions/],
    ["invalid-option", line(), null, /an object/],
    ["invalid-option", line(), { algorithm: "kmeans" }, /one of .*mst/],
    ["invalid-option", line(), { algorithm: "mst", theta: 0.5 }, /belongs to rock/],
    ["invalid-option", line(), { k: 1.5 }, /whole number/],
    ["invalid-option", line(), { k: "3" }, /not "3"/],
    ["invalid-option", line(), { k: 2, threshold: 1 }, /not both/],
    ["invalid-option", line(), { clusters: 2 }, /no option "clusters"/],
    ["invalid-option", line(), { separator: ";" }, /readTable/],
    ["invalid-option", line(), { threads: 0 }, /threads/],
    ["invalid-option", line(), { signal: true }, /AbortSignal/],
    ["invalid-option", line(), { onProgress: 1 }, /function/],
    ["invalid-option", line(), { columns: () => {} }, /list/],
  ])("refuses with %s: case %#", async (code, data, options, message) => {
    const error = await failure(cluster(data as never, options as never));
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test.each([
    [[1, Number.NaN], 1],
    [[1, Number.POSITIVE_INFINITY], 1],
    [[1, 2, 3], 2],
    [[1, 2], 0],
    [[1, 2, 3], 1.5],
    [[], 2],
  ])("refuses the matrix %j of %d columns as bad input", async (values, dimensions) => {
    expect((await failure(cluster({ values, dimensions }))).code).not.toBe("internal");
  });
});

describe("tables", () => {
  test("text, bytes and Blobs are read alike", async () => {
    const path = "public/samples/zoo.csv";
    const bytes = new Uint8Array(readFileSync(path));
    const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
    shared.set(bytes);
    const inputs = [bytes, bytes.buffer, shared, new File([bytes], "zoo"), await openAsBlob(path)];
    const expected = await readTable(readFileSync(path, "utf8"));
    expect(expected.rowCount).toBe(101);
    for (const input of inputs) expect((await readTable(input)).columns).toEqual(expected.columns);
  });

  test("reading takes its options, and refuses others", async () => {
    expect((await readTable(csv, { header: false })).rowCount).toBe(6);
    expect((await failure(readTable(csv, { k: 2 } as never))).message).toMatch(/no option "k"/);
    expect((await failure(readTable("data/points.csv"))).message).toMatch(/not its path/);
    const { blob } = await writeTable(await readTable(csv), [1, 1, 1, 2, 2], { format: "xlsx" });
    expect((await readTable(blob, { sheet: 1 })).rowCount).toBe(5);
    expect((await failure(readTable(7 as never))).code).toBe("invalid-data");
    expect((await failure(readTable(csv, { signal: AbortSignal.abort() }))).code).toBe("cancelled");
  });

  test("writeTable adds the labels to the rows as they came", async () => {
    const table = await readTable(csv);
    const { labels } = await cluster(table, { algorithm: "mst", k: 2 });
    const { blob } = await writeTable(table, labels);
    expect((await blob.text()).split(/\r?\n/).slice(0, 6)).toEqual([
      "name,x,y,cluster",
      ...["a,0,0,1", "b,0,1,1", "c,1,0,1", "d,9,9,2", "e,9,8,2"],
    ]);
    expect((await failure(writeTable(table, [1]))).message).toMatch(/1 label for 5 rows/);
  });
});

describe("fit", () => {
  test("cuts one tree again, as cluster would", async () => {
    const data = blobs(2000);
    const tree = await fit(data, { algorithm: "mst", k: 2 });
    const changes = [{ k: 7 }, { threshold: 0.5 }, { algorithm: "hdbscan" as const }, { k: 3 }];
    const cuts = await Promise.all(changes.map((change) => tree.cut(change)));
    for (const [i, change] of changes.entries()) {
      const { labels, edges } = await cluster(data, { algorithm: "mst", ...change } as never);
      expect(cuts[i]!.labels).toEqual(labels);
      expect(cuts[i]!.edges).toEqual(edges);
    }
    expect(cuts[0]!.edges.weight).toBe(tree.result.edges.weight);
    tree.close();
    expect((await failure(tree.cut())).code).toBe("closed");
  });

  test("describes its clusters", async () => {
    const rows = Array.from(
      { length: 40 },
      (_, i) => `${(i % 2) * 50 + (i % 7)},${i % 5},${i % 2 ? "odd" : "even"}`,
    );
    const table = await readTable(["x,y,kind", ...rows, "500,0,odd"].join("\n"));
    const tree = await fit(table, { threshold: 20, columns: ["x", "y"] });
    const profiles = await tree.profiles();
    expect(profiles.map(({ size }) => size)).toEqual([20, 20, 1]);
    expect(profiles[0]!.traits.map(({ column }) => column)).toContain("kind");
    const { headings, rows: crossed } = await tree.crosstab("kind", { k: 2 });
    expect(headings).toEqual(["even", "odd"]);
    expect(crossed.map(({ counts }) => counts)).toEqual([
      [20, 20],
      [0, 1],
    ]);
    expect([...(await tree.outliers({ k: 1 })).rows]).toEqual([40]);
  });

  test("scores and exports its cuts", async () => {
    const tree = await fit(await readTable(csv), { algorithm: "mst", k: 2 });
    expect((await tree.scores()).clusters[1]).toMatchObject({ size: 2, centre: [9, 8.5] });
    expect((await tree.agreement([5, 5, 5, 4, 4])).adjustedRand).toBe(1);
    expect((await tree.agreement([5, 5, 5, 4, 4], { k: 1 })).adjustedRand).toBe(0);
    const { blob } = await tree.export("csv", { k: 1, names: new Map([[1, "all"]]) });
    expect(await blob.text()).toMatch(/^e,9,8,1,all\r?$/m);
    expect((await failure(tree.export("pdf" as never))).code).toBe("invalid-option");
  });
});

test("a process exits by itself, with a fit left open and threads started", () => {
  const script = `import { fit } from "coppice";
    const values = Float64Array.from({ length: 60000 }, (_, i) => Math.sin(i * i));
    const tree = await fit({ values, dimensions: 2 }, { algorithm: "mst", k: 4, threads: 2 });
    console.log(tree.result.clusterCount);`;
  const args = ["--input-type=module", "--eval", script];
  expect(execFileSync(process.execPath, args, { encoding: "utf8", timeout: 60_000 })).toBe("4\n");
});
