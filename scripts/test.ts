// Usage: test.ts [step ...]; with no step, all but `races`.
import { testNative } from "./core.js";
import { filesUnder, heading, run, runSteps } from "./shell.js";
import { toolchain } from "./toolchain.js";

function lint(): void {
  heading("Linting");
  run("biome", ["ci", "--error-on-warnings"]);
  run("tsc", []);
  const cpp = ["wasm", "tests"].flatMap((folder): string[] => filesUnder(folder, /\.[ch]pp$/));
  run("clang-format", ["--dry-run", "--Werror", ...cpp], toolchain());
}

await runSteps(
  {
    build: (): void => run("tsx", ["scripts/build.ts"]),
    lint,
    native: (): void => testNative("address,undefined"),
    races: (): void => testNative("thread"),
    vitest: (): void => run("vitest", ["run"]),
  },
  ["build", "lint", "native", "vitest"],
);
