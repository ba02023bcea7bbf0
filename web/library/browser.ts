import { spawnBrowserWorker } from "../worker/spawn-browser.js";
import { createLibrary } from "./library.js";
import type { Library } from "./types.js";

export { CoppiceError } from "../model/errors.js";
export type * from "./types.js";

export const { cluster, fit, readTable, writeTable }: Library = createLibrary({
  spawn: spawnBrowserWorker,
  postable: (file: Blob): Blob => file,
});
