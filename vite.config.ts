import { join } from "node:path";
import { defineConfig } from "vite";

const root: string = import.meta.dirname;

const isolationHeaders: Record<string, string> = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export default defineConfig({
  root: join(root, "web/app"),
  base: "./",
  publicDir: join(root, "public"),
  cacheDir: join(root, "build/vite"),
  worker: { format: "es" },
  // A dependency that only the worker imports would be found late, and reload the page.
  optimizeDeps: { entries: ["*.html", "../worker/browser-worker.ts"] },
  server: { headers: isolationHeaders },
  preview: { headers: isolationHeaders },
  build: { outDir: join(root, "dist/site"), emptyOutDir: true, target: "es2022" },
});
