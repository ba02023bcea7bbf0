import { csvFormat } from "d3-dsv";
import { checkData, checkFile } from "../library/arguments.js";
import { CoppiceError } from "../model/errors.js";
import type { Source } from "../model/job.js";
import { checkFileSize } from "../model/limits.js";

/** Where an element's data comes from. */
export type Origin = { kind: "property"; from: unknown } | { kind: "src" | "inline"; from: string };

/** Removes the indentation that the lines have from their place in the page. */
function dedent(text: string): string {
  const lines = text.replace(/^\s*\n|\n\s*$/g, "").split("\n");
  const indent = /^[ \t]*/.exec(lines.at(-1)!)![0];
  const shared = lines.reduce((prefix, line): string => {
    if (line.trim() === "") return prefix;
    let length = 0;
    while (length < prefix.length && line[length] === prefix[length]) length++;
    return prefix.slice(0, length);
  }, indent);
  return lines.map((line): string => line.slice(shared.length)).join("\n");
}

export function originOf(element: Element, property: unknown): Origin {
  if (property !== undefined && property !== null) return { kind: "property", from: property };
  const src = element.getAttribute("src");
  if (src) return { kind: "src", from: src };
  const holder = element.querySelector("pre, script") ?? element;
  return { kind: "inline", from: holder.textContent };
}

/** Stops a download as soon as it passes the limit. */
function limitedBlob({ body, headers }: Response): Promise<Blob> {
  checkFileSize(Number(headers.get("Content-Length")));
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      checkFileSize(size);
      controller.enqueue(chunk);
    },
  });
  // Reading the Blob fails in its own words, whatever stopped it.
  return new Response(body?.pipeThrough(counter)).blob().finally((): void => checkFileSize(size));
}

async function download(src: string, signal: AbortSignal): Promise<Blob> {
  const failure = (reason: string): CoppiceError =>
    new CoppiceError("cannot-read", `Cannot load ${src.slice(0, 200)}: ${reason}`);
  try {
    const response = await fetch(src, { signal });
    if (!response.ok) throw failure(`the server answered ${response.status}.`);
    if (response.headers.get("Content-Type")?.startsWith("text/html")) {
      throw failure("it is a web page. Give the address of the file itself.");
    }
    return await limitedBlob(response);
  } catch (thrown) {
    if (thrown instanceof CoppiceError) throw thrown;
    throw failure(
      "the server is out of reach or does not allow other sites to read it (CORS), or this page's policy forbids it (connect-src).",
    );
  }
}

function fromProperty(data: unknown): Source["data"] {
  if (Array.isArray(data)) {
    if (data.every((row): boolean => typeof row === "object" && row !== null)) {
      const isNamed = !Array.isArray(data[0]);
      if (isNamed) return checkFile(csvFormat(data));
    }
    throw new CoppiceError(
      "invalid-data",
      "Each row of data must be an object, as in { x: 1, y: 2 }.",
    );
  }
  const isPlain =
    typeof data === "object" &&
    !ArrayBuffer.isView(data) &&
    ("values" in data! || "columns" in data!);
  return isPlain ? checkData(data) : checkFile(data);
}

export async function loadData(origin: Origin, signal: AbortSignal): Promise<Source["data"]> {
  if (origin.kind === "property") return fromProperty(origin.from);
  if (origin.kind === "src") return download(origin.from, signal);
  return checkFile(dedent(origin.from));
}
