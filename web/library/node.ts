import { spawnNodeWorker } from "../worker/spawn-node.js";
import { createLibrary } from "./library.js";

export const { cluster, readTable } = createLibrary(spawnNodeWorker);
