/** Builds the npm package in `dist`, from `web/src` and the WebAssembly in `web/generated`. */

import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { writeDeclarations } from "./declarations.ts";
import { writeSceneTypes } from "./scene-types.ts";

const entryPoints = {
  index: "web/src/index.ts",
  slim: "web/src/slim.ts",
  spring: "web/src/spring/index.ts",
  import: "web/src/import/index.ts",
  dom: "web/src/dom/index.ts",
  react: "web/src/react/index.ts",
  // Apart, so that a bundle which takes only a spring, or only page elements, doesn't start with the engine.
  ...Object.fromEntries(
    ["bodies", "follow", "spring", "stage", "world"].map((name) => [
      `react-${name}`,
      `web/src/react/${name}.ts`,
    ]),
  ),
};

/** An entry that imports another gets the other's built file, not a copy, so a page has one engine. */
const linkEntries: Plugin = {
  name: "link-entries",
  setup(build) {
    const built = new Map(Object.entries(entryPoints).map(([name, path]) => [resolve(path), `./${name}.js`]));
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      const entry = built.get(join(resolveDir, path));
      return entry && kind !== "entry-point" ? { path: entry, external: true } : undefined;
    });
  },
};

const shared: BuildOptions = {
  bundle: true,
  format: "esm",
  target: "es2022",
  loader: { ".lzma": "base64", ".hex": "text", ".svg": "text" },
  external: ["react"],
  plugins: [linkEntries],
  logLevel: "warning",
};

rmSync("dist", { recursive: true, force: true });
writeSceneTypes();

const { dom, ...readable } = entryPoints;
await build({ ...shared, entryPoints: readable, outdir: "dist" });
// Its size is promised to pages that have no bundler too.
await build({ ...shared, entryPoints: { dom }, outdir: "dist", minify: true, sourcemap: true });
await build({
  ...shared,
  entryPoints,
  outdir: "dist/cjs",
  format: "cjs",
  platform: "node",
  // `import()` becomes `require`, which finds the copy that the program has required.
  supported: { "dynamic-import": false },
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
