import { describe, expect, test } from "vitest";
import {
  chooseAlgorithm,
  downloadedPartition,
  dropFile,
  openPage,
  pickFile,
  setNumber,
  useSite,
  waitForClusters,
} from "../support/browser.js";
import { serveForTest } from "../support/foreign-page.js";
import { blobsCsv, blobsPartition } from "../support/tables.js";

const small = blobsCsv(300, 3);
const large = blobsCsv(20_000, 4);

/** The page shows the small file's result, hands it out, and can still cluster. */
async function expectSmallResult(page) {
  await waitForClusters(page, 3);
  await page.locator("#subject", { hasText: "small.csv" }).waitFor();
  expect(await downloadedPartition(page)).toBe(blobsPartition(300, 3));
}

/**
 * Acts within the page at the moment that the status first tells of a stage not in `passed`, so that
 * the work cannot outrun the test. Resolves `window.reached` to that stage, or to null at the result.
 */
function atNextStage(page, action, passed = []) {
  return page.evaluate(
    ([action, passed, small]) => {
      const actions = {
        cancel: () => document.querySelector("#result button").click(),
        kill: () => window.workers.at(-1).terminate(),
        drop: () => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([small], "small.csv"));
          dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
      };
      const status = document.querySelector('[role="status"]');
      window.reached = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          const stage = status.textContent.trim().replace(/(…|, about .*)$/, "");
          if (status.ariaBusy !== "true" || passed.includes(stage)) return;
          observer.disconnect();
          if (!document.querySelector("#result button")) return resolve(null);
          actions[action]();
          resolve(stage);
        });
        observer.observe(status, { subtree: true, childList: true, characterData: true });
      });
    },
    [action, passed, small],
  );
}

describe.each([
  ["threaded", true],
  ["single-thread", false],
])("on the %s build", (_, isolated) => {
  const open = useSite({ isolated });

  async function openSmall(options = {}) {
    const page = await open("", options);
    await pickFile(page, "small.csv", small);
    await waitForClusters(page, 3);
    return page;
  }

  test("cancelling at every stage goes back to the last result", async () => {
    const page = await openSmall();
    const stages = [];
    for (;;) {
      await atNextStage(page, "cancel", stages);
      await pickFile(page, "large.csv", large);
      const stage = await page.evaluate(() => window.reached);
      if (stage === null) break;
      stages.push(stage);
      await page.getByText("was cancelled").waitFor();
      await expectSmallResult(page);
    }
    expect(stages.length).toBeGreaterThan(3);
    await waitForClusters(page, 4);
    expect(await downloadedPartition(page)).toBe(blobsPartition(20_000, 4));
  });

  test("a second file, and a slider dragged during a fit, leave only the last choice's result", async () => {
    const page = await open();
    await atNextStage(page, "drop", ["Working"]);
    await dropFile(page, "large.csv", large);
    expect(await page.evaluate(() => window.reached)).not.toBeNull();
    await expectSmallResult(page);

    await pickFile(page, "large.csv", large);
    await waitForClusters(page, 4);
    const wasBusy = await page.evaluate(async () => {
      const set = (selector, value, type) => {
        const control = document.querySelector(`#controls ${selector}`);
        control.value = value;
        control.dispatchEvent(new Event(type));
      };
      set("select", "mst", "change");
      const { ariaBusy } = document.querySelector('[role="status"]');
      for (const k of [2, 3, 9, 15, 11, 7]) {
        set('[type="range"]', k, "input");
        await new Promise(setTimeout);
      }
      return ariaBusy;
    });
    expect(wasBusy).toBe("true");
    await waitForClusters(page, 7);
    expect(new Set((await downloadedPartition(page)).split(",")).size).toBe(7);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("running out of memory is an error, and the page works on", async () => {
    const page = await openSmall();
    await expectSmallResult(page);
    await page.workers()[0].evaluate(() => {
      WebAssembly.Memory.prototype.grow = () => {
        throw new RangeError("Maximum memory size exceeded");
      };
    });
    await pickFile(page, "huge.csv", blobsCsv(500_000, 4));
    await page.getByRole("alert").getByText("not enough memory").waitFor();
    await expectSmallResult(page);
    await chooseAlgorithm(page, "mst");
    await setNumber(page, "Clusters", 2);
    await waitForClusters(page, 2);
  });

  test("a worker that is killed, at work or at rest, is replaced", async () => {
    const page = await open();
    await page.addInitScript(() => {
      window.workers = [];
      window.Worker = class extends Worker {
        constructor(...args) {
          super(...args);
          window.workers.push(this);
        }
      };
    });
    await page.reload();
    await pickFile(page, "small.csv", small);
    await waitForClusters(page, 3);
    await atNextStage(page, "kill", ["Working"]);
    await pickFile(page, "large.csv", large);
    await page.getByRole("alert").getByText("has stopped").waitFor();
    await expectSmallResult(page);
    await page.getByRole("button", { name: "Try again" }).click();
    await waitForClusters(page, 4);

    await page.evaluate(async () => {
      window.workers.at(-1).terminate();
      const isAlive = ({ name }) => name.startsWith("coppice-worker");
      while ((await navigator.locks.query()).held.some(isAlive)) await new Promise(setTimeout);
    });
    await page.getByRole("button", { name: "Undo" }).click();
    await expectSmallResult(page);
  });
});

/** Workers never answer the first `query` that they are sent, as if it were very slow. */
function stall(query) {
  const { postMessage } = Worker.prototype;
  let isStalled = false;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (isStalled || message.argumentList?.[0]?.value?.query !== query)
      return postMessage.call(this, message, ...rest);
    isStalled = true;
    const progress = { stage: "Toiling", fraction: 0.25, secondsLeft: 600 };
    this.dispatchEvent(new MessageEvent("message", { data: { progress } }));
  };
}

test.each([
  ["the page", "picture", ""],
  ["the page", "cut", ""],
  ["a widget", "picture", "embed.html?src=samples/meadow.csv"],
  ["a widget", "cut", "embed.html?src=samples/meadow.csv"],
])(
  "in %s a slow %s shows the time left, and is cancelled and tried again",
  async (_, query, path) => {
    const page = await openPage("about:blank", { reducedMotion: "reduce" });
    await page.addInitScript(stall, query);
    await page.goto((await serveForTest()).url + path);
    await page.getByRole("status").getByText("Toiling, about 10 minutes left").waitFor();
    expect(await page.getByRole("progressbar").getAttribute("value")).toBe("0.25");
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByRole("application", { name: "A plot of 1,200 rows" }).waitFor();
    await waitForClusters(page, 6);
    expect(await page.getByText("cancelled").count()).toBe(0);
  },
);

test("200 runs in a row do not grow the page's heap", async () => {
  const page = await openPage((await serveForTest()).url, {
    reducedMotion: "reduce",
    viewport: { width: 600, height: 500 },
  });
  await waitForClusters(page);

  const devtools = await page.context().newCDPSession(page);
  async function sizeAfter(runs) {
    await page.evaluate(
      async ([runs, text]) => {
        const status = document.querySelector('[role="status"]');
        const until = async (isBusy) => {
          while (status.ariaBusy !== isBusy) await new Promise(setTimeout);
        };
        for (let run = 0; run < runs; run++) {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
          await until("true");
          await until("false");
        }
      },
      [runs, blobsCsv(2000, 3)],
    );
    await devtools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
    const { nodes } = await devtools.send("Memory.getDOMCounters");
    return { bytes: usedSize + backingStorageSize, nodes };
  }
  const [before, after] = [await sizeAfter(5), await sizeAfter(200)];
  // One result's arrays take 70 kB. Compiled code and the steps to undo account for some growth.
  expect(after.bytes - before.bytes).toBeLessThan(2e6);
  // The timeline and the marks, about 200 nodes, may not be there yet. Three a run would show.
  expect(after.nodes - before.nodes).toBeLessThan(500);
  await waitForClusters(page, 3);
}, 300_000);
