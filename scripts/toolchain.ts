// Two ways to the compilers: a conda client installs them all, pinned; or an emsdk on PATH serves,
// with the machine's own C++ compiler, and the Python that an emsdk needs installs the rest.
import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join, parse } from "node:path";
import { cache, findOnPath, hashOfFiles, heading, root, run, stop } from "./shell.js";

const oldestEmscripten = 4;

const neitherMessage: string = `Coppice compiles its core with Emscripten. Install one of these, then run the command again:
  - a conda client (micromamba, mamba or conda), on Linux x86-64: Coppice then installs its own pinned compilers
    https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
  - emsdk, anywhere: emsdk install 4.0.9 && emsdk activate 4.0.9 && source emsdk_env.sh
    https://emscripten.org/docs/getting_started/downloads.html`;

/** Where a list of packages is installed. A changed list gets a new prefix. */
function prefixOf(file: string): string {
  return join(cache, `${parse(file).name}-${hashOfFiles([file])}`);
}

function isInstalled(file: string): boolean {
  return existsSync(join(prefixOf(file), ".installed"));
}

function installed(file: string, install: (prefix: string) => void): string {
  const prefix = prefixOf(file);
  if (isInstalled(file)) return prefix;
  heading(`Installing ${parse(file).name} into ${prefix} (once)`);
  rmSync(prefix, { recursive: true, force: true });
  install(prefix);
  writeFileSync(join(prefix, ".installed"), "");
  return prefix;
}

function withPrefix(prefix: string, env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return { ...env, PATH: [join(prefix, "bin"), env.PATH].join(delimiter) };
}

function findConda(): string | undefined {
  // A client's installer often adds only a shell function, and names the program in a variable.
  return (
    findOnPath("micromamba", "mamba", "conda") ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE
  );
}

function fromConda(name: string): string {
  const file = `scripts/toolchain/${name}.yml`;
  if (isInstalled(file)) return prefixOf(file);
  const conda = findConda() ?? stop(neitherMessage);
  return installed(file, (prefix: string): void =>
    run(conda, ["env", "create", "--yes", "--prefix", prefix, "--file", file]),
  );
}

function fromPython(name: string): string {
  const file = `scripts/toolchain/${name}.txt`;
  return installed(file, (prefix: string): void => {
    run(process.env.EMSDK_PYTHON ?? "python3", ["-m", "venv", prefix]);
    run(join(prefix, "bin/python"), ["-m", "pip", "install", "--requirement", file]);
  });
}

function hasEmsdk(): boolean {
  const { stdout } = spawnSync("emcc", ["-dumpversion"], { encoding: "utf8" });
  return Number.parseInt(stdout, 10) >= oldestEmscripten;
}

function usesConda(): boolean {
  if (isInstalled("scripts/toolchain/compilers.yml")) return true;
  // The pinned packages are known to resolve only here; elsewhere conda is the last resort.
  const resolves = process.platform === "linux" && process.arch === "x64";
  return (resolves && findConda() !== undefined) || !hasEmsdk();
}

/** With these, a fresh checkout compiles only the files that no other checkout has. */
function compilerCache(program: string | undefined): NodeJS.ProcessEnv {
  if (!program) return {};
  return {
    EM_COMPILER_WRAPPER: program,
    CCACHE_DIR: process.env.CCACHE_DIR ?? join(cache, "compiled"),
    CCACHE_BASEDIR: root,
    CCACHE_NOHASHDIR: "1",
  };
}

/** An environment with Emscripten, a native C++ compiler, CMake and Ninja. */
export function toolchain(): NodeJS.ProcessEnv {
  if (!usesConda()) {
    const isComplete = findOnPath("cmake") && findOnPath("ninja");
    const env = isComplete ? process.env : withPrefix(fromPython("builders"));
    return { ...env, ...compilerCache(findOnPath("ccache")) };
  }
  const prefix = fromConda("compilers");
  // An activated emsdk must not reach into the pinned one.
  const { EMSDK: _emsdk, EM_CONFIG: _config, ...env } = process.env;
  return {
    ...withPrefix(prefix, env),
    ...compilerCache(condaProgram("ccache")),
    CXX: "clang++",
    COPPICE_PREFIX: prefix,
    EM_BINARYEN_ROOT: fromConda("binaryen"),
    EM_CACHE: join(prefix, "emscripten-cache"),
  };
}

/** The toolchain with clang-format and clang-tidy, whose verdicts change between versions. */
export function linters(): NodeJS.ProcessEnv {
  return usesConda() ? toolchain() : withPrefix(fromPython("linters"), toolchain());
}

/** The path of a program from one of the smaller environment files, such as `actionlint`. */
export function condaProgram(name: string): string {
  return findOnPath(name) ?? join(fromConda(name), "bin", name);
}
