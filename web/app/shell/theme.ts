import type { Signal } from "@preact/signals-core";

const key = "coppice-theme-v1";
const system: MediaQueryList = matchMedia("(prefers-color-scheme: dark)");
const root: DOMStringMap = document.documentElement.dataset;

/** Storage may be blocked, and then a choice lasts for this visit. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

/** Follows the system, unless the user chose the other theme. */
export function followTheme(dark: Signal<boolean>): void {
  const update = (): void => {
    dark.value = root.theme ? root.theme === "dark" : system.matches;
  };
  withStorage((storage): void => {
    root.theme = storage.getItem(key) ?? "";
  });
  system.addEventListener("change", update);
  update();
}

export function switchTheme(dark: Signal<boolean>): void {
  const isDark = !dark.peek();
  const theme = isDark === system.matches ? "" : isDark ? "dark" : "light";
  root.theme = theme;
  dark.value = isDark;
  withStorage((storage): void => storage.setItem(key, theme));
}
