/** The bundle as a page gets it: its size, the frame driver in Chromium, and the examples in docs/motion.md. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { format } from "node:util";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import * as springs from "../../src/spring/index.ts";
import { launch } from "../support/browser.ts";

declare const hazumi: typeof springs;

const bundle = buildSync({
  entryPoints: [fileURLToPath(new URL("../../src/spring/index.ts", import.meta.url))],
  bundle: true,
  minify: true,
  globalName: "hazumi",
  write: false,
}).outputFiles[0].text;

const manual = readFileSync(new URL("../../../docs/motion.md", import.meta.url), "utf8");
const [cardExample, ...examples] = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) =>
  code.replace(/import (.*) from "hazumi\/spring"/, "const $1 = hazumi"),
);

const browser = await launch();
after(() => browser.close());

async function open(reducedMotion: "reduce" | "no-preference" = "no-preference") {
  const page = await browser.newPage({ reducedMotion });
  await page.setContent('<div id="card" style="width: 100px; height: 100px; touch-action: none"></div>');
  await page.addScriptTag({ content: bundle });
  return page;
}

/** Runs in the page: two motions, then a stop, counting frames and rests. */
const TWO_MOTIONS = `(async () => {
  const frame = requestAnimationFrame.bind(window);
  const idle = () => new Promise((done) => frame(() => frame(() => frame(done))));
  let requests = 0, rests = 0, rested;
  window.requestAnimationFrame = (callback) => (requests++, frame(callback));
  const values = [], spring = new hazumi.Spring(0, { duration: 0.5, precision: 0.5 });
  hazumi.animate(spring, () => values.push("replaced"));
  const stop = hazumi.animate(spring, (value) => values.push(value), { onRest: () => (rests++, rested()) });
  for (const target of [100, 50]) await new Promise((done) => { rested = done; spring.target = target; });
  requests = 0;
  await idle();
  const idleRequests = requests;
  spring.target = 0;
  stop();
  await idle();
  return { values, rests, idleRequests };
})()`;
type Motions = { values: number[]; rests: number; idleRequests: number };

test("the bundle is under 4 kB gzipped", () => {
  assert.ok(gzipSync(bundle).length < 4000, `${gzipSync(bundle).length} bytes`);
});

test("the driver signals each rest once, idles at rest and stops", async () => {
  const { values, rests, idleRequests } = await (await open()).evaluate<Motions>(TWO_MOTIONS);
  assert.deepEqual([rests, idleRequests, values.at(-1)], [2, 0, 50]);
  assert.ok(values.length > 2 && values.every((value) => value >= 0 && value <= 100));
});

test("with reduced motion the driver goes straight to each target", async () => {
  const motions = await (await open("reduce")).evaluate<Motions>(TWO_MOTIONS);
  assert.deepEqual(motions, { values: [100, 50], rests: 2, idleRequests: 0 });
});

test("the browser plays the CSS easing as the spring moves", async () => {
  const spring = new springs.Spring(0, { bounce: 0.5 });
  spring.target = 100;
  const left = await (await open()).evaluate(() => {
    const { duration, easing } = hazumi.cssEasing({ bounce: 0.5 });
    const card = document.body.children[0];
    const animation = card.animate({ marginLeft: ["0px", "100px"] }, { duration: duration * 1000, easing });
    animation.currentTime = 280;
    return Number.parseFloat(getComputedStyle(card).marginLeft);
  });
  assert.ok(left > 110 && Math.abs(left - spring.at(0.28).value) < 0.3, `${left}`);
});

test("the manual's card follows a drag and springs home", async () => {
  const page = await open();
  await page.addScriptTag({ content: cardExample });
  await page.mouse.move(50, 50);
  await page.mouse.down();
  await page.mouse.move(250, 80, { steps: 4 });
  await page.waitForFunction('card.style.translate === "200px 30px"');
  await page.mouse.up();
  await page.waitForFunction('card.style.translate === "0px"');
});

test("the manual's other examples print what their comments say", () => {
  assert.ok(examples.length > 0);
  for (const code of examples) {
    const printed: string[] = [];
    new Function("hazumi", "console", code)(springs, {
      log: (...values: unknown[]) => printed.push(format(...values)),
    });
    assert.deepEqual(
      printed,
      [...code.matchAll(/console\.log.*; \/\/ → (.*)/g)].map(([, comment]) => comment),
    );
  }
});
