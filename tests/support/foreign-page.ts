// Someone else's site, which takes the widget from another origin.
import { onTestFinished } from "vitest";
import { type ServeOptions, serve } from "./server.js";

/** Three groups of four rows, 10 apart. */
export const threeGroups = `name,x,y\n${Array.from(
  { length: 12 },
  (_, i) => `r${i},${10 * (i >> 2) + (i & 1)},${(i >> 1) & 1}`,
).join("\n")}\n`;

/** A server that closes when the test ends. */
export async function serveForTest(options: ServeOptions = {}) {
  const site = await serve(options);
  onTestFinished(site.close);
  return site;
}

/** Serves `body` beside `points.csv`. Neither server sends CORS headers. */
export async function serveForeignPage(
  body: string | ((widgetSite: string) => string),
  { files, ...options }: ServeOptions = {},
) {
  const widgetSite = (await serveForTest({ base: "/coppice/" })).url;
  const script = `<script async src="${widgetSite}coppice.js"></script>`;
  const html = `<!doctype html><html lang="en"><title>Host</title><link rel="icon" href="data:,">
    ${typeof body === "string" ? script + body : body(widgetSite)}`;
  const all = { "/index.html": html, "/points.csv": threeGroups, ...files };
  const { url } = await serveForTest({ root: "tests/none", files: all, ...options });
  return { url, widgetSite };
}
