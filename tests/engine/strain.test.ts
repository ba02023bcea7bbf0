import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { generate } from "../../bench/shapes.js";
import { algorithms } from "../../web/algorithms/index.js";
import { cancelled } from "../../web/model/errors.js";
import { curves, cut, engine, trace } from "../../web/queries/clustering.js";
import { jobOf, session } from "../support/session.js";

const names = algorithms.map(({ name }) => name);
const quiet = () => {};

test.each(names)(
  "%s can be cancelled at each stage, and then gives its usual result",
  async (algorithm) => {
    const sample = generate("blobs", 600, 3);
    const stages = new Set<string>();
    session.task = { threads: 2, report: (stage) => void stages.add(stage) };
    const expected = await cut(session, jobOf(sample, { algorithm }));
    expect(stages.size).toBeGreaterThan(2);
    for (const stopAt of stages) {
      const job = jobOf(sample, { algorithm });
      const report = (stage: string) => {
        if (stage === stopAt) throw cancelled();
      };
      session.task = { threads: 2, report };
      await expect(cut(session, job), stopAt).rejects.toMatchObject({ code: "cancelled" });
      session.task = { threads: 2, report: quiet };
      expect((await cut(session, job)).labels, stopAt).toEqual(expected.labels);
    }
  },
);

test("200 runs in a row do not grow the heap", async () => {
  session.task = { threads: 1, report: quiet };
  const sample = generate("blobs", 300, 3);
  const runAll = async (count: number) => {
    for (let run = 0; run < count; run++) {
      const job = jobOf(sample, { algorithm: names[run % names.length] });
      for (const query of [cut, trace, curves]) await query(session, job);
      await expect(cut(session, jobOf(sample, { algorithm: "mst", k: 999 }))).rejects.toThrow();
    }
    return engine(session);
  };
  const before = await runAll(20);
  const after = await runAll(200);
  expect(after.heapBytes).toBe(before.heapBytes);
  // The heap has room to spare, in which a small leak would hide.
  expect(after.usedBytes - before.usedBytes).toBeLessThan(1000);
});

/** Runs statements with the built library, in a process with 64 MB each of core and script heap. */
function underCap(statements: string) {
  const library = new URL("../../dist/lib/library/node.js", import.meta.url);
  const script = `import("${library}").then(async ({ cluster, readTable }) => {
    const outcome = (work) => work.then((result) => result.clusterCount, (error) => error.code);
    const points = (rows) => ({ values: new Float64Array(rows * 2).map((_, i) => Math.sin(i) * i), dimensions: 2 });
    const small = () => outcome(cluster(points(100), { algorithm: "mst", k: 3 }));
    console.log(JSON.stringify(${statements}));
  })`;
  const cap = ["--wasm-max-mem-pages=1024", "--max-old-space-size=64"];
  const { stdout, stderr } = spawnSync(process.execPath, [...cap, "-e", script], {
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

test("running out of memory is a coded error, and the next job works", () => {
  const outcomes = underCap(`[
    await outcome(cluster(points(700_000), { algorithm: "mst", threads: 2 })), await small(),
    await outcome(cluster(points(5_000_000), { algorithm: "hdbscan" })), await small()]`);
  expect(outcomes).toEqual(["out-of-memory", 3, "out-of-memory", 3]);
});

test("inputs past the limits are refused under a cap on memory", () => {
  const outcomes = underCap(`[
    await outcome(cluster({ values: new Float64Array(10_000_001), dimensions: 1 })),
    await outcome(cluster({ values: new Float64Array(40_002), dimensions: 20_001 })),
    await outcome(readTable(Buffer.alloc(20_000_020, "1\\n"))),
    await outcome(readTable("1,".repeat(20_001) + "1\\n")),
    await outcome(readTable(new Uint8Array(501 * 2 ** 20))),
    await small()]`);
  expect(outcomes).toEqual([
    "too-many-rows",
    "too-many-columns",
    "too-many-rows",
    "too-many-columns",
    "file-too-large",
    3,
  ]);
});
