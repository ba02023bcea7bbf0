import { effect } from "@preact/signals-core";
import { relevantCut } from "../stage/controls.js";
import { Stage } from "../stage/stage.js";
import { statusLine } from "../stage/status.js";
import { areStrokes, fileSource } from "../state/analysis.js";
import { Store } from "../state/store.js";
import { Client } from "../worker/client.js";
import { spawnBrowserWorker } from "../worker/spawn-browser.js";
import { Opener } from "./opener.js";
import { commands, listenForShortcuts, subject } from "./shell/commands.js";
import { controls } from "./shell/controls.js";
import { draw, part } from "./shell/dom.js";
import { messages } from "./shell/messages.js";
import { Panels } from "./shell/panels.js";
import { listenForFiles, sourceCard } from "./shell/source.js";
import { followTheme } from "./shell/theme.js";

const remote = new Client(spawnBrowserWorker).open();
// The core takes longest to load, so it starts before there is data. A failure recurs with the data.
remote
  .ask("engine", { source: fileSource(new Blob(), ""), settings: {} }, [])
  .catch((): void => {});

const store = new Store(remote);
const opener = new Opener(store);

/** Whether the plot shows a result that the user has noticeably moved on from. */
function isFormer(): boolean {
  if (!store.outcome.value || store.isCurrent.value) return false;
  if (!store.busy.value) return true;
  // The clusters of a drawing follow a stroke behind the hand.
  if (areStrokes(store.chosen.value, store.outcome.value.job)) return false;
  return store.isSlow.value || !relevantCut(store);
}

followTheme(store.dark);
const stage = new Stage(part("stage"), store);
const panels = new Panels(part("panel"), store, stage);
draw("subject", (): unknown => subject(store));
draw("commands", (): unknown => commands(store));
draw("source", (): unknown => sourceCard(opener, store, stage));
draw("result", (): unknown => statusLine(store, stage.drawn));
draw("messages", (): unknown => messages(store, opener, panels));
draw("controls", controls(store, stage.drawn, panels));
draw("tabs", (): unknown => panels.tabs());
effect((): void => void part("stage").classList.toggle("former", isFormer()));
listenForFiles(opener);
listenForShortcuts(store);

void store
  .attempt(async (): Promise<void> => (await import("./offline/index.js")).start(store, opener))
  .then((): Promise<void> => opener.openStart());
