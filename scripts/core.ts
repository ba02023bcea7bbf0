import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, hashOfFiles, heading, root, run } from "./shell.js";
import { toolchain } from "./toolchain.js";

export const generated: string = "web/engine/generated";

const cmakeOptions: string[] = ["-G", "Ninja", "--log-level=WARNING"];

/** Builds the WebAssembly modules, unless their sources are as they were the last time. */
export function buildWasm(): void {
  const sources = hashOfFiles([
    "CMakeLists.txt",
    ...filesUnder("wasm", /\.[ch]pp$/),
    ...filesUnder("scripts/toolchain", /\.(yml|cmake)$/),
  ]);
  const stamp = join(root, generated, "sources.txt");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === sources) return;
  const env = toolchain();
  heading("Building the WebAssembly core (the first build also compiles libc++: a few minutes)");
  run("emcmake", ["cmake", "-B", "build/wasm", ...cmakeOptions], env);
  run("cmake", ["--build", "build/wasm"], env);
  writeFileSync(stamp, sources);
}

/** Configures a native build with the given sanitizers, and returns its folder. */
export function configureNative(sanitizers: string, env: NodeJS.ProcessEnv): string {
  const folder = `build/${sanitizers.replace(",", "-")}`;
  run("cmake", ["-B", folder, ...cmakeOptions, `-DCOPPICE_SANITIZERS=${sanitizers}`], env);
  return folder;
}

/** Builds the core natively with the given sanitizers and runs its GoogleTest suite. */
export function testNative(sanitizers: string, args: string[] = []): void {
  const env = toolchain();
  heading(`Testing the native core (sanitizers: ${sanitizers})`);
  const folder = configureNative(sanitizers, env);
  run("cmake", ["--build", folder], env);
  run(join(root, folder, "core_tests"), ["--gtest_brief=1", ...args], env);
}
