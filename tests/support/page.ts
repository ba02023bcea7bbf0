// What a user does on the page. Free of Vitest, so that scripts and benchmarks can use it too.
import { readFile } from "node:fs/promises";
import type { Locator, Page } from "playwright-core";

type Content = string | Uint8Array;

export async function pickFile(page: Page, name: string, content: Content): Promise<void> {
  const file = { name, mimeType: "", buffer: Buffer.from(content) };
  await page.locator('input[type="file"]').first().setInputFiles(file);
}

export async function dropFile(page: Page, name: string, content: Content): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
      const transfer = new DataTransfer();
      transfer.items.add(new File([bytes], name));
      return transfer;
    },
    [name, Buffer.from(content).toString("base64")] as const,
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Waits until the chosen result is drawn, with `count` clusters if given, and returns their number. */
export async function waitForClusters(page: Page, count?: number): Promise<number> {
  const number = count === undefined ? "[\\d,]+" : count.toLocaleString("en");
  const pattern = new RegExp(`^\\s*(${number}) clusters?\\b`);
  const status = page.locator('[role="status"]:not([aria-busy="true"])', { hasText: pattern });
  return Number(pattern.exec((await status.first().textContent())!)![1]!.replaceAll(",", ""));
}

/** By its name in the library, such as `mst`. */
export async function chooseAlgorithm(page: Page, name: string): Promise<void> {
  await page.getByRole("combobox", { name: "Algorithm" }).selectOption(name);
}

/** Types a number into the control with this label. */
export async function setNumber(page: Page, label: string, value: number): Promise<void> {
  const box = page.getByRole("spinbutton", { name: label, exact: true }).first();
  await box.fill(String(value));
  await box.press("Enter");
}

export async function openPanel(page: Page, name: string): Promise<Locator> {
  const tab = page.getByRole("tab", { name, exact: true });
  if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
  return page.getByRole("tabpanel", { name });
}

export async function downloadFrom(
  page: Page,
  button: string | Locator,
): Promise<{ name: string; bytes: Buffer; text: string }> {
  const target =
    typeof button === "string" ? page.getByRole("button", { name: button, exact: true }) : button;
  const [download] = await Promise.all([page.waitForEvent("download"), target.click()]);
  const bytes = await readFile(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}
