import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

/** Folders of tests/ that need a browser, whose files take turns. */
const inTurn: string[] = ["browser", "installs", "other-browsers"];

function testsIn(folder: string): string {
  return `tests/${folder}/**/*.test.ts`;
}

export default defineConfig({
  cacheDir: "build/vitest",
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: "node", include: [testsIn("*")], exclude: inTurn.map(testsIn) },
      },
      ...inTurn.map(
        (name: string): TestProjectInlineConfiguration => ({
          extends: true,
          test: { name, include: [testsIn(name)], fileParallelism: false },
        }),
      ),
    ],
  },
});
