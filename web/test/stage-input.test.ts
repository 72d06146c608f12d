import assert from "node:assert/strict";
import { test } from "node:test";
import type { Scene } from "hazumi";
import type { Page } from "playwright-core";
import { ball, block, near } from "./support/checks.ts";
import { touchScreen, until, usePages } from "./support/page.ts";

const open = usePages();
const TALL_PAGE = '<canvas></canvas><div style="height: 3000px"></div>';
const TWO_BALLS: Scene = {
  size: [400, 400],
  gravity: [0, 0],
  draggable: true,
  bodies: [ball(100, 100, 30, { name: "a" }), ball(300, 100, 30, { name: "b" })],
};

const frames = (page: Page, count: number) => page.evaluate((count) => display.run(count), count);
const positions = (page: Page) =>
  page.evaluate(() => world.bodies().map(({ x, y }) => [Math.round(x), Math.round(y)]));

test("the pointer is exact on a scrolled page, with a scaled, padded and bordered canvas, at ratio 1.25", async () => {
  const style = "margin: 900px 0 2000px 20px; padding: 10px 30px; border: 4px solid; transform-origin: 0 0;";
  const cases = [
    {
      css: "width: 200px; height: 200px; transform: scale(1.5)",
      client: [20 + 1.5 * (34 + 50), 100 + 1.5 * (14 + 150)],
    },
    {
      css: "box-sizing: border-box; width: 668px; height: 228px",
      client: [20 + 34 + 200 + 50, 100 + 14 + 150],
    },
  ];
  for (const { css, client } of cases) {
    const page = await open(`<canvas style="display: block; ${style} ${css}"></canvas>`, {
      deviceScaleFactor: 1.25,
    });
    await page.evaluate(() => {
      show({ size: [400, 400] });
      scrollTo(0, 800);
    });
    await page.mouse.move(client[0], client[1]);
    const pointer = await page.evaluate(() => world.pointer);
    near(pointer.x, 100, 0.05);
    near(pointer.y, 300, 0.05);
  }
});

test("a drag can't pull a ball through a wall, and ends with a release outside the canvas", async () => {
  const page = await open();
  const bodies = [ball(400, 200, 30, { name: "ball" }), block(300, 200, 10, 4000), block(500, 200, 10, 4000)];
  await page.evaluate((bodies) => {
    show({ size: [800, 400], gravity: [0, 0], draggable: true, bodies });
    for (const type of ["dragStart", "dragEnd"] as const)
      stage.on(type, ({ body }) => seen.push(type, body.name));
  }, bodies);
  await page.mouse.move(400, 200);
  await page.mouse.down();
  for (const [x, stop] of [
    [2000, 465],
    [-2000, 335],
  ]) {
    await page.mouse.move(x, 200);
    const xs = await page.evaluate(() =>
      Array.from({ length: 60 }, () => {
        display.run(1);
        return world.body("ball").x;
      }),
    );
    assert.ok(Math.min(...xs) > 334 && Math.max(...xs) < 466, String(xs));
    near(xs[59], stop, 1);
  }
  await page.mouse.up();
  await frames(page, 3);
  const after = await page.evaluate(() => [world.pointer.down, world.joints().length, ...seen]);
  assert.deepEqual(after, [false, 0, "dragStart", "ball", "dragEnd", "ball"]);
});

test("a thrown ball keeps the pointer's speed", async () => {
  const page = await open();
  await page.evaluate((scene) => show(scene), TWO_BALLS);
  await page.mouse.move(100, 100);
  await page.mouse.down();
  for (let frame = 0; frame <= 30; frame++) {
    await page.mouse.move(100, 100 + 5 * frame);
    await frames(page, 1);
  }
  await page.mouse.up();
  await frames(page, 5);
  near(await page.evaluate(() => world.body("a").vy), 300, 60);
});

test("two fingers drag two bodies, and the page stays still", async () => {
  const page = await open(TALL_PAGE, { hasTouch: true });
  await page.evaluate((scene) => show(scene), {
    ...TWO_BALLS,
    bodies: [ball(100, 300, 30), ball(300, 300, 30)],
  });
  const touch = await touchScreen(page);
  await touch("touchStart", [100, 300], [300, 300]);
  await frames(page, 3);
  await touch("touchMove", [50, 100], [350, 150]);
  await until(page, () => world.pointer.y === 100);
  await frames(page, 120);
  assert.deepEqual(await positions(page), [
    [50, 100],
    [350, 150],
  ]);
  await touch("touchEnd");
  await frames(page, 3);
  assert.deepEqual(await page.evaluate(() => [scrollY, world.joints().length]), [0, 0]);
});

test("the wheel and a touch scroll the page when nothing is grabbed", async () => {
  const page = await open(TALL_PAGE, { hasTouch: true });
  await page.evaluate((scene) => show(scene), TWO_BALLS);
  const touch = await touchScreen(page);
  await touch("touchStart", [200, 350]);
  for (const y of [330, 300, 270, 250]) await touch("touchMove", [200, y]);
  await touch("touchEnd");
  await until(page, () => scrollY > 30 && !world.pointer.down);

  const other = await open(TALL_PAGE);
  await other.evaluate((scene) => show(scene), TWO_BALLS);
  await other.mouse.move(100, 100);
  await other.mouse.wheel(0, 120);
  await until(other, () => scrollY > 30);
});

test("a pen presses, and its events name the body under it", async () => {
  const page = await open();
  await page.evaluate((scene) => {
    show({ ...scene, draggable: false });
    for (const type of ["pointerDown", "pointerUp"] as const) {
      stage.on(type, ({ x, y, down, body, source }) =>
        seen.push([source.pointerType, x, y, down, body?.name]),
      );
    }
  }, TWO_BALLS);
  const browser = await page.context().newCDPSession(page);
  for (const type of ["mousePressed", "mouseReleased"] as const) {
    await browser.send("Input.dispatchMouseEvent", {
      type,
      x: 310,
      y: 90,
      button: "left",
      pointerType: "pen",
    });
  }
  assert.deepEqual(await page.evaluate(() => seen), [
    ["pen", 310, 90, true, "b"],
    ["pen", 310, 90, false, "b"],
  ]);
});

test("with panZoom, the scene stays under the pointer through a drag, the wheel and a pinch", async () => {
  const page = await open(TALL_PAGE, { hasTouch: true });
  await page.evaluate((scene) => show(scene, { panZoom: true }), TWO_BALLS);
  await page.mouse.move(200, 300);
  await page.mouse.down();
  await page.mouse.move(150, 250, { steps: 3 });
  await page.mouse.up();
  await page.mouse.wheel(0, -200);
  await until(page, () => stage.camera.zoom > 1);
  const { at, zoom } = await page.evaluate(() => ({ at: stage.toScene(150, 250), zoom: stage.camera.zoom }));
  near(at.x, 200, 1e-6);
  near(at.y, 300, 1e-6);

  const touch = await touchScreen(page);
  await touch("touchStart", [100, 250], [200, 250]);
  await touch("touchMove", [50, 250], [250, 250]);
  await touch("touchEnd");
  await until(page, () => !world.pointer.down);
  near(await page.evaluate(() => stage.camera.zoom), 2 * zoom, 1e-6);
  near(await page.evaluate(() => stage.toScene(150, 250).x), 200, 1e-6);
});

test("keys drive the scene's controls without scrolling, and never stick", async () => {
  const page = await open(`<input>${TALL_PAGE}`);
  await page.evaluate((scene) => {
    show(
      { ...scene, controls: [{ on: "keyDown", key: "Space", body: "a", velocity: [0, 60] }] },
      { keys: "window" },
    );
    stage.on("keyDown", ({ key, source }) => seen.push(key, source.defaultPrevented));
  }, TWO_BALLS);
  await page.focus("input");
  await page.keyboard.press("Space");
  assert.deepEqual(await page.evaluate(() => seen), []);

  await page.evaluate(() => void stage.set({ keys: "canvas" }));
  await page.mouse.click(300, 300);
  await page.keyboard.down("Space");
  await page.keyboard.down("Space");
  await frames(page, 5);
  const held = await page.evaluate(() => [world.body("a").vy, world.isKeyDown("Space"), ...seen]);
  assert.deepEqual(held, [60, true, "Space", true]);
  const snapshot = await page.evaluateHandle(() => world.snapshot());
  await page.focus("input");
  assert.equal(await page.evaluate(() => world.isKeyDown("Space")), false);
  await page.evaluate((bytes) => world.restore(bytes), snapshot);
  await frames(page, 1);
  assert.equal(await page.evaluate(() => world.isKeyDown("Space")), false);
});
