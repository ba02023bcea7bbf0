// Usage: test.ts [step ...]; with no step, those that every change must pass.
import { ensureChromium, ensureOtherBrowsers } from "./browsers.js";
import { testNative } from "./core.js";
import { layerFaults } from "./layers.js";
import { cppFiles, filesUnder, heading, run, runSteps, stop } from "./shell.js";
import { reportPath } from "./tally.js";
import { tidy } from "./tidy.js";
import { condaProgram, linters } from "./toolchain.js";

function checkLayers(): void {
  const faults = layerFaults();
  if (faults.length > 0) stop(faults.join("\n"));
}

function lint(): void {
  heading("Linting");
  run("biome", ["ci", "--error-on-warnings"]);
  run("tsc", []);
  checkLayers();
  run("clang-format", ["--dry-run", "--Werror", ...cppFiles()], linters());
}

function vitest(project: string, env: NodeJS.ProcessEnv = {}, wrapper: string[] = []): void {
  heading(`Vitest: ${project}`);
  const reporters = [
    "--reporter=default",
    "--reporter=json",
    `--outputFile=${reportPath(project)}`,
  ];
  const [command, ...args] = [...wrapper, "vitest", "run", "--project", project, ...reporters];
  run(command!, args, { ...process.env, ...env });
}

await runSteps(
  {
    build: (): void => run("tsx", ["scripts/build.ts"]),
    lint,
    layers: checkLayers,
    native: (): void => testNative("address,undefined"),
    node: (): void => vitest("node"),
    browser: (): void => vitest("browser", { CHROMIUM_PATH: ensureChromium() }),
    tidy: (): Promise<void> => tidy(new RegExp(process.env.TIDY_ONLY ?? "")),

    races: (): void => testNative("thread"),
    workflows: (): void => run(condaProgram("actionlint"), filesUnder(".github/workflows")),
    installs: (): void =>
      vitest("installs", { CHROMIUM_PATH: ensureChromium(), MKDOCS_PATH: condaProgram("mkdocs") }),
    "other-browsers": (): void => {
      ensureOtherBrowsers();
      vitest("other-browsers", { GECKODRIVER_PATH: condaProgram("geckodriver") }, [
        "xvfb-run",
        "--auto-servernum",
      ]);
    },
  },
  ["build", "lint", "native", "node", "browser", "installs", "workflows", "tidy"],
);
