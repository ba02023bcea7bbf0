import { type Signal, signal } from "@preact/signals-core";
import { Workbox } from "workbox-window";

/** `waiting` for the user's word, or `active` already since another tab gave it. */
export type Update = "waiting" | "active";

/** The page's side of the service worker: whether the site is stored, and whether it has changed. */
export class Updates {
  readonly isStored: Signal<boolean> = signal(false);
  readonly update: Signal<Update | undefined> = signal();
  #registration: ServiceWorkerRegistration | undefined;

  /** Where service workers are forbidden, the page goes on without working offline. */
  async register(): Promise<void> {
    try {
      const workbox = new Workbox("service-worker.js");
      let isControlled = navigator.serviceWorker.controller !== null;
      workbox.addEventListener("waiting", (): void => {
        this.update.value = "waiting";
      });
      workbox.addEventListener("controlling", (): void => {
        if (isControlled) this.update.value = "active";
        this.isStored.value = isControlled = true;
      });
      this.#registration = await workbox.register({ immediate: true });
      if (this.#registration?.active) this.isStored.value = true;
    } catch {
      return;
    }
    // An installed app may stay open for weeks.
    document.addEventListener("visibilitychange", (): void => {
      if (!document.hidden) this.#registration?.update().catch((): void => {});
    });
  }

  /** Reloads into the newest version that the device has. */
  async reload(): Promise<void> {
    const waiting = this.#registration?.waiting;
    if (waiting) {
      await new Promise((resolve): void => {
        waiting.addEventListener("statechange", resolve);
        waiting.postMessage({ type: "SKIP_WAITING" });
      });
    }
    location.reload();
  }
}
