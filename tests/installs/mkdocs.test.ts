import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openPage, waitForClusters } from "../support/browser.js";
import { serveForTest, threeGroups } from "../support/foreign-page.js";

test("the manual's MkDocs example builds, and shows a working widget", async () => {
  const manual = readFileSync("docs/embedding.md", "utf8");
  const block = (language: string) =>
    new RegExp(`\`\`\`${language}\n(.+?)\`\`\``, "s").exec(manual)![1]!;
  const folder = mkdtempSync(join(tmpdir(), "coppice-mkdocs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "docs"));
  // The theme would fetch its highlighter from another site.
  writeFileSync(
    join(folder, "mkdocs.yml"),
    `${block("yaml")}theme: { name: mkdocs, highlightjs: false }\n`,
  );
  writeFileSync(join(folder, "docs/clusters.md"), block("markdown"));
  writeFileSync(join(folder, "docs/points.csv"), threeGroups);
  cpSync("dist/widget/coppice.js", join(folder, "docs/coppice.js"));
  execFileSync(process.env.MKDOCS_PATH ?? "mkdocs", ["build", "--strict", "--quiet"], {
    cwd: folder,
  });

  const site = await serveForTest({ root: join(folder, "site"), base: "/manual/" });
  const page = await openPage(`${site.url}clusters/`);
  expect(await waitForClusters(page)).toBe(3);
});
