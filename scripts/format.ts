import { cppFiles, run } from "./shell.js";
import { linters } from "./toolchain.js";

run("clang-format", ["-i", ...cppFiles()], linters());
run("biome", ["check", "--write"]);
