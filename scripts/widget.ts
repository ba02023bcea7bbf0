// The widget as one classic script: the worker's code is inside it, and the wasm inside that.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { compress } from "lzma1";
import { build, type Plugin, type Rolldown } from "vite";
import { generated } from "./core.js";
import { root } from "./shell.js";

function textModule(name: string, text: string): Plugin {
  return {
    name,
    resolveId: (id: string): string | undefined => (id === name ? `\0${name}` : undefined),
    load: (id: string): string | undefined =>
      id === `\0${name}` ? `export default ${JSON.stringify(text)}` : undefined,
  };
}

/** Emscripten's glue names the wasm file, which Vite would then inline a second time. */
const withoutWasmFile: Plugin = {
  name: "coppice:without-wasm-file",
  enforce: "pre",
  transform: (code: string, id: string): string | undefined =>
    id.includes(generated)
      ? code.replace(/new URL\(["']\w+\.wasm["'], ?import\.meta\.url\)|import\.meta\.url/g, '""')
      : undefined,
};

/** lzma1 makes an encoder even to decompress, and that is most of its code. */
const withoutEncoder: Plugin = {
  name: "coppice:without-encoder",
  load: (id: string): string | undefined =>
    id.endsWith("/lzma1/lib/encoder.js") ? "export class Encoder {}" : undefined,
};

async function bundle(entry: string, plugins: Plugin[]): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    root,
    publicDir: false,
    logLevel: "warn",
    plugins,
    resolve: { alias: [{ find: /\/binary-formats\.js$/, replacement: "/no-binary-formats.js" }] },
    build: {
      write: false,
      target: "es2022",
      cssTarget: "chrome123",
      lib: { entry, formats: ["iife"], name: "coppice" },
    },
  })) as [Rolldown.RolldownOutput];
  return output[0].code;
}

/** A classic script is decoded as its page is, which need not be as UTF-8. */
function asAscii(code: string): string {
  return code.replace(
    /[^\0-\x7f]/g,
    (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export async function bundleWidget(): Promise<void> {
  // Base64 hides from a server's gzip what repeats, and LZMA packs wasm a fifth smaller than gzip.
  const wasm = Buffer.from(compress(readFileSync(join(root, generated, "widget.wasm")), 7));
  const worker = await bundle("web/widget/worker.ts", [
    textModule("virtual:widget-wasm", wasm.toString("base64")),
    withoutWasmFile,
    withoutEncoder,
  ]);
  const code = await bundle("web/widget/main.ts", [textModule("virtual:widget-worker", worker)]);
  // Loaded twice, or while a server renders a page, it does nothing.
  const script = `if(globalThis.customElements&&!customElements.get("coppice-plot")){${asAscii(code)}}\n`;
  mkdirSync(join(root, "dist/widget"), { recursive: true });
  writeFileSync(join(root, "dist/widget/coppice.js"), script);
  console.error(`dist/widget/coppice.js: ${Math.ceil(gzipSync(script).length / 1000)} kB gzipped`);
}
