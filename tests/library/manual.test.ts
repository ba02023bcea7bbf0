// The manual's examples, run as they are printed.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";

function examples(page: string, language: string): string[] {
  const blocks = readFileSync(`docs/${page}.md`, "utf8").matchAll(
    new RegExp(`\`\`\`${language}\n(.+?)\`\`\``, "gs"),
  );
  return Array.from(blocks, ([, code]) => code!);
}

test.each(examples("library", "js"))("library example %# prints what its comments say", (code) => {
  const expected = Array.from(
    code.matchAll(/console\.log.* \/\/ (.+)/g),
    ([, text]) => `${text}\n`,
  );
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", code], {
    encoding: "utf8",
  });
  expect(printed).toBe(expected.join(""));
  expect(printed).not.toBe("");
});

test("the command line's examples all succeed", () => {
  const cwd = mkdtempSync(join(tmpdir(), "coppice-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  cpSync("public/samples", cwd, { recursive: true });
  const script = `coppice() { "$NODE" "$MAIN" "$@"; }\n${examples("command-line", "sh").join("")}`;
  const env = { ...process.env, NODE: process.execPath, MAIN: resolve("dist/lib/cli/main.js") };
  execFileSync("bash", ["-e", "-c", script], { cwd, env, stdio: "pipe", maxBuffer: 1 << 26 });
  expect(JSON.parse(readFileSync(join(cwd, "groups.geojson"), "utf8")).features).toHaveLength(3376);
});
