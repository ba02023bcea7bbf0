// LZMA packs wasm a fifth smaller than a server's gzip, which the page and the widget both need to
// stay within their sizes. The library's files are left plain, for its user's own bundler.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, parse, relative } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { compress } from "#lzma";
import { generated } from "./core.js";
import { root } from "./shell.js";

export function pack(bytes: Uint8Array): Buffer {
  return Buffer.from(compress(bytes, 7));
}

/** What our libraries import and we never reach, by path, and what is bundled in its place. */
const standIns: Readonly<Record<string, string>> = {
  // lzma1 makes an encoder even to decompress, and that is most of its code.
  "/lzma1/lib/encoder.js": "export class Encoder {}",
  // d3-zoom interrupts transitions, of which there are none: the plot has its own clock.
  "/d3-transition/": `import { selection } from "d3-selection";
    export function interrupt() { return this; }
    selection.prototype.interrupt = interrupt;`,
};

export function withoutUnreached(): Plugin {
  return {
    name: "coppice:without-unreached",
    apply: "build",
    load: (id: string): string | undefined =>
      Object.entries(standIns).find(([path]): boolean => id.includes(path))?.[1],
    // Its calls at the top level only make functions, yet would keep all of d3-color in the widget.
    transform: (code: string, id: string): string | undefined =>
      id.includes("/d3-interpolate/")
        ? code.replace(/^var [\w$]+ = (?=[\w$]*\()/gm, "$&/* @__PURE__ */ ")
        : undefined,
  };
}

/** Changes Emscripten's glue, once the name of the wasm file that Vite would bundle is out of it. */
export function rewritingGlue(rewrite: (code: string, path: string) => string): Plugin {
  return {
    name: "coppice:glue",
    enforce: "pre",
    transform: (code: string, id: string): string | undefined =>
      id.includes(generated)
        ? rewrite(code.replace(/new URL\(["']\w+\.wasm["'], ?import\.meta\.url\)/g, '""'), id)
        : undefined,
  };
}

/** The site's glue: it fetches its wasm packed, and its threads run it rather than a second copy. */
export function siteGlue(code: string, path: string): string {
  const { name, dir } = parse(path);
  const packed = join(root, "build/packed", `${name}.wasm.lzma`);
  mkdirSync(dirname(packed), { recursive: true });
  writeFileSync(packed, pack(readFileSync(join(dir, `${name}.wasm`))));
  const url = `new URL("${normalizePath(relative(dir, packed))}", import.meta.url)`;
  // Not a static import: in WebKit, a thread's imports do not reach the service worker.
  const wasm = `await (await import("../fetch-packed.js")).fetchPacked(${url})`;
  return code
    .replace(/new URL\(["']threaded\.js["'], ?import\.meta\.url\)/, "import.meta.url")
    .replace(
      /export default (\w+)/,
      `export default async (options) => $1({ ...options, wasmBinary: ${wasm} })`,
    );
}
