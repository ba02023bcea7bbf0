import { csvParse } from "d3";
import { expect, test } from "vitest";
import { algorithms } from "../../web/algorithms/index.js";
import { agreement, cut, quality } from "../../web/queries/index.js";
import {
  chooseAlgorithm,
  downloadFrom,
  openPanel,
  pickFile,
  setNumber,
  waitForClusters,
} from "../support/browser.js";
import { jobOf, session } from "../support/session.js";
import { csv, flowers, openFlowers } from "./plot-support.js";

const shown = (score) => score.toFixed(2).replace("-", "−");

test("Compare scores every algorithm on the same rows, and one can be picked and undone", async () => {
  const page = await openFlowers();
  await setNumber(page, "Clusters", 2);
  await waitForClusters(page, 2);
  const panel = await openPanel(page, "Compare");
  await panel.getByRole("combobox", { name: "Match to" }).selectOption("class");
  const cardOf = (title) => panel.getByRole("listitem", { name: title, exact: true });
  const scoresOf = async (title) =>
    (await cardOf(title).locator("dd").allTextContents()).map((text) => text.split(" ")[0]);

  const inUse = await cut(session, jobOf(csv, { algorithm: "mst", k: 2 }));
  for (const { name, title, parameters } of algorithms) {
    const k = parameters.some((parameter) => parameter.name === "k") ? 2 : undefined;
    const job = jobOf(csv, { algorithm: name, k, metric: "euclidean" });
    const { silhouette, dbcv } = await quality(session, job);
    const matches = [
      await agreement(session, job, "class"),
      await agreement(session, job, inUse.labels),
    ];
    const expected = [silhouette, dbcv, ...matches.map(({ adjustedRand }) => adjustedRand)].map(
      shown,
    );
    await expect.poll(() => scoresOf(title), { timeout: 60_000, message: title }).toEqual(expected);
    const { clusterCount } = await cut(session, job);
    await cardOf(title)
      .getByRole("img", { name: `${title}: ${clusterCount} clusters` })
      .waitFor();
  }
  expect(await panel.getByRole("row").count()).toBe(algorithms.length + 1);

  await panel.getByRole("button", { name: "Use HDBSCAN" }).click();
  await waitForClusters(page, 3);
  await panel.getByRole("button", { name: "Use HDBSCAN", pressed: true }).waitFor();
  // The others keep the k that they were compared with.
  await panel.getByRole("button", { name: "Use Genie" }).click();
  await waitForClusters(page, 2);
  await page.getByRole("button", { name: "Undo" }).click();
  await waitForClusters(page, 3);
  await panel.getByRole("checkbox", { name: "as many clusters as now" }).check();
  await cardOf("Genie").getByText("3 clusters").waitFor();
});

test("Export adds the cuts that are typed, refuses bad ones, and shows how to repeat them", async () => {
  const page = await openFlowers();
  await setNumber(page, "Clusters", 4);
  await waitForClusters(page, 4);
  const panel = await openPanel(page, "Export");
  const cuts = panel.getByRole("textbox", { name: "Other cuts" });
  await cuts.fill("2, 2.5");
  await panel.getByText("k must be a whole number of at least 1, not 2.5.").waitFor();
  expect(await panel.getByRole("button", { name: "Labelled rows (CSV)" }).isDisabled()).toBe(true);

  await cuts.fill("1, 2");
  for (const button of ["Labelled rows (CSV)", "Download CSV"]) {
    const { name, text } = await downloadFrom(page, button);
    const count = (column) => new Set(csvParse(text).map((row) => row[column])).size;
    expect([name, ...["cluster_k_1", "cluster_k_2", "cluster"].map(count)]).toEqual([
      "flowers-clusters.csv",
      1,
      2,
      4,
    ]);
  }
  expect(
    await panel.getByRole("figure", { name: "Command line" }).locator("code").textContent(),
  ).toBe("coppice flowers.csv --algorithm mst --k 4 --cuts k=1,2");

  await panel.getByRole("combobox", { name: "Name rows by" }).selectOption("class");
  const { text } = await downloadFrom(page, "Network (GraphML)");
  const labels = await page.evaluate((xml) => {
    const graph = new DOMParser().parseFromString(xml, "application/xml");
    return [...graph.querySelectorAll('node > [key="d0"]')].map((data) => data.textContent);
  }, text);
  expect(labels).toEqual(flowers.map(({ soil }) => soil));
  expect((await downloadFrom(page, "Figure (SVG)")).text).toContain("Cluster 3");

  // The cuts and the naming column were for another algorithm and another file.
  await chooseAlgorithm(page, "hdbscan");
  await panel.getByRole("checkbox", { name: "own figures" }).check();
  await pickFile(page, "places.csv", "lat,lon\n10,20\n10,20.1\n50,3\n50.1,3\n");
  await panel.getByText("places.csv").first().waitFor();
  const { features } = JSON.parse((await downloadFrom(page, "Locations (GeoJSON)")).text);
  expect(Object.keys(features[0].properties).slice(0, 3)).toEqual(["lat", "lon", "cluster"]);
  expect(features[2].geometry.coordinates).toEqual([3, 50]);
});
