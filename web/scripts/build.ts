/** Builds the npm package in `dist`, from `web/src` and the WebAssembly in `web/generated`. */

import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { writeDeclarations } from "./declarations.ts";
import { writeSceneTypes } from "./scene-types.ts";

const entryPoints = { index: "web/src/index.ts", slim: "web/src/slim.ts", spring: "web/src/spring/index.ts" };
const shared: BuildOptions = {
  bundle: true,
  format: "esm",
  target: "es2022",
  loader: { ".lzma": "base64", ".wasm": "base64", ".svg": "text" },
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
writeSceneTypes();

await build({ ...shared, entryPoints, outdir: "dist" });
await build({
  ...shared,
  entryPoints,
  outdir: "dist/cjs",
  format: "cjs",
  platform: "node",
  inject: ["web/scripts/text-codecs.ts"],
});
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');
// A page opened from disk can't import modules, so a plain script defines `Hazumi`.
await build({
  ...shared,
  entryPoints: ["web/src/index.ts"],
  outfile: "dist/hazumi.global.js",
  format: "iife",
  globalName: "Hazumi",
  minify: true,
});
copyFileSync("web/generated/hazumi_bg.wasm", "dist/hazumi.wasm");
writeDeclarations();
