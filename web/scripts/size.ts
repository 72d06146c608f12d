/** What a page downloads: each entry bundled, minified and gzipped. Run as a script, it prints a table. */

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** The gzipped bytes of a bundle that holds `source` and all that it imports. */
export function gzippedSize(source: string, external: string[] = []): number {
  const stdin = { contents: source, resolveDir: root };
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    external,
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length;
}

/** The same, for a bundler that splits: it leaves out what is loaded only by `import()`, and React. */
export function eagerSize(source: string): number {
  const { outputFiles, metafile } = buildSync({
    stdin: { contents: source, resolveDir: root },
    absWorkingDir: root,
    outdir: ".",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    external: ["react"],
    metafile: true,
    write: false,
  });
  const eager = new Set(["stdin.js"]);
  for (const name of eager) {
    for (const { kind, path } of metafile.outputs[name].imports)
      if (kind === "import-statement" && path !== "react") eager.add(path);
  }
  return outputFiles
    .filter(({ path }) => eager.has(basename(path)))
    .reduce((bytes, { contents }) => bytes + gzipSync(contents, { level: 9 }).length, 0);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const sizes = {
    "World and Stage, with the engine": gzippedSize('export { World, Stage } from "hazumi"'),
    "World, with the engine": gzippedSize('export { World } from "hazumi"'),
    "hazumi/slim, without the engine": gzippedSize('export * from "hazumi/slim"'),
    "hazumi/hazumi.wasm": gzipSync(readFileSync(`${root}/dist/hazumi.wasm`), { level: 9 }).length,
    "hazumi/spring": gzippedSize('export * from "hazumi/spring"'),
    "hazumi/import": gzippedSize('export * from "hazumi/import"'),
    "hazumi/dom, before the engine": eagerSize('export * from "hazumi/dom"'),
    "Bodies, from hazumi/react": eagerSize('export { Bodies } from "hazumi/react"'),
    "useSpring, from hazumi/react": eagerSize('export { useSpring } from "hazumi/react"'),
  };
  for (const [name, bytes] of Object.entries(sizes)) {
    console.log(`${name.padEnd(34)}${(bytes / 1000).toFixed(1).padStart(7)} kB gzipped`);
  }
}
