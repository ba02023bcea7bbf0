import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { rewritingGlue, siteGlue, withoutUnreached } from "./scripts/packing.js";
import { filesUnder, root } from "./scripts/shell.js";
import { hosting, offline } from "./scripts/site-plugins.js";
import { isolationHeaders } from "./web/app/offline/policy.js";

const pages: string[] = filesUnder("web/app", /\.html$/).map((page): string => join(root, page));

export default defineConfig({
  root: join(root, "web/app"),
  base: "./",
  publicDir: join(root, "public"),
  cacheDir: join(root, "build/vite"),
  plugins: [hosting(), offline(), withoutUnreached()],
  worker: {
    format: "es",
    plugins: (): Plugin[] => [rewritingGlue(siteGlue), withoutUnreached()],
    // WebKit runs a worker's entry again when a chunk imports from it, so the entry shares nothing.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [{ name: "engine", tags: ["$initial"], test: /^(?!.*browser-worker)/ }],
        },
      },
    },
  },
  // A dependency that only the worker imports would be found late, and reload the page.
  optimizeDeps: { entries: ["*.html", "../worker/browser-worker.ts"] },
  server: { headers: isolationHeaders },
  preview: { headers: isolationHeaders },
  build: {
    outDir: join(root, "dist/site"),
    emptyOutDir: true,
    target: "es2022",
    rolldownOptions: { input: pages },
  },
});
