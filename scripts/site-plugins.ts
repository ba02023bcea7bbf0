// What turns the page into a site that any static host can serve: policy, headers, offline use.
import { existsSync, readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import type { HtmlTagDescriptor, IndexHtmlTransformContext, Plugin, ViteDevServer } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { contentPolicy, isolationHeaders, workerHeaders } from "../web/app/offline/policy.js";
import { root } from "./shell.js";

const widget: string = join(root, "dist/widget/coppice.js");

/** In the `_headers` format of Netlify and Cloudflare Pages. */
function headersFile(): string {
  const embeddable = { "Cross-Origin-Resource-Policy": "cross-origin" };
  const rules = {
    "/*": isolationHeaders,
    "/assets/*": { ...workerHeaders, "Cache-Control": "public, max-age=31536000, immutable" },
    "/coppice.js": { ...embeddable, "Access-Control-Allow-Origin": "*" },
    "/embed.html": embeddable,
    "/samples/*": { "Access-Control-Allow-Origin": "*" },
  };
  const lines = Object.entries(rules).flatMap(([path, headers]): string[] => [
    path,
    ...Object.entries(headers).map(([name, value]): string => `  ${name}: ${value}`),
  ]);
  return `${lines.join("\n")}\n`;
}

export function hosting(): Plugin {
  return {
    name: "coppice:hosting",
    transformIndexHtml(
      _html: string,
      { path, server }: IndexHtmlTransformContext,
    ): HtmlTagDescriptor[] {
      // The iframe form reads its author's file, wherever that is.
      const content = contentPolicy(path === "/embed.html" ? "*" : "'self'");
      const policy = { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } };
      const icon = { tag: "link", attrs: { rel: "icon", href: "icons/icon.svg" } };
      const touchIcon = {
        tag: "link",
        attrs: { rel: "apple-touch-icon", href: "icons/maskable.png" },
      };
      return [...(server ? [] : [policy]), icon, touchIcon];
    },
    configureServer({ middlewares }: ViteDevServer): void {
      middlewares.use("/coppice.js", (_request: unknown, response: ServerResponse): void => {
        response.writeHead(200, { "Content-Type": "text/javascript" }).end(readFileSync(widget));
      });
    },
    generateBundle(): void {
      this.emitFile({ type: "asset", fileName: "_headers", source: headersFile() });
      if (!existsSync(widget)) this.warn("The widget is not built, so the site lacks it.");
      else this.emitFile({ type: "asset", fileName: "coppice.js", source: readFileSync(widget) });
    },
  };
}

export function offline(): Plugin[] {
  return VitePWA({
    strategies: "injectManifest",
    srcDir: "offline",
    filename: "service-worker.ts",
    injectRegister: false,
    includeManifestIcons: false,
    injectManifest: {
      // Not _headers, which its hosts do not serve.
      globPatterns: ["**/*.*"],
      globIgnores: ["manifest.webmanifest"],
      maximumFileSizeToCacheInBytes: 8 << 20,
      rollupFormat: "iife",
    },
    manifest: {
      name: "Coppice",
      short_name: "Coppice",
      description:
        "Cluster a table on your own device, and watch its spanning tree grow and get cut.",
      start_url: "./",
      scope: "./",
      display: "standalone",
      theme_color: "#1f6b4a",
      background_color: "#f6f5f1",
      icons: [
        { src: "icons/icon.svg", sizes: "any", type: "image/svg+xml" },
        { src: "icons/icon-192.png", sizes: "192x192", type: "image/png" },
        { src: "icons/icon-512.png", sizes: "512x512", type: "image/png" },
        { src: "icons/maskable.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
      ],
      file_handlers: [
        { action: "./", accept: { "text/csv": [".csv"], "text/tab-separated-values": [".tsv"] } },
      ],
    },
  });
}
