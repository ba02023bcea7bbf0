import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, hashOfFiles, heading, root, run } from "./shell.js";
import { toolchain } from "./toolchain.js";

export const generated: string = "web/engine/generated";

export function configureWasm(env: NodeJS.ProcessEnv): void {
  run("emcmake", ["cmake", "-B", "build/wasm", "-G", "Ninja", "--log-level=WARNING"], env);
}

/** Builds the WebAssembly modules, unless their sources are as they were the last time. */
export function buildWasm(): void {
  const sources = hashOfFiles([
    "CMakeLists.txt",
    ...filesUnder("wasm", /\.[ch]pp$/),
    ...filesUnder("scripts/toolchain", /\.yml$/),
  ]);
  const stamp = join(root, generated, "sources.txt");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === sources) return;
  const env = toolchain();
  heading("Building the WebAssembly core (the first build also compiles libc++: a few minutes)");
  configureWasm(env);
  run("cmake", ["--build", "build/wasm"], env);
  writeFileSync(stamp, sources);
}

/** Builds the core natively with the given sanitizers and runs its GoogleTest suite. */
export function testNative(sanitizers: string, args: string[] = []): void {
  const env = toolchain();
  const folder = `build/${sanitizers.replace(",", "-")}`;
  heading(`Testing the native core (sanitizers: ${sanitizers})`);
  const options = ["-DCMAKE_CXX_COMPILER=clang++", `-DCOPPICE_SANITIZERS=${sanitizers}`];
  run("cmake", ["-B", folder, "-G", "Ninja", "--log-level=WARNING", ...options], env);
  run("cmake", ["--build", folder], env);
  run(join(root, folder, "core_tests"), ["--gtest_brief=1", ...args], env);
}
