import { type Browser, chromium } from "playwright-core";
import { findChromium } from "../../scripts/browsers.js";

const quietFlags = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: quietFlags });
}
