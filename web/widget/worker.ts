// The widget's worker: one thread, and only the queries that the widget asks.
import packedWasm from "virtual:widget-wasm";
import type { Endpoint } from "comlink";
import { decompress } from "lzma1";
import type { Engine } from "../engine/engine.js";
import create from "../engine/generated/widget.js";
import { CoppiceError } from "../model/errors.js";
import * as queries from "../queries/plotting.js";
import { serve } from "../worker/serve.js";

function compile(): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(packedWasm), (byte: string): number => byte.charCodeAt(0));
  return WebAssembly.compile(decompress(packed) as BufferSource).catch((): never => {
    throw new CoppiceError(
      "wasm-blocked",
      "WebAssembly cannot run here. The page's policy must allow script-src 'wasm-unsafe-eval', and the browser must be from 2024 or later.",
    );
  });
}

async function load(): Promise<Engine> {
  const module = await compile();
  const core = await create({
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void {
      done(new WebAssembly.Instance(module, imports));
    },
  });
  return { core, defaultThreads: 1, maxThreads: 1 };
}

serve(self as Endpoint, queries, load);
