import { afterAll, expect, test } from "vitest";
import { survey } from "../../bench/surveys.js";
import {
  chooseAlgorithm,
  openPage,
  pickFile,
  serve,
  setNumber,
  waitForClusters,
} from "../support/browser.js";
import { caption, expectAnimationFollows, runOf, scrubTo } from "../support/plot.js";

const site = await serve();
afterAll(() => site.close());

const { csv } = survey({ rows: 48, columns: 10, answers: 4, groups: 3, loyalty: 0.6, seed: 4 });

test("ROCK is picked, scrubbed from neighbours to merges to cuts, and told to lower theta", async () => {
  const page = await openPage(site.url, { reducedMotion: "reduce" });
  await waitForClusters(page);
  await pickFile(page, "answers.csv", csv);
  await page.getByText("answers.csv").first().waitFor();
  await chooseAlgorithm(page, "mst");
  await setNumber(page, "Clusters", 5);
  await waitForClusters(page, 5);
  await chooseAlgorithm(page, "rock");
  await setNumber(page, "Neighbours from (θ)", 0.4);
  await setNumber(page, "Clusters", 3);
  await waitForClusters(page, 3);

  const run = await runOf(csv, { algorithm: "rock", theta: 0.4, k: 3 });
  const checked = await expectAnimationFollows(page, run);
  expect(checked.links).toBeGreaterThan(100);
  expect(checked.cuts).toBeGreaterThan(0);
  await scrubTo(page, 1);
  expect(await caption(page)).toMatch(/at least 0.4 alike are neighbours/);
  await scrubTo(page, 2);
  expect(await caption(page)).toMatch(/merges.*goodness/);
  for (const title of ["Neighbours of an average row", "Clusters when links run out"]) {
    await page.getByRole("img", { name: title }).first().waitFor();
  }

  await setNumber(page, "Neighbours from (θ)", 1);
  await page.getByRole("alert").filter({ hasText: "Choose theta below 1" }).waitFor();
});
