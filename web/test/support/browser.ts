/** Chromium and a file server, for tests that need a real page. */

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { type Browser, chromium } from "playwright-core";

/** The repository's root folder. */
export const root = fileURLToPath(new URL("../../..", import.meta.url));

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found =
    process.env.HAZUMI_CHROMIUM ??
    ["chromium", "chromium-browser", "google-chrome"]
      .flatMap((name) => folders.map((folder) => join(folder, name)))
      .find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set HAZUMI_CHROMIUM to its path.");
  return found;
}

/** Starts a headless Chromium that makes no connections of its own. */
export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--js-flags=--expose-gc",
    ],
  });
}

export interface Server {
  /** Ends with a slash. */
  url: string;
  close(): Promise<void>;
}

/** Serves a folder on a free port of this machine. `pages` are served too, by path, such as `/a.html`. */
export async function serve(folder: string, pages: Record<string, string> = {}): Promise<Server> {
  const server = createServer(async (request, response) => {
    try {
      const asked = posix.normalize(decodeURIComponent((request.url ?? "/").split("?")[0]));
      const path = asked.endsWith("/") ? `${asked}index.html` : asked;
      const content = pages[path] ?? (await readFile(join(folder, path)));
      response.writeHead(200, { "content-type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream" });
      response.end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
