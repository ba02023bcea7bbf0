import { effect } from "@preact/signals-core";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { afterStroke, sourceOf } from "../../web/app/playground/drawing.js";
import { cancelled } from "../../web/model/errors.js";
import * as queries from "../../web/queries/index.js";
import { fileSource } from "../../web/state/analysis.js";
import { Store } from "../../web/state/store.js";
import { session } from "../support/session.js";

/** A store over a session in this process. Each request first waits for `gate`. */
function newStore(gate = () => Promise.resolve()) {
  let queue = Promise.resolve();
  const asked = [];
  const ask = (query, job, args, { signal } = {}) => {
    const answer = queue.then(gate).then(() => {
      if (signal?.aborted) throw cancelled();
      asked.push(query);
      return { ...queries }[query](session, job, ...args);
    });
    queue = answer.catch(() => {});
    return answer;
  };
  const remote = { ask, close() {} };
  return { store: new Store(remote), asked, remote };
}

const line = (...xs) => fileSource(new Blob([`x\n${xs.map((x) => x + 0.5).join("\n")}\n`]), "line");
const groups = () => line(0, 1, 2, 3, 20, 21, 22, 70, 71);
const labelsOf = async (store) => [...(await store.settled()).cut.labels].join("");

async function opened(k = 2) {
  const made = newStore();
  made.store.open(groups(), { algorithm: "mst", k });
  await made.store.settled();
  return made;
}

test("a re-cut keeps the tree, and a drag is one step to undo", async () => {
  const { store, asked } = await opened();
  for (const k of [5, 4, 3]) store.set({ k });
  expect(await labelsOf(store)).toBe("111122233");
  expect(asked.filter((query) => query === "tree")).toHaveLength(1);
  store.undo();
  expect(await labelsOf(store)).toBe("111111122");
  expect(store.canUndo.value).toBe(false);
  store.redo();
  expect(await labelsOf(store)).toBe("111122233");
});

test("a refused setting keeps the last good result and leaves no step to undo", async () => {
  const { store } = await opened();
  store.set({ k: 50 });
  expect(await labelsOf(store)).toBe("111111122");
  expect(store.error.value.code).toBe("too-many-clusters");
  expect(store.chosen.value.settings.k).toBe(2);
  expect(store.canUndo.value).toBe(false);
});

test("a refused file is set aside, and can be taken up with other settings", async () => {
  const { store } = await opened();
  store.open(line(1, 2, 9), { algorithm: "mst", k: 4 });
  expect(await labelsOf(store)).toBe("111111122");
  store.takeUp();
  expect(store.isCurrent.value).toBe(false);
  store.set({ k: 2 });
  expect(await labelsOf(store)).toBe("112");
});

test("a name follows its cluster through a merge and back", async () => {
  const { store } = await opened(3);
  store.rename(3, "far");
  store.set({ k: 2 });
  await store.settled();
  expect([...store.names.value]).toEqual([[2, "far"]]);
  store.set({ k: 1 });
  await store.settled();
  store.set({ k: 3 });
  await store.settled();
  expect([...store.names.value]).toEqual([[3, "far"]]);
});

test("one click restores an edge cut by hand, also once the algorithm cuts it too", async () => {
  const { store } = await opened();
  const secondLongest = 6;
  const flip = () => {
    store.editEdge(secondLongest);
    return labelsOf(store);
  };
  expect(await flip()).toBe("111122233");
  expect(await flip()).toBe("111111122");
  expect(store.chosen.value.edits).toEqual([]);
  await flip();
  store.set({ k: 3 });
  await store.settled();
  expect(await flip()).toBe("111111122");
});

test("a followed answer is never about an earlier cut", async () => {
  const { store } = await opened();
  const asked = store.follow("cut", () => []);
  const seen = [];
  const stop = effect(() => {
    const { answer } = asked.value;
    if (answer) seen.push([answer.clusterCount, store.outcome.value.cut.clusterCount]);
  });
  await vi.waitFor(() => expect(seen).toHaveLength(1));
  store.set({ k: 3 });
  await vi.waitFor(() => expect(seen.at(-1)).toEqual([3, 3]));
  stop();
  expect(seen.filter(([answered, shown]) => answered !== shown)).toEqual([]);
});

/** A store whose pictures report `secondsLeft` and then last until they are stopped. */
async function withSlowPictures(secondsLeft) {
  const { store, remote } = await opened();
  const quick = remote.ask;
  const signals = [];
  remote.ask = (query, job, args, control) => {
    if (query !== "picture") return quick(query, job, args, control);
    signals.push(control.signal);
    control.onProgress({ stage: "Placing rows", fraction: 0.1, secondsLeft });
    return new Promise((_, reject) => {
      control.signal.onabort = () => reject(cancelled());
    });
  };
  const asked = store.follow("picture", () => []);
  const stop = effect(() => void asked.value);
  await vi.waitFor(() => expect(signals).toHaveLength(1));
  return { store, asked, signals, stop };
}

test("a slow question shows its progress, and can be cancelled and asked again", async () => {
  const { store, asked, signals, stop } = await withSlowPictures(90);
  await expect.poll(() => store.progress.value?.secondsLeft, { timeout: 30_000 }).toBe(90);
  store.cancel();
  await vi.waitFor(() => expect(asked.value.error.code).toBe("cancelled"));
  expect([store.progress.value, store.isCurrent.value]).toEqual([undefined, true]);
  asked.value.retry();
  await vi.waitFor(() => expect(signals).toHaveLength(2));
  expect(asked.value.error).toBeUndefined();
  stop();
});

test.each([
  [1e6, true],
  [1e-6, false],
])(
  "without shared memory, an unwanted question with %d s left is stopped: %s",
  async (seconds, isStopped) => {
    const { store, signals, stop } = await withSlowPictures(seconds);
    vi.stubGlobal("SharedArrayBuffer", undefined);
    stop();
    vi.unstubAllGlobals();
    expect(signals[0].aborted).toBe(isStopped);
    store.cancel();
  },
);

test("a store with no undo lets go of former data", async () => {
  const store = new Store(newStore().remote, { undoSteps: 0 });
  for (const source of [groups(), groups()]) store.open(source, { algorithm: "mst", k: 2 });
  await store.settled();
  expect(store.canUndo.value).toBe(false);
});

test("a drawing's clusters keep their colours as it grows, and an empty one is no failure", async () => {
  const { store } = newStore();
  const place = (drawing, ...xs) =>
    afterStroke(drawing, { tool: "place", points: xs.map((x) => [x, 5]), radius: [1, 1] });
  const first = place([], 1, 2, 3, 50, 51);
  store.open(sourceOf(first), { algorithm: "mst", k: 2 });
  expect([...(await store.settled()).slots]).toEqual([-1, 0, 1]);
  store.open(sourceOf(place(first, 52, 53)), { algorithm: "mst", k: 2 });
  expect([...(await store.settled()).slots]).toEqual([-1, 1, 0]);
  store.open(sourceOf(afterStroke(first, { tool: "erase", points: [[0, 5]], radius: [60, 1] })));
  expect(await store.settled()).toBeUndefined();
  expect(store.error.value).toBeUndefined();
});

test("whatever is done while work is under way, the result on show is the chosen one's", async () => {
  const actions = [
    (store) => store.set({ k: 3 }),
    (store) => store.set({ k: 50 }),
    (store) => store.set({ threshold: 5 }),
    (store) => store.set({ metric: "manhattan" }),
    (store) => store.setAlgorithm("genie", { k: 2 }),
    (store) => store.open(line(1, 2, 9, 30), { algorithm: "mst", k: 2 }),
    (store) => store.open(fileSource(new Blob([]), "empty")),
    (store) => store.editEdge(0),
    (store) => store.rename(1, "first"),
    (store) => store.cancel(),
    (store) => store.undo(),
    (store) => store.redo(),
  ];
  const step = fc.tuple(fc.nat(actions.length - 1), fc.nat(4));
  const pause = () => new Promise(setImmediate);
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 8 }), async (steps) => {
      const { store } = newStore(pause);
      store.open(groups(), { algorithm: "mst", k: 2 });
      await store.settled();
      for (const [action, pauses] of steps) {
        actions[action](store);
        for (let i = 0; i < pauses; i++) await pause();
      }
      const { cut } = await store.settled();
      expect(store.isCurrent.value).toBe(true);
      const fresh = await store.ask("cut", [], store.chosen.value);
      expect(cut.labels).toEqual(fresh.labels);
    }),
    { seed: 1, numRuns: 300 },
  );
});
