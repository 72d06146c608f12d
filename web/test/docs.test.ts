/** Runs each example of the manual in a page, and checks what it logs against its `// →` comments. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { root } from "./support/browser.ts";
import { usePages } from "./support/page.ts";

const open = usePages();
const read = (path: string) => readFileSync(root + path, "utf8");
const IMPORTS = {
  hazumi: "/dist/index.js",
  "hazumi/import": "/dist/import.js",
  "hazumi/slim": "/dist/slim.js",
  "hazumi/spring": "/dist/spring.js",
};
const PAGES = readdirSync(`${root}docs`).filter((file) => file.endsWith(".md"));
/** Their examples need more than a canvas, and have tests of their own. */
const TESTED_ELSEWHERE = ["dom.md", "react.md", "first-game.md", "playground.md"];

for (const file of PAGES.filter((page) => !TESTED_ELSEWHERE.includes(page))) {
  const sections = read(`docs/${file}`).split(/^#+ /m);
  for (const section of sections) {
    const markup = section.match(/^```html\n(.*?)^```$/ms)?.[1] ?? "<canvas></canvas>";
    for (const [, code] of section.matchAll(/^```js\n(.*?)^```$/gms)) {
      test(`${file}: ${section.split("\n")[0]}`, async () => {
        const page = await open(
          `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>${markup}`,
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

test("the manual names every export, member and option", () => {
  const manual = PAGES.map((page) => read(`docs/${page}`)).join("\n");
  const documented = new Set(manual.match(/```.*?```|`.*?`/gs)?.flatMap((code) => code.match(/\w+/g) ?? []));
  const declarations = (file: string) => read(`dist/types/${file}.d.ts`).replace(/\/\*.*?\*\//gs, "");
  const names = ["api", "spring/index"].flatMap((entry) =>
    Array.from(declarations(entry).matchAll(/export (?:type )?(\*|\{.*?\}) from "(.*?)\.js"/gs)).flatMap(
      ([, exported, file]) => {
        const text = declarations(posix.join(entry, "..", file));
        const members = text.match(/(?<=^ +(?:get |set |static |readonly )*)\w+(?=\??[:(<])/gm) ?? [];
        const types = exported === "*" ? text.match(/(?<=^export type )\w+/gm) : exported.match(/\w+/g);
        return [...members, ...(types ?? [])];
      },
    ),
  );
  assert.ok(
    names.includes("applyImpulse") && names.includes("StageOptions") && names.includes("settlingTime"),
  );
  assert.deepEqual(
    [...new Set(names)].filter((name) => name !== "constructor" && !documented.has(name)),
    [],
  );
});
