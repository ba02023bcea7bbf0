// Usage: build.ts [step ...]; with no step, all of them.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildWasm, generated } from "./core.js";
import { heading, root, run, runSteps } from "./shell.js";

function buildLibrary(): void {
  heading("Building the library");
  rmSync(join(root, "dist/lib"), { recursive: true, force: true });
  run("tsc", ["-p", "tsconfig.library.json"]);
  cpSync(join(root, generated), join(root, "dist/lib/engine/generated"), { recursive: true });
}

function buildSite(): void {
  heading("Building the site");
  run("vite", ["build", "--logLevel", "warn"]);
}

await runSteps({ wasm: buildWasm, library: buildLibrary, site: buildSite });
