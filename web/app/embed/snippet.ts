import type { ReadOptions, Settings } from "../../model/options.js";
import { kebabCase, type ParameterValue, printValue } from "../../model/parameters.js";
import type { Look } from "../../stage/look.js";

export interface Embedding {
  /** The address of the site's folder. */
  site: string;
  title: string;
  data: { src: string } | { text: string };
  options: Settings | ReadOptions | Look;
}

function escapeHtml(text: string): string {
  return text.replace(
    /[&<>"]/g,
    (mark: string): string => `&${{ "&": "amp", "<": "lt", ">": "gt" }[mark] ?? "quot"};`,
  );
}

function attributesOf({ options }: Embedding, src: string | undefined): [string, string][] {
  return Object.entries({ src, ...options } as Record<string, ParameterValue | undefined>).flatMap(
    ([name, value]): [string, string][] =>
      value === undefined ? [] : [[kebabCase(name), printValue(value)]],
  );
}

export function scriptSnippet(embedding: Embedding): string {
  const { site, data } = embedding;
  const attributes = attributesOf(embedding, "src" in data ? data.src : undefined).map(
    ([name, value]): string => ` ${name}="${escapeHtml(value)}"`,
  );
  const content = "text" in data ? `<pre hidden>\n${escapeHtml(data.text)}</pre>` : "";
  // Markdown leaves the inside of a div as it is.
  return `<script async src="${escapeHtml(site)}coppice.js"></script>
<div><coppice-plot${attributes.join("")}>${content}</coppice-plot></div>`;
}

export function iframeSnippet(embedding: Embedding): string {
  const { site, title, data } = embedding;
  const src =
    "src" in data
      ? data.src
      : `data:text/csv,${data.text.replace(/[%#\t\r\n]|^ | $/g, encodeURIComponent)}`;
  // Rows go after the #, which no server is sent.
  const address = `${site}embed.html${"src" in data ? "?" : "#"}${new URLSearchParams(attributesOf(embedding, src))}`;
  return `<iframe src="${escapeHtml(address)}" title="${escapeHtml(title)}" width="100%" height="480" style="border: 0" loading="lazy"></iframe>`;
}
