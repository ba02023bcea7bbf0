import axe from "axe-core";
import { expect, test } from "vitest";
import { openPanel, pickFile, useSite, waitForClusters } from "../support/browser.js";

const open = useSite();

test.each([
  ["light", 1440],
  ["dark", 390],
])(
  "axe finds nothing serious in any view, and none overflows: %s, %i pixels",
  async (colorScheme, width) => {
    const page = await open("#v=1&sample=penguins", {
      colorScheme,
      viewport: { width, height: 900 },
    });
    await page.evaluate(axe.source);
    const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
    const faults = [];

    async function check(view, selector) {
      // A chart is drawn a frame after it is added, once its width is known.
      const undrawn = '.chart:visible:has(g[role="img"]:not([aria-label]))';
      await page
        .locator(`.waiting, .stale, .former, ${undrawn}`)
        .first()
        .waitFor({ state: "detached" });
      const found = await page.evaluate(async (selector) => {
        await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
        const { violations } = await window.axe.run(selector ?? document, {
          resultTypes: ["violations"],
        });
        const overflows = document.documentElement.scrollWidth > innerWidth;
        return violations
          .filter(({ impact }) => impact === "serious" || impact === "critical")
          .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`))
          .concat(overflows ? ["wider than the window"] : []);
      }, selector);
      faults.push(...found.map((fault) => `${view}: ${fault}`));
    }

    await page.getByText("More settings").click();
    await check("first screen");
    for (const name of await page.getByRole("tab").allTextContents()) {
      await (await openPanel(page, name)).locator(".panel-host > *").first().waitFor();
      await check(name, "#panel");
    }
    await openPanel(page, "Clusters");
    for (const name of ["Cross with a column", "Outliers"]) {
      await press(name);
      await check(name, "#panel");
    }
    for (const name of ["Samples", "Paste", "Link to these settings", "Embed"]) {
      await press(name);
      await page.getByRole("dialog").waitFor();
      await check(name, "dialog");
      await page.keyboard.press("Escape");
    }
    await pickFile(page, "empty.csv", "");
    await page.getByRole("alert").waitFor();
    await check("error", "#messages");
    await press("Draw");
    await press("Add a group");
    await waitForClusters(page);
    await check("playground", "#view");
    expect(faults).toEqual([]);
  },
);
