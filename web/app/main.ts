import { effect } from "@preact/signals-core";
import { mountStage } from "../stage/stage.js";
import { Store } from "../state/store.js";
import { Client } from "../worker/client.js";
import { spawnBrowserWorker } from "../worker/spawn-browser.js";
import { Opener } from "./opener.js";
import type { Page } from "./page.js";
import { commands, listenForShortcuts, subject } from "./shell/commands.js";
import { controls } from "./shell/controls.js";
import { draw, part } from "./shell/dom.js";
import { messages } from "./shell/messages.js";
import { Panels } from "./shell/panels.js";
import { isFormer, result } from "./shell/result.js";
import { listenForFiles, sourceCard } from "./shell/source.js";
import { followTheme } from "./shell/theme.js";

const store = new Store(new Client(spawnBrowserWorker).open());
const opener = new Opener(store);
const page: Page = {
  store,
  openFile: (file: File): Promise<void> => opener.openFile(file),
  openStart: (): Promise<void> => opener.openStart(),
  slots: { actions: part("actions"), banner: part("banner"), footer: part("footer") },
};

followTheme(store.dark);
const stage = mountStage(part("stage"), store);
const panels = new Panels(part("panel"), store);
draw("subject", (): unknown => subject(store));
draw("commands", (): unknown => commands(store));
draw("source", (): unknown => sourceCard(opener, store, stage));
draw("result", (): unknown => result(store, stage.drawn));
draw("messages", (): unknown => messages(store, opener, panels));
draw("controls", controls(store, stage.drawn, panels));
draw("tabs", (): unknown => panels.tabs());
effect((): void => void part("stage").classList.toggle("former", isFormer(store)));
listenForFiles(opener);
listenForShortcuts(store);

void store
  .attempt(async (): Promise<void> => (await import("./offline/index.js")).start(page))
  .then(page.openStart);
