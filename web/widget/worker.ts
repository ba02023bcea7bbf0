// The widget's worker: one thread, and only the queries that the widget asks.
import type { Endpoint } from "comlink";
import type { Engine } from "../engine/engine.js";
import create from "../engine/generated/widget.js";
import { CoppiceError } from "../model/errors.js";
import * as queries from "../queries/plotting.js";
import { serve } from "../worker/serve.js";
import { fromBase64 } from "./base64.js";

/** Put in front of this code by the unpacker. */
declare const wasmInBase64: string;

function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(fromBase64(wasmInBase64)).catch((): never => {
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
