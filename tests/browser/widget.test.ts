import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { openPage, pickFile, setNumber, waitForClusters } from "../support/browser.js";
import { serveForeignPage, serveForTest, threeGroups } from "../support/foreign-page.js";

type Plot = HTMLElementTagNameMap["coppice-plot"];

const still = { reducedMotion: "reduce" } as const;
const tag = (attributes: string, content = "") =>
  `<coppice-plot ${attributes}>${content}</coppice-plot>`;
const three = 'src="points.csv" algorithm="mst" k="3"';

async function openWidgets(body: string, options: Parameters<typeof openPage>[1] = {}) {
  return openPage((await serveForeignPage(body)).url, { ...still, ...options });
}

function shows(widget: Locator, count: number) {
  const hasText = new RegExp(`^\\s*${count} clusters`);
  return widget.locator('[role="status"][aria-busy="false"]', { hasText }).waitFor();
}

function colouredPixels(widget: Locator) {
  return widget.locator("canvas").evaluateAll((canvases: HTMLCanvasElement[]) => {
    let count = 0;
    for (const canvas of canvases.filter(({ width, height }) => width * height > 0)) {
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
      for (let i = 0; i < data.length; i += 4) count += +(Math.abs(data[i]! - data[i + 2]!) > 100);
    }
    return count;
  });
}

test("works from another origin, asks only for its script and its data, and fires events", async () => {
  const { url, widgetSite } = await serveForeignPage(
    `${tag(three)}<script>events = [];
      for (const type of ["coppice-result", "coppice-select"]) addEventListener(type, ({ detail }) => events.push([...(detail.labels ?? detail.rows)]));
    </script>`,
  );
  const page = await openPage("about:blank", still);
  const urls: string[] = [];
  page.context().on("request", (request) => urls.push(request.url()));
  await page.goto(url);
  await waitForClusters(page, 3);
  await page.getByRole("button", { name: /^(Cluster )?3\b/ }).click();
  await page.getByText("4 rows selected").waitFor();
  await setNumber(page, "Clusters", 1);
  await waitForClusters(page, 1);
  const [labels, rows, recut] = await page.evaluate<number[][]>("events");
  expect(labels!.join("")).toMatch(/^(\d)\1{3}(\d)\2{3}(\d)\3{3}$/);
  expect(rows!.map((row) => labels![row])).toEqual([3, 3, 3, 3]);
  expect(recut).toEqual(Array(12).fill(1));
  expect(urls.filter((each) => !each.startsWith("blob:")).sort()).toEqual(
    [url, `${url}points.csv`, `${widgetSite}coppice.js`].sort(),
  );
  await page.locator("coppice-plot").evaluate((plot) => {
    plot.removeAttribute("k");
    plot.setAttribute("algorithm", "hdbscan");
  });
  await page.waitForFunction(
    'document.querySelector("coppice-plot").result.details.strength?.length === 12',
  );
});

test("takes inline CSV and the data property, and follows its attributes", async () => {
  const indented = `\n${threeGroups.replaceAll(",", "\t").replace(/^/gm, "\t\t")}`;
  const page =
    await openWidgets(`${tag('id="inline" algorithm="mst" k="3"', indented)}${tag('id="set" threshold="2"')}
    <script>document.getElementById("set").data = [{ x: 0, y: 0 }, { x: 1, y: 1 }, { x: 9, y: 8 }];</script>`);
  const [inline, set] = [page.locator("#inline"), page.locator("#set")];
  await shows(inline, 3);
  await shows(set, 2);
  expect(await inline.evaluate((plot: Plot) => plot.result!.settings.columns)).toEqual(["x", "y"]);
  await set.evaluate((plot: Plot) => {
    plot.data = { values: new Float64Array([0, 5, 10, 15]), dimensions: 1 };
  });
  await shows(set, 4);
  await inline.evaluate((plot) => {
    plot.setAttribute("threshold", "0.5");
    plot.removeAttribute("k");
  });
  await shows(inline, 12);
});

test("its controls, theme, colours and size are the author's to choose", async () => {
  const page = await openWidgets(`<style>button, p { display: none !important }</style>
    <div style="width: 600px">${tag(`${three} controls="none" theme="dark"`)}</div>`);
  const widget = page.locator("coppice-plot");
  const background = () =>
    widget.locator(".widget").evaluate((frame) => getComputedStyle(frame).backgroundColor);
  const width = () =>
    widget
      .locator("canvas")
      .first()
      .evaluate((canvas: HTMLCanvasElement) => canvas.width);
  await shows(widget, 3);
  expect(await widget.getByRole("slider").count()).toBe(0);
  expect(await background()).toBe("rgb(28, 32, 29)");

  await widget.evaluate((plot: Plot) => {
    plot.setAttribute("controls", "algorithm k timeline");
    plot.style.setProperty("--cp-surface", "rgb(1, 2, 3)");
  });
  await widget.getByRole("combobox", { name: "Algorithm" }).waitFor();
  await widget.getByRole("button", { name: "Previous step" }).waitFor();
  expect(await widget.getByRole("spinbutton").count()).toBe(1);
  expect(await background()).toBe("rgb(1, 2, 3)");

  await expect.poll(width, { timeout: 60_000 }).toBeGreaterThan(450);
  await widget.evaluate((plot) => plot.parentElement!.style.setProperty("width", "320px"));
  await expect.poll(width, { timeout: 60_000 }).toBeLessThan(320);
});

test("replays its run unless autoplay is off, and starts only once in view", async () => {
  const page = await openWidgets(
    `${tag(`${three} autoplay="false"`)}<div style="height: 3000px"></div>${tag('src="points.csv?late" k="2"')}`,
    { reducedMotion: "no-preference" },
  );
  const [first, late] = [page.locator("coppice-plot").first(), page.locator("coppice-plot").last()];
  await shows(first, 3);
  expect(await first.getByRole("button", { name: "Pause" }).count()).toBe(0);
  expect(
    await page.evaluate(
      "performance.getEntriesByType('resource').some(({ name }) => name.endsWith('late'))",
    ),
  ).toBe(false);
  await late.scrollIntoViewIfNeeded();
  await late.getByRole("button", { name: "Pause" }).waitFor();
});

test("twenty widgets on one page all draw", async () => {
  const small = 'controls="none" style="display: inline-block; width: 240px; height: 220px"';
  const tags = Array.from({ length: 20 }, (_, i) =>
    tag(`src="points.csv" threshold="${i % 2 ? 2 : 0.5}" ${small}`),
  );
  const page = await openWidgets(tags.join(""), { viewport: { width: 1280, height: 1000 } });
  const widgets = await page.locator("coppice-plot").all();
  for (const [i, widget] of widgets.entries()) await shows(widget, i % 2 ? 3 : 12);
  for (const widget of widgets)
    await expect.poll(() => colouredPixels(widget), { timeout: 60_000 }).toBeGreaterThan(20);
});

async function cycle(page: Page, times: number) {
  await page.evaluate(async (times) => {
    for (let i = 0; i < times; i++) {
      const plot = document.createElement("coppice-plot");
      for (const [name, value] of Object.entries({ src: "points.csv", k: "3", controls: "all" }))
        plot.setAttribute(name, value);
      document.body.append(plot);
      // Most are removed at some point on the way to their result.
      await new Promise((resolve) =>
        i % 4 === 3
          ? plot.addEventListener("coppice-result", resolve)
          : setTimeout(resolve, (i * 7) % 90),
      );
      plot.remove();
    }
  }, times);
}

test("adding and removing one 100 times leaks nothing", async () => {
  const page = await openWidgets(`<script>contexts = [];
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      const context = getContext.call(this, kind, ...rest);
      if (kind === "webgl2") contexts.push(new WeakRef(context));
      return context;
    };</script>`);
  const devtools = await page.context().newCDPSession(page);
  async function census() {
    await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    const contexts = await page.evaluate(
      "contexts.filter((ref) => ref.deref()?.isContextLost() === false).length",
    );
    return { nodes, jsEventListeners, contexts, workers: page.workers().length };
  }
  await page.evaluate("customElements.whenDefined('coppice-plot').then(() => {})");
  await cycle(page, 4);
  await expect.poll(census, { timeout: 60_000 }).toMatchObject({ contexts: 0, workers: 0 });
  const before = await census();
  const heapBefore = (await devtools.send("Runtime.getHeapUsage")).usedSize;
  await cycle(page, 100);
  const growth = async () =>
    Object.entries(await census()).filter(
      ([name, count]) => (count as number) > (before as never)[name],
    );
  await expect.poll(growth, { timeout: 60_000 }).toEqual([]);
  expect(await page.evaluate("contexts.length")).toBeGreaterThanOrEqual(25);
  // Compiled code accounts for some growth.
  expect((await devtools.send("Runtime.getHeapUsage")).usedSize - heapBefore).toBeLessThan(2e6);
});

test("bad input shows a message in place, and a correction takes it away", async () => {
  const closed = (await serveForTest()).url;
  const cases = {
    'src="absent.csv"': /absent.csv.*404/,
    'src="index.html"': /a web page/,
    [`src="${closed}samples/zoo.csv"`]: /CORS/,
    'src="empty.csv"': /empty/,
    'src="points.csv" k="many"': /whole number/,
    'src="points.csv" algorithm="mst" k="99"': /only 12 distinct rows/,
    'src="points.csv" controls="knobs"': /"knobs"/,
    'src="points.csv" algorithm="<img src=x>"': /not "<img src=x>"/,
    "": /no data/,
  };
  const tags = Object.keys(cases).map((attributes) => tag(`${attributes} style="height: 80px"`));
  const { url } = await serveForeignPage(tags.join(""), { files: { "/empty.csv": "" } });
  const page = await openPage(url, { ...still, allowErrors: /absent\.csv|zoo\.csv/ });
  const widgets = page.locator("coppice-plot");
  for (const [i, message] of Object.values(cases).entries()) {
    expect(await widgets.nth(i).getByRole("alert").textContent()).toMatch(message);
  }
  await widgets.nth(4).evaluate((plot) => plot.setAttribute("k", "2"));
  await shows(widgets.nth(4), 2);
  expect(await widgets.nth(4).getByRole("alert").count()).toBe(0);
});

test.each([
  ["script-src * 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self'", undefined],
  ["script-src * 'wasm-unsafe-eval'; connect-src 'self'", /worker-src blob:/],
  ["script-src *; worker-src blob:; connect-src 'self'", /wasm-unsafe-eval/],
  ["script-src * 'wasm-unsafe-eval'; worker-src blob:", /connect-src/],
  [
    "script-src * 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self'; require-trusted-types-for 'script'",
    /worker-src blob:/,
  ],
])("under the policy %s it works, or says why not", async (policy, message) => {
  const headers = {
    "Content-Security-Policy": `default-src 'none'; img-src data:; ${policy}`,
    // Its own text must not depend on how the page is decoded.
    "Content-Type": "text/html; charset=windows-1251",
  };
  const { url } = await serveForeignPage(tag(`id="a" algorithm="mst" k="3" src="data.csv"`), {
    headers,
  });
  const page = await openPage("about:blank", {
    ...still,
    allowErrors: message && /Content Security Policy|Trusted/,
  });
  await page.route("**/data.csv", (route) => route.fulfill({ body: threeGroups }));
  await page.goto(url);
  if (message) return void expect(await page.getByRole("alert").textContent()).toMatch(message);
  await waitForClusters(page, 3);
  await page.getByRole("button", { name: /^(Cluster )?3\b/ }).click();
  expect(await page.getByText("4 rows selected").textContent()).toContain("×");
});

test("the Embed button's snippets work on another site", async () => {
  const text = threeGroups.replace("r0", '"</pre> & 100% #é+"').replaceAll(",", ";");
  const data = await serveForTest({
    files: { "/mine.csv": text },
    headers: { "Access-Control-Allow-Origin": "*" },
  });
  const page = await openPage((await serveForTest({ base: "/app/" })).url, still);
  await waitForClusters(page);
  await pickFile(page, "mine.csv", text);
  await page.locator("#subject").getByText("mine.csv").waitFor();
  await waitForClusters(page);
  await page.getByRole("combobox", { name: "Algorithm" }).selectOption("mst");
  await waitForClusters(page, 3);
  await setNumber(page, "Clusters", 5);
  await waitForClusters(page, 5);
  await page.getByRole("button", { name: "Embed" }).click();
  const snippet = () => page.getByRole("textbox", { name: "Snippet" }).inputValue();
  expect(await snippet()).not.toContain("r11");
  await page.getByRole("textbox", { name: "Address of the file" }).fill(`${data.url}mine.csv`);

  const reader = await page.context().newPage();
  for (const form of ["Script", "Iframe"]) {
    for (const place of ["From a file", "In the snippet"]) {
      await page.getByRole("radio", { name: `${form}:` }).check();
      await page.getByRole("radio", { name: place }).check();
      // A sandbox gives the frame no origin of its own.
      const html = (await snippet()).replace("<iframe", '<iframe sandbox="allow-scripts"');
      await reader.goto((await serveForeignPage(() => html)).url);
      const widget = (form === "Iframe" ? reader.frameLocator("iframe") : reader).locator(
        "coppice-plot",
      );
      await shows(widget, 5);
      expect(await widget.evaluate((plot: Plot) => plot.result!.labels.length)).toBe(12);
    }
  }
});
