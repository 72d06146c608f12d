// What a page downloads for each engine: bundled, minified and gzipped, with its WebAssembly.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { heading, row } from "./common.mjs";

const BOX2D = "../node_modules/box2d3-wasm/build/dist/es/compat/Box2D.compat";

function bundle(contents) {
  const stdin = { contents, resolveDir: import.meta.dirname };
  const options = { bundle: true, minify: true, format: "esm", external: ["module", "node:*"], write: false };
  return buildSync({ stdin, ...options, logLevel: "error" }).outputFiles[0].contents;
}

const downloads = {
  "Hazumi: World and Stage": [bundle(`export { World, Stage } from "../../dist/index.js"`)],
  "hazumi/spring": [bundle(`export * from "../../dist/spring.js"`)],
  "Box2D without SIMD, with no renderer": [
    bundle(`export { default } from "${BOX2D}.mjs"`),
    readFileSync(new URL(`${BOX2D}.wasm`, import.meta.url)),
  ],
  "Rapier, with no renderer": [bundle(`export { default } from "@dimforge/rapier2d-compat"`)],
  "matter.js": [bundle(`export { default } from "matter-js"`)],
};

heading("Download", "Package", "kB, gzipped");
for (const [name, files] of Object.entries(downloads)) {
  const bytes = files.reduce((total, file) => total + gzipSync(file, { level: 9 }).length, 0);
  row(name, (bytes / 1000).toFixed(1));
}
