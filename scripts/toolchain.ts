import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { findOnPath, hashOfFiles, heading, root, run, stop } from "./shell.js";

const cache: string =
  process.env.COPPICE_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "coppice");

/** The prefix for an environment file, installed if need be. A changed file gets a new prefix. */
function prefixFor(name: string): string {
  const file = `scripts/toolchain/${name}.yml`;
  const prefix = join(cache, `${name}-${hashOfFiles([file])}`);
  const finished = join(prefix, ".installed");
  if (existsSync(finished)) return prefix;
  const conda =
    findOnPath("micromamba", "mamba", "conda") ??
    stop("Coppice needs a conda client (micromamba, mamba or conda) on PATH.");
  heading(`Installing ${name} into ${prefix} (once)`);
  rmSync(prefix, { recursive: true, force: true });
  run(conda, ["env", "create", "--yes", "--prefix", prefix, "--file", file]);
  writeFileSync(finished, "");
  return prefix;
}

/** An environment with Emscripten, CMake, Ninja and the clang tools on its PATH. */
export function toolchain(): NodeJS.ProcessEnv {
  const prefix = prefixFor("compilers");
  return {
    ...process.env,
    PATH: [join(prefix, "bin"), join(root, "node_modules/.bin"), process.env.PATH].join(delimiter),
    COPPICE_PREFIX: prefix,
    EM_BINARYEN_ROOT: prefixFor("binaryen"),
    EM_CACHE: join(prefix, "emscripten-cache"),
  };
}
