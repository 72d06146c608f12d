/** Runs each example of docs/dom.md on that manual's page, and checks what it logs against its comments. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { root } from "../support/browser.ts";
import { centreOf, useDom } from "./support.ts";

const open = useDom();
const read = (path: string) => readFileSync(root + path, "utf8");
const manual = read("docs/dom.md");
const [, markup] = /^```html\n(.*?)^```$/ms.exec(manual) ?? [];

for (const section of manual.split(/^#+ /m)) {
  for (const [, code] of section.matchAll(/^```js\n(.*?)^```$/gms)) {
    test(`dom.md: ${section.split("\n")[0]}`, async () => {
      const page = await open(markup.replace("<button", '<button id="button"'));
      await page.evaluate(async (code) => {
        console.log = (...values) => seen.push(values.join(" "));
        await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
        await rendered();
        settle();
      }, code);
      await page.mouse.click(...(await centreOf(page, "button")));
      const [logged, floor] = await page.evaluate(() => [settle(), seen, edges("button")[3]].slice(1));
      assert.ok(Number(floor) > 250, `the button lies at ${floor}`);
      assert.deepEqual(logged, code.match(/(?<=\/\/ → ).*/g) ?? []);
    });
  }
}

test("the manuals name every export, member and option", () => {
  const declared = (file: string) => read(`dist/types/${file}.d.ts`).replace(/\/\*.*?\*\//gs, "");
  const members = ["options", "attachment"].flatMap(
    (file) => declared(`dom/${file}`).match(/(?<=^ +(?:readonly )?)\w+(?=\??[:(])/gm) ?? [],
  );
  const exported: string[] = declared("react/index").match(/\w+(?=,| \})/g) ?? [];
  assert.ok(members.includes("refresh") && members.includes("touch") && exported.includes("useSpring"));
  const missing = (names: string[], text: string) =>
    names.filter((name) => !new RegExp(`\`<?${name}\\b`).test(text));
  assert.deepEqual([...missing(members, manual), ...missing(exported, read("docs/react.md"))], []);
});
