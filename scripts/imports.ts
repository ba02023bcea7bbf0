import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { root } from "./shell.js";

function matches(file: string, pattern: RegExp): string[] {
  const text = readFileSync(join(root, file), "utf8");
  return Array.from(text.matchAll(pattern), (match): string => match[1]!);
}

/** The project's headers that a C++ file includes itself. */
export function includesOf(file: string): string[] {
  const folders = [posix.dirname(file), "wasm", "tests/core"];
  return matches(file, /^#include "(.+?)"/gm).flatMap((name): string[] =>
    folders
      .map((folder): string => posix.join(folder, name))
      .filter((path): boolean => existsSync(join(root, path)))
      .slice(0, 1),
  );
}

/** The project's files that a TypeScript file imports, for their values or their types. */
export function importsOf(file: string): string[] {
  return matches(file, /\b(?:from|import)\s*\(?\s*"(\.[^"?]+)/g).map((path): string =>
    posix.join(posix.dirname(file), path),
  );
}
