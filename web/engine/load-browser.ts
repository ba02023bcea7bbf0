import { type Engine, mostDefaultThreads } from "./engine.js";

/** The threaded build where the page is cross-origin isolated, and the single-thread one elsewhere. */
export async function loadBrowserEngine(): Promise<Engine> {
  // WebKitGTK can be isolated without having SharedArrayBuffer.
  if (globalThis.crossOriginIsolated && typeof SharedArrayBuffer === "function") {
    const threads = Math.min(navigator.hardwareConcurrency, mostDefaultThreads);
    const { default: create } = await import("./generated/threaded.js");
    const core = await create({ poolSize: threads - 1 });
    return { core, defaultThreads: threads, maxThreads: threads };
  }
  const { default: create } = await import("./generated/single.js");
  return { core: await create(), defaultThreads: 1, maxThreads: 1 };
}
