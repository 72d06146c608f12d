/** Builds the npm package in `dist`, from `web/src` and the WebAssembly in `web/generated`. */

import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";

const shared: BuildOptions = {
  bundle: true,
  format: "esm",
  target: "es2022",
  loader: { ".lzma": "base64", ".svg": "text" },
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });

await build({
  ...shared,
  entryPoints: { index: "web/src/index.ts", slim: "web/src/slim.ts", spring: "web/src/spring/index.ts" },
  outdir: "dist",
});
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

const tsc = ["node_modules/typescript/bin/tsc", "--project", "web/tsconfig.build.json"];
execFileSync(process.execPath, tsc, { stdio: ["ignore", 2, 2] });
// Older compilers take only `.js` in the imports of declarations.
for (const name of readdirSync("dist/types", { recursive: true, encoding: "utf8" })) {
  const path = join("dist/types", name);
  if (name.endsWith(".d.ts")) writeFileSync(path, readFileSync(path, "utf8").replace(/\.ts";/g, '.js";'));
}
