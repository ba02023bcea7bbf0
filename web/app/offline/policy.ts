// What the host, or else the service worker, tells the browser about every page.

/** These make a page cross-origin isolated, which allows shared memory and so threads. */
export const isolationHeaders: Readonly<Record<string, string>> = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Holds a page to its own origin, but for fetching from `dataSources`. */
export function contentPolicy(dataSources: string = "'self'"): string {
  return [
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src 'self' blob:",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' blob: data:",
    `connect-src ${dataSources} blob: data:`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** A page carries its policy in a meta tag; a worker can have one only from its script's headers. */
export const workerHeaders: Readonly<Record<string, string>> = {
  "Content-Security-Policy": contentPolicy(),
};
