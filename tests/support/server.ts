import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, normalize } from "node:path";

export interface ServeOptions {
  /** The folder to serve; `dist/site` unless given. */
  root?: string;
  /** The sub-path that it is served under, with both slashes. */
  base?: string;
  /** Sends the headers that allow threads. */
  isolated?: boolean;
  /** More files, by their path below `base`. */
  files?: Record<string, string | Uint8Array>;
  headers?: Record<string, string>;
}

export interface Site {
  url: string;
  close(): Promise<void>;
}

const types: Record<string, string> = {
  ".css": "text/css",
  ".csv": "text/csv",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};
const isolation = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** A static host on a free loopback port. `options` is read at each request, so it may change. */
export async function serve(options: ServeOptions = {}): Promise<Site> {
  const base = options.base ?? "/";
  const server = createServer(async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url!, "http://localhost").pathname);
      if (!path.startsWith(base)) throw new Error("outside the site");
      const file = normalize(`/${path.slice(base.length)}`.replace(/\/$/, "/index.html"));
      const body =
        options.files?.[file] ?? (await readFile(join(options.root ?? "dist/site", file)));
      response.writeHead(200, {
        "Content-Type": types[extname(file)] ?? "application/octet-stream",
        ...(options.isolated ? isolation : {}),
        ...options.headers,
      });
      response.end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
