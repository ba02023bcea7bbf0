// Usage: build.ts [step ...]; with no step, all of them.
import { chmodSync, cpSync } from "node:fs";
import { join } from "node:path";
import { buildWasm, generated } from "./core.js";
import { filesUnder, heading, root, run, runSteps, unlessCurrent } from "./shell.js";

/** Whatever a build from web/ depends on. */
function sources(...more: string[]): string[] {
  const configuration = ["package.json", "package-lock.json", "tsconfig.json"];
  return [...configuration, ...filesUnder("scripts"), ...filesUnder("web"), ...more];
}

/** Unbundled modules, in which a consumer's bundler finds the worker and the wasm by itself. */
function buildLibrary(): Promise<void> {
  return unlessCurrent("dist/lib", sources("tsconfig.library.json"), (): void => {
    heading("Building the library and the command");
    run("tsc", ["-p", "tsconfig.library.json"]);
    const filter = (path: string): boolean => !/(widget\.[\w.]+|sources\.txt)$/.test(path);
    cpSync(join(root, generated), join(root, "dist/lib/engine/generated"), {
      recursive: true,
      filter,
    });
    chmodSync(join(root, "dist/lib/cli/main.js"), 0o755);
  });
}

function buildWidget(): Promise<void> {
  return unlessCurrent("dist/widget", sources(), async (): Promise<void> => {
    heading("Building the widget");
    await (await import("./widget.js")).bundleWidget();
  });
}

function buildSite(): Promise<void> {
  const more = ["vite.config.ts", ...filesUnder("public"), ...filesUnder("dist/widget")];
  return unlessCurrent("dist/site", sources(...more), (): void => {
    heading("Building the site");
    run("vite", ["build", "--logLevel", "warn"]);
  });
}

await runSteps({ wasm: buildWasm, library: buildLibrary, widget: buildWidget, site: buildSite });
