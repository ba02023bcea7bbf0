// Takes the pictures of the README and the manual from the built site.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { launchChromium } from "../tests/support/chromium.js";
import { openPanel, waitForClusters } from "../tests/support/page.js";
import { serve } from "../tests/support/server.js";
import { root } from "./shell.js";

interface Shot {
  link?: string;
  isDark?: boolean;
  prepare?(page: Page): Promise<unknown>;
}

const shots: Record<string, Shot> = {
  screenshot: {
    link: "sample=meadow&algorithm=mst&k=6",
    prepare: (page): Promise<unknown> => openPanel(page, "Cut"),
  },
  "guide-replay": {
    link: "sample=spirals&algorithm=mst&k=3",
    prepare: (page): Promise<void> => page.getByRole("slider", { name: "Step" }).fill("2"),
  },
  "guide-clusters": {
    link: "sample=penguins&algorithm=genie&k=3",
    isDark: true,
    prepare: (page): Promise<unknown> => openPanel(page, "Clusters"),
  },
  workbench: {
    link: "sample=penguins&algorithm=genie&k=3",
    prepare: async (page): Promise<void> =>
      (await openPanel(page, "Clusters"))
        .getByRole("button", { name: "Cross with a column" })
        .click(),
  },
  "guide-gallery": {
    prepare: (page): Promise<void> => page.getByRole("button", { name: "Samples" }).click(),
  },
};

const [site, browser] = await Promise.all([serve({ isolated: true }), launchChromium()]);
for (const [name, { link, isDark, prepare }] of Object.entries(shots)) {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 860 },
    colorScheme: isDark ? "dark" : "light",
    reducedMotion: "reduce",
    serviceWorkers: "block",
  });
  await page.goto(site.url + (link ? `#v=1&${link}` : ""));
  await waitForClusters(page);
  await page.getByRole("slider", { name: "Step" }).and(page.locator(":enabled")).waitFor();
  await prepare?.(page);
  await page.mouse.move(0, 0);
  await page.waitForLoadState("networkidle");
  await page
    .locator('.waiting, .thumbnail:empty, [aria-busy="true"]')
    .first()
    .waitFor({ state: "detached", timeout: 120_000 });
  await page.waitForTimeout(2000);
  await page.screenshot({ path: join(root, `docs/images/${name}.png`) });
  await page.close();
}
await Promise.all([browser.close(), site.close()]);
