import { existsSync, readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { findOnPath, heading, run, stop } from "./shell.js";

export function findChromium(): string | undefined {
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

function installDebians(packages: string[]): void {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update"], env);
  run("apt-get", ["install", "--yes", "--no-install-recommends", ...packages], env);
}

/** Firefox, WebKitGTK's driver, and a screen for them: headless Firefox has no WebGL. */
export function ensureOtherBrowsers(): void {
  const programs = [["firefox", "firefox-esr"], ["WebKitWebDriver"], ["xvfb-run"]];
  if (programs.every((names): boolean => findOnPath(...names) !== undefined)) return;
  const packages = [
    "firefox-esr",
    "webkit2gtk-driver",
    "xvfb",
    "xauth",
    "libgl1-mesa-dri",
    "libegl1",
    "libgles2",
  ];
  if (!canInstallDebians())
    stop(`This needs Linux with these, by Debian's names: ${packages.join(" ")}.`);
  heading("Installing Firefox and WebKitGTK (once)");
  installDebians(packages);
}

/** The path of a Chromium for the browser tests, which is installed if there is none. */
export function ensureChromium(): string {
  const found = findChromium();
  if (found) return found;
  heading("Installing Chromium (once)");
  if (canInstallDebians()) {
    installDebians(["chromium", "fonts-dejavu-core", "fonts-liberation"]);
  } else {
    run("playwright-core", ["install", "--no-shell", "chromium"]);
  }
  return findChromium()!;
}
