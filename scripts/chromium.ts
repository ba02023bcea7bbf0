import { existsSync, readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { findOnPath, heading, run } from "./shell.js";

function find(): string | undefined {
  const elsewhere = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    chromium.executablePath(),
  ];
  return (
    process.env.CHROMIUM_PATH ??
    findOnPath("chromium", "google-chrome", "google-chrome-stable", "chromium-browser") ??
    elsewhere.find(existsSync)
  );
}

/** Ubuntu has apt too, but its package only points to a snap. */
function canInstallDebians(): boolean {
  return (
    process.getuid?.() === 0 &&
    findOnPath("apt-get") !== undefined &&
    /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"))
  );
}

/** The path of a Chromium for the browser tests, which is installed if there is none. */
export function ensureChromium(): string {
  const found = find();
  if (found) return found;
  heading("Installing Chromium (once)");
  if (canInstallDebians()) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    const packages = ["chromium", "fonts-dejavu-core", "fonts-liberation"];
    run("apt-get", ["update"], env);
    run("apt-get", ["install", "--yes", "--no-install-recommends", ...packages], env);
  } else {
    run("playwright-core", ["install", "--no-shell", "chromium"]);
  }
  return find()!;
}
