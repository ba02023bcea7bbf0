// The package as a stranger gets it, in an empty folder outside the checkout.
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { openPage, serve, waitForClusters } from "../support/browser.js";

const scratch = mkdtempSync(join(tmpdir(), "coppice-installs-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const csv = "name,x,y\na,0,0\nb,0,1\nc,1,0\nd,9,9\ne,9,8\n";
/** Nothing of the checkout may be found: not its tools, nor the settings of the npm that runs this. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_(local_)?prefix)|NODE_ENV|VITEST)/.test(name),
    ),
  ),
  PATH: process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};

function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

function tarball(): string {
  const name = run(".", "npm", "pack", "--silent", "--pack-destination", scratch);
  return join(scratch, name.trim().split("\n").at(-1)!);
}

/** A repository of the working tree, so that uncommitted changes are tested too. */
function gitUrl(): string {
  const repository = join(scratch, "repository");
  const files = run(".", "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0").filter(existsSync)) cpSync(file, join(repository, file));
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  run(repository, "git", "init");
  run(repository, "git", "add", ".");
  run(repository, "git", ...author, "commit", "--no-gpg-sign", "--message", "Test");
  return `git+${pathToFileURL(repository)}`;
}

const files = {
  "package.json": '{ "type": "module" }',
  "points.csv": csv,
  "script.js": `import { cluster, readTable } from "coppice";
    import "coppice/widget";
    const table = await readTable(${JSON.stringify(csv)});
    console.log((await cluster(table, { algorithm: "mst", k: 2 })).labels.join(""));`,
  "index.html": `<!doctype html><link rel="icon" href="data:,"><output></output>
    <coppice-plot algorithm="mst" k="3"></coppice-plot><script type="module" src="main.ts"></script>`,
  "main.ts": `import { cluster, readTable } from "coppice";
    import "coppice/widget";
    const csv = ${JSON.stringify(csv)};
    document.querySelector("coppice-plot")!.data = csv;
    const { labels } = await cluster(await readTable(csv), { algorithm: "mst", k: 2 });
    document.querySelector("output")!.append(labels.join(""));
    // @ts-expect-error: theta belongs to rock.
    export const slip = () => cluster({ values: [1], dimensions: 1 }, { algorithm: "mst", theta: 1 });`,
};

describe.each([tarball, gitUrl].map((make) => [make.name, make] as const))(
  "from a %s",
  (name, make) => {
    const folder = join(scratch, name);

    beforeAll(() => {
      mkdirSync(folder);
      for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
      run(folder, "npm", "install", make(), `vite@${devDependencies.vite}`);
    }, 1_800_000);

    test("the command works", () => {
      const args = ["points.csv", "--algorithm", "mst", "--k", "2", "--format", "labels"];
      expect(run(folder, join(folder, "node_modules/.bin/coppice"), ...args)).toBe(
        "1\n1\n1\n2\n2\n",
      );
    });

    test("Node imports it, and exits when done", () => {
      expect(run(folder, process.execPath, "script.js")).toBe("11122\n");
    });

    test("its types hold under strict TypeScript", () => {
      const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"];
      expect(run(folder, resolve("node_modules/.bin/tsc"), ...options, "main.ts")).toBe("");
    });

    test("a Vite production build clusters in the browser, with and without threads", async () => {
      run(folder, join(folder, "node_modules/.bin/vite"), "build");
      for (const isolated of [false, true]) {
        const site = await serve({ root: join(folder, "dist"), isolated });
        onTestFinished(site.close);
        const page = await openPage(site.url);
        expect(await page.locator("body > output:not(:empty)").textContent()).toBe("11122");
        await waitForClusters(page, 3);
      }
    });
  },
);
