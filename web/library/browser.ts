import { spawnBrowserWorker } from "../worker/spawn-browser.js";
import { createLibrary } from "./library.js";

export const { cluster, readTable } = createLibrary(spawnBrowserWorker);
