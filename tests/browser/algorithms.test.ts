import { expect, test } from "vitest";
import { algorithms } from "../../web/algorithms/index.js";
import { chooseAlgorithm, openPage, pickFile, waitForClusters } from "../support/browser.js";
import { caption, expectAnimationFollows, runOf } from "../support/plot.js";
import { csv, link } from "./plot-support.js";

/** The marks, beyond edges and colours, that an algorithm's animation cannot do without. */
const ownMarks = {
  hybrid: ["spheres"],
  hdbscan: ["spheres"],
  lumbermark: ["spheres"],
  rock: ["links"],
};

test("switching through every algorithm, each animation is that of its own trace", async () => {
  const page = await openPage(link.split("#")[0], { reducedMotion: "reduce" });
  await waitForClusters(page);
  await pickFile(page, "flowers.csv", csv);
  await page.getByText("flowers.csv").first().waitFor();
  const stories = new Set();
  for (const { name, whenToChoose } of algorithms) {
    const run = await runOf(csv, { algorithm: name });
    await chooseAlgorithm(page, name);
    await page.getByText(whenToChoose).waitFor();
    await waitForClusters(page, run.cut.clusterCount);
    await expect.poll(() => caption(page), { timeout: 60_000 }).toBe(run.trace.captions.at(-1));
    const checked = await expectAnimationFollows(page, run);
    for (const mark of ["cuts", ...(ownMarks[name] ?? [])]) {
      expect(checked[mark], `${mark} of ${name} that could be checked`).toBeGreaterThan(0);
    }
    stories.add(run.trace.captions.join());
  }
  expect(stories.size).toBe(algorithms.length);
}, 300_000);
