import { blobBytes } from "../io/blob-bytes.js";
import { spawnNodeWorker } from "../worker/spawn-node.js";
import { createLibrary } from "./library.js";
import type { Library } from "./types.js";

export { CoppiceError } from "../model/errors.js";
export type * from "./types.js";

export const { cluster, fit, readTable, writeTable }: Library = createLibrary({
  spawn: spawnNodeWorker,
  // A Blob from fs.openAsBlob can be read only by the thread that opened it.
  postable: blobBytes,
});
