import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const root: string = fileURLToPath(new URL("..", import.meta.url));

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
export function filesUnder(folder: string, pattern: RegExp): string[] {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .map((name): string => relative(root, join(root, folder, name)))
    .filter((name): boolean => pattern.test(name))
    .sort();
}

export function hashOfFiles(files: string[]): string {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(readFileSync(join(root, file)));
  return hash.digest("hex").slice(0, 12);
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
