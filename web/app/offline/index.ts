// What makes the page an app: work kept on the device, use offline, updates, and opening files.
import { computed, effect, type Signal, signal } from "@preact/signals-core";
import { html, nothing, type TemplateResult } from "lit-html";
import type { Store } from "../../state/store.js";
import type { Opener } from "../opener.js";
import { draw } from "../shell/dom.js";
import { action, message } from "../shell/messages.js";
import { Keeper, type Keeping } from "./keeper.js";
import { Shelf } from "./shelf.js";
import { Updates } from "./updates.js";

interface LaunchQueue {
  setConsumer(consumer: (launch: { files: FileSystemFileHandle[] }) => void): void;
}

const troubles: Partial<Record<Keeping, string>> = {
  full: "This device's storage is full, so a reload would lose this work. Use Save to keep it as a file.",
  blocked:
    "The browser's storage is blocked, so a reload would lose your work. Use Save to keep it as a file.",
  unreadable: "The work that was kept on this device could not be read.",
};

function openLaunchedFiles(store: Store, opener: Opener): void {
  (globalThis as { launchQueue?: LaunchQueue }).launchQueue?.setConsumer(
    ({ files: [handle] }): void => {
      if (handle)
        void store.attempt(async (): Promise<void> => opener.openFile(await handle.getFile()));
    },
  );
}

function footer(keeper: Keeper, updates: Updates, reload: () => void): TemplateResult {
  const state = keeper.state.value;
  const gainsThreads = !crossOriginIsolated && navigator.hardwareConcurrency > 1 && window === top;
  const stored = html`<span>
    Works offline.
    ${gainsThreads ? html`<button class="link" @click=${reload}>Reload to use every core</button>` : nothing}
  </span>`;
  const forget = html`<button class="link" @click=${(): unknown => keeper.forget()}>Forget my work</button>`;
  const words: Partial<Record<Keeping, string>> = {
    saving: "Your work is kept here.",
    kept: "Your work is kept here.",
    forgotten: "Forgotten: a reload starts afresh.",
  };
  const mayHold = !["nothing", "forgotten", "blocked"].includes(state);
  return html`<span data-keeping=${state}>
      <span aria-live="polite">${words[state]}</span> ${mayHold ? forget : nothing}
    </span>
    ${updates.isStored.value ? stored : nothing}`;
}

export async function start(store: Store, opener: Opener): Promise<void> {
  const keeper = new Keeper(store, new Shelf());
  const updates = new Updates();
  const dismissed: Signal<readonly string[]> = signal([]);
  const wouldLoseWork: Signal<boolean> = signal(false);

  async function reload(): Promise<void> {
    if (await keeper.flush()) await updates.reload();
    else wouldLoseWork.value = true;
  }

  function note(text: string | undefined, button: unknown = nothing): unknown {
    if (text === undefined || dismissed.value.includes(text)) return nothing;
    return message("note", html`<p>${text}</p>${button}`, (): void => {
      dismissed.value = [...dismissed.value, text];
    });
  }

  function reloadNote(): unknown {
    if (wouldLoseWork.value) {
      const warning = html`<p>This work is not kept on the device. Use Save before you reload.</p>
        ${action("Reload anyway", (): unknown => updates.reload())}`;
      return message("note", warning, (): void => {
        wouldLoseWork.value = false;
      });
    }
    const texts = {
      waiting: "A new version of Coppice is ready.",
      active: "Coppice was updated in another tab.",
    };
    return note(updates.update.value && texts[updates.update.value], action("Update now", reload));
  }

  draw("banner", (): unknown => [note(troubles[keeper.state.value]), reloadNote()]);
  draw("footer", (): unknown => footer(keeper, updates, reload));

  await keeper.start();
  openLaunchedFiles(store, opener);

  // Storing the whole site waits for the first result, and takes nothing from its bandwidth.
  const hasBegun = computed((): boolean => !!(store.outcome.value ?? store.error.value));
  effect(function (this: { dispose(): void }): void {
    if (!hasBegun.value) return;
    this.dispose();
    if (import.meta.env.PROD) void updates.register();
  });
}
