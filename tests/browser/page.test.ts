import { expect, test } from "vitest";
import {
  chooseAlgorithm,
  downloadFrom,
  pickFile,
  setNumber,
  useSite,
  waitForClusters,
} from "../support/browser.js";
import { blobsCsv, blobsPartition, columnOf, partitionOf } from "../support/tables.js";

const open = useSite();
const button = (page, name) => page.getByRole("button", { name, exact: true });

test("the page opens on a clustered sample, and bad input keeps that result", async () => {
  const page = await open();
  const { text } = await downloadFrom(page, "Download CSV");
  expect(partitionOf(columnOf(text))).toBe(partitionOf(columnOf(text, "shape")));

  await pickFile(page, "report.pdf", "%PDF-1.7\n%âãÏÓ\n1 0 obj\n");
  await page.getByRole("alert").getByText("report.pdf").waitFor();
  await waitForClusters(page, 6);
  expect((await downloadFrom(page, "Download CSV")).text).toBe(text);

  await chooseAlgorithm(page, "mst");
  await setNumber(page, "Clusters", 4);
  await waitForClusters(page, 4);
  await setNumber(page, "Clusters", 5000);
  await page.getByRole("alert").getByText("1,200 distinct rows").waitFor();
  await waitForClusters(page, 4);
  expect(await page.getByRole("spinbutton", { name: "Clusters" }).inputValue()).toBe("4");
});

test("a number being typed outlasts a result that arrives meanwhile", async () => {
  const page = await open("#v=1&sample=meadow&algorithm=mst&k=2");
  const box = page.getByRole("spinbutton", { name: "Clusters" });
  await box.fill("11");
  await page.getByRole("slider", { name: "Clusters" }).evaluate((slider) => {
    slider.value = 4;
    slider.dispatchEvent(new Event("input"));
  });
  await waitForClusters(page, 4);
  await box.press("Enter");
  await waitForClusters(page, 11);
});

test("the keyboard alone pastes a table, moves the cut, undoes it and opens a panel", async () => {
  const page = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
  const { keyboard } = page;
  async function tabTo(target) {
    for (let presses = 0; presses < 60; presses++) {
      await keyboard.press("Tab");
      if (await target.evaluate((element) => element === document.activeElement)) return;
    }
    throw new Error(`Tab never reaches ${target}.`);
  }
  await page.evaluate((text) => navigator.clipboard.writeText(text), blobsCsv(300, 3));
  await keyboard.press("ControlOrMeta+v");
  await waitForClusters(page, 3);
  await tabTo(page.getByRole("combobox", { name: "Algorithm" }));
  await keyboard.type("Span");
  await page.getByText("clearest gap:").waitFor();
  await tabTo(page.getByRole("slider", { name: "Clusters" }));
  await keyboard.press("ArrowRight");
  await waitForClusters(page, 4);
  await keyboard.press("ControlOrMeta+z");
  await waitForClusters(page, 3);
  await keyboard.press("ControlOrMeta+Shift+z");
  await waitForClusters(page, 4);

  await tabTo(page.getByRole("tab", { name: "Data" }));
  for (const key of ["ArrowRight", "ArrowRight", "Enter", "Tab"]) await keyboard.press(key);
  await page.getByRole("tabpanel", { name: "Clusters" }).waitFor();
  await keyboard.press("Escape");
  expect(await page.getByRole("tabpanel").count()).toBe(0);
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe("Clusters");
});

test("on a phone, a table is pasted by touch and the theme is remembered", async () => {
  const page = await open("", { viewport: { width: 390, height: 844 }, hasTouch: true });
  await button(page, "Paste").tap();
  await page.getByRole("dialog").getByRole("textbox").fill(blobsCsv(200, 2).replaceAll(",", "\t"));
  await button(page, "Cluster it").tap();
  await waitForClusters(page, 2);
  const { name, text } = await downloadFrom(page, "Download CSV");
  expect(name).toBe("Pasted table-clusters.tsv");
  expect(partitionOf(columnOf(text.replaceAll("\t", ",")))).toBe(blobsPartition(200, 2));
  await button(page, "Dark theme").tap();
  await page.reload();
  await button(page, "Light theme").waitFor();
  expect(await page.evaluate(() => getComputedStyle(document.body).colorScheme)).toBe("dark");
});

test("clusters follow the points that are placed, sprayed and erased", async () => {
  const page = await open();
  await button(page, "Draw").click();
  await page.getByRole("status").getByText("No points yet").waitFor();
  await chooseAlgorithm(page, "mst");
  await setNumber(page, "Cut above", 15);
  const box = await page.locator("#stage canvas").first().boundingBox();
  const at = (x, y) => [box.x + x * box.width, box.y + y * box.height];
  async function stroke(from, to) {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 12 });
    await page.mouse.up();
  }
  await stroke(at(0.2, 0.3), at(0.25, 0.6));
  await waitForClusters(page, 1);
  await button(page, "Place").click();
  await page.mouse.click(...at(0.8, 0.5));
  await page.getByRole("status").getByText("of 1 and").waitFor();
  await button(page, "Erase").click();
  await stroke(at(0.75, 0.5), at(0.85, 0.5));
  await waitForClusters(page, 1);
  await button(page, "Undo").click();
  await waitForClusters(page, 2);
  const { text } = await downloadFrom(page, "Download CSV");
  expect(columnOf(text).at(-1)).toBe("2");
  expect(Number(columnOf(text, "x").at(-1))).toBeGreaterThan(70);
  await button(page, "Clear").click();
  await page.getByRole("status").getByText("No points yet").waitFor();
});

test("the gallery pictures its samples and opens one with the chosen algorithm", async () => {
  const page = await open();
  await button(page, "Samples").click();
  await page.getByRole("dialog").locator("canvas").first().waitFor();
  await button(page, "Spanning tree fails on Outliers").click();
  await page.getByRole("status").getByText("of 1 to 601 rows").waitFor();
});
