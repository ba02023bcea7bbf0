// The widget as one classic script: the worker's code and the wasm are packed inside it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin, type Rolldown } from "vite";
import { generated } from "./core.js";
import { pack, rewritingGlue, withoutUnreached } from "./packing.js";
import { root } from "./shell.js";

function textModule(name: string, text: string): Plugin {
  return {
    name,
    resolveId: (id: string): string | undefined => (id === name ? `\0${name}` : undefined),
    load: (id: string): string | undefined =>
      id === `\0${name}` ? `export default ${JSON.stringify(text)}` : undefined,
  };
}

async function bundle(entry: string, plugins: Plugin[]): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    root,
    publicDir: false,
    logLevel: "warn",
    plugins: [...plugins, withoutUnreached()],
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
  const glue = rewritingGlue((code): string => code.replaceAll("import.meta.url", '""'));
  const worker = (await bundle("web/widget/worker.ts", [glue])).replaceAll("\0", "\\x00");
  const wasm = readFileSync(join(root, generated, "widget.wasm"));
  const packed = pack(Buffer.concat([Buffer.from(`${worker}\0`), wasm])).toString("base64");
  const unpacker = await bundle("web/widget/unpacker.ts", [
    textModule("virtual:widget-packed", packed),
  ]);
  const code = await bundle("web/widget/main.ts", [
    textModule("virtual:widget-unpacker", unpacker),
  ]);
  // Loaded twice, or while a server renders a page, it does nothing.
  const script = `if(globalThis.customElements&&!customElements.get("coppice-plot")){${asAscii(code)}}\n`;
  mkdirSync(join(root, "dist/widget"), { recursive: true });
  writeFileSync(join(root, "dist/widget/coppice.js"), script);
  console.error(`dist/widget/coppice.js: ${Math.ceil(gzipSync(script).length / 1000)} kB gzipped`);
}
