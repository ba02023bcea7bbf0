// clang-tidy takes seconds a file, so a file that has passed is remembered by its content, that of
// its headers and that of the configuration.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { configureNative } from "./core.js";
import { includesOf } from "./imports.js";
import { cache, cppFiles, hashOfFiles, heading, root, stop } from "./shell.js";
import { linters } from "./toolchain.js";

const configuration: string[] = [
  ".clang-tidy",
  "CMakeLists.txt",
  "scripts/tidy.ts",
  "scripts/toolchain/compilers.yml",
];
const passed: string = join(cache, "tidy");

function withHeaders(file: string): string[] {
  const files = new Set([file]);
  for (const next of files) for (const header of includesOf(next)) files.add(header);
  return [...files];
}

function markOf(file: string): string {
  return join(passed, hashOfFiles([...configuration, ...withHeaders(file)]));
}

/** Checks the sources whose path matches, each with the headers that it includes. */
export async function tidy(only: RegExp = /./): Promise<void> {
  const sources = cppFiles().filter((file): boolean => file.endsWith(".cpp") && only.test(file));
  const queue = sources.filter((file): boolean => !existsSync(markOf(file)));
  const count = queue.length;
  heading(`clang-tidy: ${count} of ${sources.length} files to check`);
  if (count === 0) return;

  const env = linters();
  const native = ["-p", configureNative("address,undefined", env)];
  const features = ["-msimd128", "-fwasm-exceptions", "-pthread"];
  const emscripten = execFileSync("em++", ["--cflags", ...features], { env, encoding: "utf8" });
  const wasm = ["--", "-std=c++20", "-Iwasm", ...emscripten.trim().split(/\s+/)];
  const failed: string[] = [];
  mkdirSync(passed, { recursive: true });

  async function work(): Promise<void> {
    for (let file = queue.shift(); file; file = queue.shift()) {
      console.error(`[${count - queue.length}/${count}] ${file}`);
      const mark = markOf(file);
      const args = ["--quiet", file, ...(file.startsWith("wasm/bindings/") ? wasm : native)];
      try {
        await promisify(execFile)("clang-tidy", args, { cwd: root, env, maxBuffer: 1 << 26 });
        writeFileSync(mark, "");
      } catch (error) {
        const { stdout, message } = error as Error & { stdout?: string };
        console.error(stdout || message);
        failed.push(file);
      }
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) stop(`clang-tidy found faults in ${failed.join(", ")}.`);
}
