// Imports and includes run one way. Each folder lists those that it may use directly, and may also
// use whatever they may.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { importsOf, includesOf } from "./imports.js";
import { filesUnder, root } from "./shell.js";

const beneath: Readonly<Record<string, readonly string[]>> = {
  "web/app": ["web/stage"],
  "web/widget": ["web/stage", "web/library"],
  "web/stage": ["web/state", "web/views"],
  "web/cli": ["web/library"],
  "web/library": ["web/worker"],
  "web/state": ["web/worker"],
  "web/views": ["web/model"],
  "web/worker": ["web/queries"],
  "web/queries": ["web/session", "web/export"],
  "web/session": ["web/engine", "web/io", "web/features"],
  "web/export": ["web/io", "web/algorithms"],
  "web/engine": ["web/algorithms"],
  "web/io": ["web/algorithms"],
  "web/features": ["web/algorithms"],
  "web/algorithms": ["web/model"],
  "web/model": [],

  "wasm/bindings": ["wasm/cluster"],
  "wasm/cluster": ["wasm/analysis"],
  "wasm/analysis": ["wasm/hierarchy", "wasm/mst"],
  "wasm/hierarchy": ["wasm/base"],
  "wasm/mst": ["wasm/spatial"],
  "wasm/spatial": ["wasm/metric"],
  "wasm/metric": ["wasm/base"],
  "wasm/base": [],
};

function layerOf(file: string): string {
  return file.split("/").slice(0, 2).join("/");
}

function mayUse(layer: string, used: string): boolean {
  return layer === used || (beneath[layer] ?? []).some((next): boolean => mayUse(next, used));
}

function faultsOf(file: string, uses: string[]): string[] {
  const layer = layerOf(file);
  if (!beneath[layer]) return [`${file}: ${layer} has no place in scripts/layers.ts.`];
  return uses
    .filter((used): boolean => !mayUse(layer, layerOf(used)))
    .map((used): string => `${file} uses ${used}, but ${layerOf(used)} is not beneath ${layer}.`);
}

function includesEmscripten(file: string): boolean {
  return /^#include <emscripten/m.test(readFileSync(join(root, file), "utf8"));
}

/** A sentence for each import or include that runs the wrong way. */
export function layerFaults(): string[] {
  const cpp = filesUnder("wasm", /\.[ch]pp$/);
  return [
    ...filesUnder("web", /\.ts$/).flatMap((file): string[] => faultsOf(file, importsOf(file))),
    ...cpp.flatMap((file): string[] => faultsOf(file, includesOf(file))),
    ...cpp
      .filter((file): boolean => layerOf(file) !== "wasm/bindings" && includesEmscripten(file))
      .map((file): string => `${file} includes Emscripten, which is for wasm/bindings alone.`),
  ];
}
