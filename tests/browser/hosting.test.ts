import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { algorithms } from "../../web/algorithms/index.js";
import { openPage, waitForClusters } from "../support/browser.js";
import { serveForTest } from "../support/foreign-page.js";

function headersFor(rule: string): Record<string, string> {
  const rules = readFileSync("dist/site/_headers", "utf8").split(/\n(?=\/)/);
  const lines = rules.find((each) => each.startsWith(`${rule}\n`))!.matchAll(/^ {2}(.+?): (.+)$/gm);
  return Object.fromEntries(Array.from(lines, ([, name, value]) => [name, value]));
}

test.each([
  ["threaded", headersFor("/*")],
  ["single", {}],
])(
  "the %s build gives its first result within 400 kB, all from its own origin",
  async (build, headers) => {
    const site = await serveForTest({ base: "/a/b/", headers });
    const page = await openPage("about:blank");
    const urls = new Set<string>();
    page.context().on("request", (request) => urls.add(request.url()));
    await page.goto(site.url);
    await waitForClusters(page);
    const fetched = [...urls].filter((url) => !/^(blob|data):/.test(url));
    expect(fetched.filter((url) => !url.startsWith(site.url))).toEqual([]);
    expect(fetched.filter((url) => url.includes(".wasm"))).toEqual([
      expect.stringContaining(build),
    ]);
    const sizes = fetched.map(
      (url) =>
        gzipSync(readFileSync(`dist/site/${url.slice(site.url.length) || "index.html"}`)).length,
    );
    expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(400_000);
  },
);

test("the widget is at most 300 kB gzipped", () => {
  expect(gzipSync(readFileSync("dist/widget/coppice.js")).length).toBeLessThanOrEqual(300_000);
});

test("the policy keeps the page from a server that would answer it", async () => {
  const other = await serveForTest({ headers: { "Access-Control-Allow-Origin": "*" } });
  const url = `${other.url}samples/zoo.csv`;
  const site = await serveForTest();
  const page = await openPage(site.url, { allowErrors: /Content Security Policy/ });
  const canFetch = () =>
    page.evaluate(
      (url) =>
        fetch(url).then(
          (response) => response.ok,
          () => false,
        ),
      url,
    );
  expect(await canFetch()).toBe(false);
  // The iframe form alone may read an author's file.
  await page.goto(`${site.url}embed.html`);
  expect(await canFetch()).toBe(true);
});

test("the manifest is valid, with icons that load", async () => {
  const site = await serveForTest({ base: "/app/" });
  const page = await openPage(site.url);
  const devtools = await page.context().newCDPSession(page);
  const { errors, manifest, data } = await devtools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ startUrl: site.url, scope: site.url });
  // DevTools leaves file handlers out of the parsed manifest.
  expect(JSON.parse(data!).file_handlers).toMatchObject([{ accept: { "text/csv": [".csv"] } }]);
  for (const { url } of manifest.icons!) expect((await fetch(url)).ok).toBe(true);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // A test's profile is off the record, and such profiles install nothing.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("How it works shows every algorithm in a working widget", async () => {
  const site = await serveForTest({ base: "/app/" });
  const page = await openPage(`${site.url}how-it-works.html`, { reducedMotion: "reduce" });
  const shown = new Set<string>();
  for (const widget of await page.locator("coppice-plot").all()) {
    await widget.scrollIntoViewIfNeeded();
    await widget
      .getByRole("status")
      .filter({ hasText: /^\s*([2-9]|\d\d) clusters/ })
      .waitFor();
    shown.add(
      await widget.evaluate(
        (plot: HTMLElementTagNameMap["coppice-plot"]) => plot.result!.settings.algorithm,
      ),
    );
  }
  expect([...shown].sort()).toEqual(algorithms.map(({ name }) => name).sort());
});
