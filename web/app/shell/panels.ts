import { effect, type Signal, signal, untracked } from "@preact/signals-core";
import { html, type TemplateResult } from "lit-html";
import { CoppiceError } from "../../model/errors.js";
import type { Stage } from "../../stage/stage.js";
import type { Store } from "../../state/store.js";
import { div } from "../../views/dom.js";

/** What a file in `panels/` exports. */
interface Panel {
  /** Fills `host`, and returns what undoes that. */
  mount(host: HTMLElement, store: Store, stage: Stage): () => void;
}

/** A panel stands in a column beside the plot, or in a tray below it. */
const panels = {
  Data: { place: "side", load: (): Promise<Panel> => import("../panels/data.js") },
  Cut: { place: "side", load: (): Promise<Panel> => import("../panels/cut.js") },
  Clusters: { place: "side", load: (): Promise<Panel> => import("../panels/clusters.js") },
  Rows: { place: "tray", load: (): Promise<Panel> => import("../panels/rows.js") },
  Compare: { place: "tray", load: (): Promise<Panel> => import("../panels/compare.js") },
  Export: { place: "side", load: (): Promise<Panel> => import("../panels/export.js") },
} as const;
type PanelName = keyof typeof panels;
const names = Object.keys(panels) as PanelName[];

async function load(name: PanelName): Promise<Panel> {
  try {
    return await panels[name].load();
  } catch {
    throw new CoppiceError(
      "panel-unavailable",
      `The ${name} panel could not be fetched. Check the connection and reload the page.`,
    );
  }
}

function moveFocus(event: KeyboardEvent): void {
  const tabs = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
  const at = tabs.indexOf(event.target as HTMLElement);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  tabs.at(to % tabs.length)!.focus();
}

/** The tabs and their panels. A panel is fetched when first opened, and lives while it is open. */
export class Panels {
  readonly open: Signal<PanelName | undefined> = signal();

  constructor(frame: HTMLElement, store: Store, stage: Stage) {
    effect((): (() => void) | undefined => {
      const name = this.open.value;
      frame.hidden = !name;
      frame.parentElement!.dataset.panel = name ? panels[name].place : "none";
      if (!name) return undefined;
      frame.setAttribute("aria-labelledby", `tab-${name}`);
      const heading = Object.assign(document.createElement("h2"), { textContent: name });
      heading.className = "visually-hidden";
      const host = div("panel-host");
      frame.replaceChildren(heading, host);
      let unmount: (() => void) | undefined;
      void store.attempt(async (): Promise<void> => {
        const panel = await load(name);
        if (!host.isConnected) return;
        unmount = panel.mount(host, store, stage);
        frame.scrollIntoView({ block: "nearest" });
      });
      return (): void => {
        untracked((): void => unmount?.());
        host.remove();
      };
    });
    frame.addEventListener("keydown", (event: KeyboardEvent): void => {
      const isFree = !event.defaultPrevented && !(event.target instanceof HTMLInputElement);
      if (event.key !== "Escape" || !isFree) return;
      document.getElementById(`tab-${this.open.peek()}`)?.focus();
      this.open.value = undefined;
    });
  }

  tabs(): TemplateResult {
    const open = this.open.value;
    const tab = (name: PanelName): TemplateResult => html`<button
      role="tab"
      id="tab-${name}"
      aria-controls="panel"
      aria-selected=${name === open}
      tabindex=${name === (open ?? names[0]) ? 0 : -1}
      title=${name === open ? "Close this panel" : ""}
      @click=${(): void => {
        this.open.value = name === open ? undefined : name;
      }}
    >${name}</button>`;
    return html`<div role="tablist" aria-label="Panels" @keydown=${moveFocus}>${names.map(tab)}</div>`;
  }
}
