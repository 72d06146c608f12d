/** What a page downloads: each entry bundled, minified and gzipped. Run as a script, it prints a table. */

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** The gzipped bytes of a bundle that holds `source` and all that it imports. */
export function gzippedSize(source: string): number {
  const stdin = { contents: source, resolveDir: root };
  const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const sizes = {
    "World and Stage, with the engine": gzippedSize('export { World, Stage } from "hazumi"'),
    "World, with the engine": gzippedSize('export { World } from "hazumi"'),
    "hazumi/slim, without the engine": gzippedSize('export * from "hazumi/slim"'),
    "hazumi/hazumi.wasm": gzipSync(readFileSync(`${root}/dist/hazumi.wasm`), { level: 9 }).length,
    "hazumi/spring": gzippedSize('export * from "hazumi/spring"'),
  };
  for (const [name, bytes] of Object.entries(sizes)) {
    console.log(`${name.padEnd(34)}${(bytes / 1000).toFixed(1).padStart(7)} kB gzipped`);
  }
}
