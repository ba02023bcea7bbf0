// Each kind of user, from their file to what they take away.
import {
  csvFormatRows,
  csvParse,
  geoDistance,
  randomInt,
  randomLcg,
  randomNormal,
  range,
} from "d3";
import { expect, onTestFinished, test } from "vitest";
import {
  chooseAlgorithm,
  downloadFrom,
  dropFile,
  openPage,
  openPanel,
  serve,
  setNumber,
  useSite,
  waitForClusters,
} from "../support/browser.js";
import {
  blobsCsv,
  blobsPartition,
  columnOf,
  components,
  partitionOf,
  zipcodes,
} from "../support/tables.js";

const open = useSite();

async function exported(page, format) {
  const panel = await openPanel(page, "Export");
  return (await downloadFrom(page, panel.getByRole("button", { name: format }))).text;
}

/** Single linkage by comparing all pairs. */
function linked(rows, isNear) {
  return partitionOf(
    components(rows.length, (join) => {
      for (let a = 0; a < rows.length; a++) {
        for (let b = 0; b < a; b++) if (isNear(rows[a], rows[b])) join(a, b);
      }
    }),
  );
}

test("an analyst finds clusters without k, learns what sets one apart, and takes the labelled file", async () => {
  const normal = randomNormal.source(randomLcg(2))();
  // Spend, visits, basket and returns; the last group is the smallest and spends the most.
  const means = [
    [200, 5, 30, 2],
    [200, 25, 30, 12],
    [2000, 5, 90, 2],
  ];
  const spreads = [40, 1, 4, 0.6];
  const groups = range(900).map((row) => [0, 0, 0, 1, 1, 2][row % 6]);
  const rows = groups.map((group, row) => [
    `C${1000 + row}`,
    ...means[group].map((mean, column) => (mean + spreads[column] * normal()).toFixed(2)),
  ]);
  const page = await open();
  const header = ["customer", "spend", "visits", "basket", "returns"];
  await dropFile(page, "customers.csv", csvFormatRows([header, ...rows]));
  await waitForClusters(page, 3);

  const name = (await openPanel(page, "Clusters")).getByLabel("Name of cluster 3");
  await name.fill("Big spenders");
  await name.press("Enter");
  const { text } = await downloadFrom(page, "Download CSV");
  expect(columnOf(text).map(Number)).toEqual(groups.map((group) => group + 1));
  expect(columnOf(text, "customer")).toEqual(rows.map(([id]) => id));
  expect(columnOf(text, "cluster_name")[5]).toBe("Big spenders");
  const summary = csvParse(await exported(page, "Cluster summaries"))[2];
  expect(summary).toMatchObject({ size: "150", traits: expect.stringContaining("spend") });
});

test("a survey researcher reads each segment's answers and crosses them with a column", async () => {
  const random = randomLcg(3);
  const answers = ["Agree", "Disagree", "Unsure"];
  const answer = (segment) => {
    if (random() < 0.05) return "";
    return answers[random() < 0.8 ? segment : Math.floor(3 * random())];
  };
  const segments = range(1000).map((row) => (row % 5 < 3 ? 0 : 1));
  const rows = segments.map((segment, row) => [
    ...range(30).map(() => answer(segment)),
    row % 5 < 2 ? "North" : "South",
  ]);
  const page = await open();
  const header = [...range(30).map((question) => `Question ${question + 1}`), "Region"];
  await dropFile(page, "survey.csv", csvFormatRows([header, ...rows]));
  await page.getByText("compared on 31 columns").waitFor();
  const data = await openPanel(page, "Data");
  await data.getByPlaceholder("Find a column").fill("Region");
  await data.getByRole("checkbox", { name: /Region/ }).uncheck();
  await page.getByText("compared on 30 columns").waitFor();
  await waitForClusters(page, 2);

  const panel = await openPanel(page, "Clusters");
  await panel.getByText("Disagree").first().waitFor();
  await panel.getByRole("button", { name: "Cross with a column" }).click();
  await panel.getByLabel("Column to cross with").selectOption("Region");
  await panel.getByRole("table").filter({ hasText: "North" }).getByText("400").first().waitFor();

  const { text } = await downloadFrom(page, "Download CSV");
  expect(columnOf(text).map(Number)).toEqual(segments.map((segment) => segment + 1));
  const summaries = csvParse(await exported(page, "Cluster summaries"));
  expect(summaries.map(({ traits }) => /Agree|Disagree/.exec(traits)[0])).toEqual([
    "Agree",
    "Disagree",
  ]);
});

test("a microbiologist sees the tree and takes memberships at 4, 7 and 15 differences", async () => {
  const below = randomInt.source(randomLcg(4));
  const loci = 1750;
  // Each isolate descends from an earlier one, by a few changes or, now and then, by many.
  const profiles = [range(loci).map(below(1, 40))];
  while (profiles.length < 300) {
    const child = [...profiles[below(profiles.length)()]];
    const changes = below(8)() === 0 ? 900 : below(20)();
    for (let i = 0; i < changes; i++) child[below(loci)()] = below(1, 300)();
    profiles.push(child);
  }
  const calls = profiles.map((profile) => profile.map((code) => (below(60)() === 0 ? 0 : code)));
  const lines = [
    ["isolate", ...range(loci).map((locus) => `lmo${locus + 1}`)],
    ...calls.map((codes, row) => [`LM-${row + 1}`, ...codes]),
  ];
  const page = await open();
  await dropFile(page, "alleles.tsv", lines.map((cells) => cells.join("\t")).join("\n"));
  await page.getByText("by hamming distance").waitFor();
  await waitForClusters(page);
  await page.locator(".cp-footnote", { hasText: /tree/i }).waitFor();

  await (await openPanel(page, "Export"))
    .getByRole("textbox", { name: "Other cuts" })
    .fill("4, 7, 15");
  const text = (await exported(page, "Labelled rows (CSV)")).replaceAll("\t", ",");
  for (const most of [4, 7, 15]) {
    const isNear = (a, b) => {
      let differences = 0;
      for (let i = 0; i < loci && differences <= most; i++) {
        if (a[i] !== b[i] && a[i] !== 0 && b[i] !== 0) differences++;
      }
      return differences <= most;
    };
    expect(partitionOf(columnOf(text, `cluster_threshold_${most}`))).toBe(linked(calls, isNear));
  }
  expect((await exported(page, "Hierarchy (Newick)")).match(/LM-\d+/g)).toHaveLength(300);
});

test("a field researcher gets groups at a distance in km, and nothing leaves the page", async () => {
  const places = csvParse(zipcodes())
    .filter((_, row) => row % 28 === 0)
    .map(({ longitude, latitude }) => [+longitude, +latitude]);
  const page = await open();
  const requests = [];
  page.context().on("request", (request) => requests.push(request));
  await dropFile(page, "nests.csv", csvFormatRows([["lon", "lat"], ...places]));
  await chooseAlgorithm(page, "mst");
  await setNumber(page, "Cut above", 80);
  await page.getByText("Cut above (km)").waitFor();
  const { features } = JSON.parse(await exported(page, "Locations (GeoJSON)"));

  expect(features.map(({ geometry }) => geometry.coordinates)).toEqual(places);
  const isNear = (a, b) => Math.abs(a[1] - b[1]) < 1 && 6371.0088 * geoDistance(a, b) <= 80;
  expect(partitionOf(features.map(({ properties }) => properties.cluster))).toBe(
    linked(places, isNear),
  );
  const ownFile = new RegExp(`^(blob:)?${new URL(page.url()).origin}/[\\w/.-]+$`);
  const others = requests.filter((sent) => sent.method() !== "GET" || !ownFile.test(sent.url()));
  expect(others.map((sent) => sent.url())).toEqual([]);
});

test("a teacher takes one tag that shows the algorithm step by step on a page of their own", async () => {
  const page = await open();
  await dropFile(page, "lesson.csv", blobsCsv(30, 3));
  await chooseAlgorithm(page, "mst");
  await setNumber(page, "Clusters", 3);
  await waitForClusters(page, 3);
  await page.getByRole("button", { name: "Embed" }).click();
  await page.getByRole("radio", { name: "In the snippet" }).check();
  const snippet = await page.getByRole("textbox", { name: "Snippet" }).inputValue();

  const html = `<!doctype html><link rel="icon" href="data:,">${snippet}`;
  const own = await serve({ files: { "/index.html": html } });
  onTestFinished(own.close);
  const lesson = await openPage(own.url, { reducedMotion: "reduce" });
  await waitForClusters(lesson, 3);
  const labels = await lesson.locator("coppice-plot").evaluate((plot) => [...plot.result.labels]);
  expect(partitionOf(labels)).toBe(blobsPartition(30, 3));
  await lesson.getByRole("button", { name: "Show the input" }).click();
  await lesson.getByText("30 rows, not yet joined").waitFor();
  await lesson.getByRole("button", { name: "Next step" }).click();
  await lesson.getByText("Round 1").waitFor();
});
