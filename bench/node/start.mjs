// How long the first world blocks. The engine starts once in a process, so each run is a new one.
import { execFileSync } from "node:child_process";
import { heading, median, row, runs } from "./common.mjs";

const entry = (name) => JSON.stringify(new URL(`../../dist/${name}`, import.meta.url));
const entries = {
  hazumi: `import { World } from ${entry("index.js")};`,
  "hazumi/slim, given the bytes": `import { readFileSync } from "node:fs";
    import { useModule, World } from ${entry("slim.js")};
    useModule(readFileSync(new URL(${entry("hazumi.wasm")})));`,
};
const TIMES = `const make = () => new World({ walls: true, bodies: [{ shape: { type: "circle", radius: 9 } }] });
  let world;
  const times = [() => (world = make()), () => world.step(), make].map((work) => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  console.log(JSON.stringify(times));`;

heading("Starting, in Node", "Entry", "First world, ms", "Its first step, ms", "Second world, ms");
for (const [name, imports] of Object.entries(entries)) {
  const run = () =>
    JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", imports + TIMES]));
  const results = Array.from({ length: 9 * runs }, run);
  row(name, ...[0, 1, 2].map((column) => median(results.map((times) => times[column])).toFixed(1)));
}
