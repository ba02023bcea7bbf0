import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { cache, filesUnder, hashOfFiles, heading, root, run } from "./shell.js";
import { reportPath } from "./tally.js";
import { toolchain } from "./toolchain.js";

export const generated: string = "web/engine/generated";

const cmakeOptions: string[] = ["-G", "Ninja", "--log-level=WARNING"];

/** The latest few builds, by their sources, for other checkouts and for installs from git. */
const keptBuilds: string = join(cache, "wasm");
const mostKeptBuilds = 8;

function keepBuild(sources: string): void {
  const copy = join(keptBuilds, `${sources}-${process.pid}`);
  mkdirSync(keptBuilds, { recursive: true });
  cpSync(join(root, generated), copy, { recursive: true });
  // Named only once it is whole.
  if (!existsSync(join(keptBuilds, sources))) renameSync(copy, join(keptBuilds, sources));
  const newestFirst = readdirSync(keptBuilds)
    .map((name): string => join(keptBuilds, name))
    .sort((a, b): number => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(mostKeptBuilds)) rmSync(old, { recursive: true });
}

/** Builds the WebAssembly modules, unless they have been built from the same sources before. */
export function buildWasm(): void {
  const sources = hashOfFiles([
    "CMakeLists.txt",
    ...filesUnder("wasm", /\.[ch]pp$/),
    ...filesUnder("scripts/toolchain", /\.(yml|cmake)$/),
  ]);
  const stamp = join(root, generated, "sources.txt");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === sources) return;
  rmSync(join(root, generated), { recursive: true, force: true });
  if (existsSync(join(keptBuilds, sources))) {
    cpSync(join(keptBuilds, sources), join(root, generated), { recursive: true });
    return;
  }
  const env = toolchain();
  heading("Building the WebAssembly core (the first build also compiles libc++: a few minutes)");
  run("emcmake", ["cmake", "-B", "build/wasm", ...cmakeOptions], env);
  run("cmake", ["--build", "build/wasm"], env);
  writeFileSync(stamp, sources);
  keepBuild(sources);
}

/** Configures a native build with the given sanitizers, and returns its folder. */
export function configureNative(sanitizers: string, env: NodeJS.ProcessEnv): string {
  const folder = `build/${sanitizers.replace(",", "-")}`;
  const launcher = `-DCMAKE_CXX_COMPILER_LAUNCHER=${env.EM_COMPILER_WRAPPER ?? ""}`;
  run(
    "cmake",
    ["-B", folder, ...cmakeOptions, launcher, `-DCOPPICE_SANITIZERS=${sanitizers}`],
    env,
  );
  return folder;
}

/** Builds the core natively with the given sanitizers and runs its GoogleTest suite. */
export function testNative(sanitizers: string): void {
  const env = toolchain();
  heading(`Testing the native core (sanitizers: ${sanitizers})`);
  const folder = configureNative(sanitizers, env);
  run("cmake", ["--build", folder], env);
  const report = `--gtest_output=json:${reportPath(sanitizers)}`;
  run(join(root, folder, "core_tests"), ["--gtest_brief=1", report], env);
}
