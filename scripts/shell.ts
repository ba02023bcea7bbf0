import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const root: string = fileURLToPath(new URL("..", import.meta.url));

/** Outlives a checkout: compilers, compiled system libraries, and files known to be tidy. */
export const cache: string =
  process.env.COPPICE_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "coppice");

export function heading(text: string): void {
  console.error(`\n▸ ${text}`);
}

export function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

/** Runs a command in the project's root and ends the script if it fails. */
export function run(command: string, args: string[], env: NodeJS.ProcessEnv = process.env): void {
  const { status, error } = spawnSync(command, args, { cwd: root, env, stdio: "inherit" });
  if (status !== 0) stop(`${command} failed${error ? `: ${error.message}` : ""}.`);
}

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name): string[] => folders.map((folder): string => join(folder, name)))
    .find(existsSync);
}

/** The files under a folder of the project whose names match, relative to the root and sorted. */
export function filesUnder(folder: string, pattern: RegExp = /./): string[] {
  return readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry): boolean => entry.isFile())
    .map((entry): string => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((name): boolean => pattern.test(name))
    .sort();
}

export function cppFiles(): string[] {
  return ["wasm", "tests"].flatMap((folder): string[] => filesUnder(folder, /\.[ch]pp$/));
}

export function hashOfFiles(files: string[]): string {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest("hex").slice(0, 12);
}

/** Makes `output` afresh, unless it is there and was made from `inputs` as they now are. */
export async function unlessCurrent(
  output: string,
  inputs: string[],
  make: () => void | Promise<void>,
): Promise<void> {
  const stamp = join(root, "build/stamps", output);
  const hash = hashOfFiles(inputs);
  const isThere = existsSync(stamp) && existsSync(join(root, output));
  if (isThere && readFileSync(stamp, "utf8") === hash) return;
  for (const stale of [stamp, join(root, output)]) rmSync(stale, { recursive: true, force: true });
  await make();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, hash);
}

/** Runs the steps named on the command line, or else the default ones. */
export async function runSteps(
  steps: Record<string, () => void | Promise<void>>,
  defaults: string[] = Object.keys(steps),
): Promise<void> {
  const asked = process.argv.slice(2);
  for (const name of asked.length > 0 ? asked : defaults) {
    const step = steps[name] ?? stop(`No step "${name}". Steps: ${Object.keys(steps).join(", ")}.`);
    await step();
  }
}
