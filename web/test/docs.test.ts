/** Runs each example of the manual in a page, and checks what it logs against its `// →` comments. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import { root } from "./support/browser.ts";
import { setUp, usePages } from "./support/page.ts";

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

/** An `html` listing is the page for the scripts in its section. */
function examplesOf(file: string) {
  return read(`docs/${file}`)
    .split(/^#+ /m)
    .flatMap((section) =>
      Array.from(section.matchAll(/^```js\n(.*?)^```$/gms), ([, code]) => ({
        heading: section.split("\n")[0],
        markup: section.match(/^```html\n(.*?)^```$/ms)?.[1] ?? "<canvas></canvas>",
        code: code.replace('fetch("/hazumi.wasm")', 'fetch(location.origin + "/dist/hazumi.wasm")'),
      })),
    );
}

for (const file of PAGES.filter((page) => !TESTED_ELSEWHERE.includes(page))) {
  const examples = examplesOf(file);
  if (examples.length === 0) continue;
  test(`the examples of ${file} log what they say`, async () => {
    const page = await open(`<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`);
    const logs = [];
    for (const example of examples) {
      await page.reload();
      await page.evaluate(setUp);
      const run = page.evaluate(async ({ markup, code }) => {
        document.body.innerHTML = markup;
        console.log = (...values) => seen.push(values.join(" "));
        await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
        display.run(120);
        return seen;
      }, example);
      logs.push([example.heading, await run.catch(String)]);
    }
    const promised = (code: string) => Array.from(code.matchAll(/\/\/ → (.*)$/gm), ([, line]) => line);
    assert.deepEqual(
      logs,
      examples.map(({ heading, code }) => [heading, promised(code)]),
    );
  });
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
