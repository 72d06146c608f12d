/** Runs each example of the reference in a page, and checks what it logs against its `// →` comments. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { root } from "./support/browser.ts";
import { usePages } from "./support/page.ts";

const open = usePages();
const IMPORTS = { hazumi: "/dist/index.js", "hazumi/slim": "/dist/slim.js" };

for (const file of ["javascript.md", "stage.md"]) {
  const sections = readFileSync(`${root}docs/${file}`, "utf8").split(/^#+ /m);
  for (const section of sections) {
    for (const [, code] of section.matchAll(/^```js\n(.*?)^```$/gms)) {
      test(`${file}: ${section.split("\n")[0]}`, async () => {
        const page = await open(
          `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script><canvas></canvas>`,
        );
        const logged = await page.evaluate(
          async (code) => {
            console.log = (...values) => seen.push(values.join(" "));
            await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
            display.run(120);
            return seen;
          },
          code.replace('fetch("/hazumi.wasm")', 'fetch(location.origin + "/dist/hazumi.wasm")'),
        );
        assert.deepEqual(
          logged,
          Array.from(code.matchAll(/\/\/ → (.*)$/gm), ([, expected]) => expected),
        );
      });
    }
  }
}
