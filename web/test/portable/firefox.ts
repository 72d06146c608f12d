/** The pinned states and the stage, in Firefox. `cargo xtask test portable` runs this; the usual run doesn't. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { launch, type Page } from "puppeteer-core";
import { root, serve } from "../support/browser.ts";
import { ball, builtIn, near } from "../support/checks.ts";
import { html, setUp } from "../support/page.ts";

// Playwright drives only its own patched Firefox; Puppeteer drives the one that people have.
const browser = await launch({ browser: "firefox", executablePath: process.env.HAZUMI_FIREFOX, timeout: 0 });
const pages: Record<string, string> = {};
const server = await serve(root, pages);
const errors: unknown[] = [];
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => Promise.all([browser.close(), server.close()]));

async function open(body = "<canvas></canvas>"): Promise<Page> {
  pages["/index.html"] = html(body);
  const page = await browser.newPage();
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(server.url);
  await page.evaluate(setUp);
  return page;
}

test("every built-in scene reaches its pinned state", async () => {
  const pins = readFileSync(`${root}crates/hazumi-scene/tests/data/pinned-hashes.txt`, "utf8").trim();
  const page = await open();
  for (const line of pins.split(/\r?\n/)) {
    const [name, steps, hash] = line.split(" ");
    const found = await page.evaluate(
      ({ scene, steps }) => {
        const world = new Hazumi.World(scene);
        world.step(steps);
        return world.stateHash();
      },
      { scene: builtIn(name), steps: Number(steps) },
    );
    assert.equal(found, hash, name);
  }
});

test("the stage sizes its canvas, and draws a themed background, a path and the cat", async () => {
  const page = await open('<canvas style="width: 200px; --paper: #00f"></canvas>');
  const drawn = await page.evaluate(() => {
    const shape = { type: "path", data: "M,10,50,L,90,50" } as const;
    const bodies = [
      { type: "fixed", shape, stroke: "red", lineWidth: 10 },
      { type: "fixed", position: [300, 100], image: "cat" },
    ] as const;
    show({ size: [400, 200], bodies }, { background: "var(--paper)" });
    return [canvas.width, canvas.height, colourAt(50, 50), colourAt(50, 150)];
  });
  assert.deepEqual(drawn, [200, 100, "#ff0000", "#0000ff"]);
  const hasCat = () => {
    display.run(1);
    return colourAt(294, 122) === "#fff8ec";
  };
  await page.waitForFunction(hasCat, { polling: 20 });
});

test("the mouse drags a body on a turned canvas, and keys arrive", async () => {
  const page = await open('<canvas style="display: block; rotate: 90deg"></canvas>');
  await page.evaluate(
    (body) => show({ size: [400, 400], gravity: [0, 0], draggable: true, bodies: [body] }),
    ball(60, 100, 20, { name: "ball" }),
  );
  await page.mouse.move(300, 60);
  await page.mouse.down();
  await page.evaluate(() => display.run(3));
  await page.mouse.move(100, 250);
  await page.keyboard.down("ArrowLeft");
  const { x, y, isDown } = await page.evaluate(() => {
    display.run(120);
    return { ...world.body("ball").position, isDown: world.isKeyDown("ArrowLeft") };
  });
  near(x, 250, 1);
  near(y, 300, 1);
  assert.ok(isDown, "the key is not down");
});
