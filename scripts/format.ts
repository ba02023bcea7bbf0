import { filesUnder, run } from "./shell.js";
import { toolchain } from "./toolchain.js";

const cpp = ["wasm", "tests"].flatMap((folder): string[] => filesUnder(folder, /\.[ch]pp$/));
run("clang-format", ["-i", ...cpp], toolchain());
run("biome", ["check", "--write"]);
