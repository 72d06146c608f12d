/** The stage among what real pages have: dialogs, transforms, themes and forms. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Scene } from "hazumi";
import type { Page } from "playwright-core";
import { ball, near } from "./support/checks.ts";
import { touchScreen, until, usePages } from "./support/page.ts";

const open = usePages();
const keysDown = (page: Page, ...keys: string[]) =>
  page.evaluate((keys) => keys.filter((key) => world.isKeyDown(key)), keys);
const controlledBy = (...keys: string[]): Scene => ({
  size: [200, 200],
  bodies: [ball(100, 100, 10, { name: "a" })],
  controls: keys.map((key) => ({ on: "keyDown", key, body: "a", velocity: [0, 0] })),
});

test("the canvas is sharp after its dialog has grown, and after a later change of scale", async () => {
  const page = await open("<dialog><canvas></canvas></dialog>");
  const first = await page.evaluate(() => {
    const dialog = canvas.parentElement as HTMLDialogElement;
    dialog.showModal();
    const growing = dialog.animate({ transform: ["scale(0.2)", "none"] }, 1e6);
    show({ size: [400, 400] });
    growing.finish();
    return canvas.width;
  });
  assert.equal(first, 80);
  await until(page, () => {
    display.run(1);
    return canvas.width === 400;
  });
  await page.evaluate(() => canvas.parentElement?.setAttribute("style", "scale: 1.5; rotate: 30deg"));
  await until(page, () => {
    display.run(1);
    return canvas.width === 600;
  });
});

test("the pointer is exact under any transform", async () => {
  // The marker is laid out beside the canvas, so the browser says where the point (60, 100) has gone.
  const framed = (style: string) => `<div style="position: relative; margin: 150px; width: 300px; ${style}">
    <canvas style="display: block"></canvas><i style="position: absolute; left: 60px; top: 100px"></i></div>`;
  const cases = [
    framed("transform: rotate(90deg)"),
    framed("transform: scaleX(-1)"),
    framed("scale: 1 -1.5; rotate: 20deg; translate: 10% 0; transform: skewX(15deg); transform-origin: 0 0"),
    framed("zoom: 1.5; rotate: y 180deg"),
    framed("transform: perspective(500px) rotateX(40deg)"),
    `<div style="perspective: 600px; padding: 30px; rotate: 10deg">${framed("rotate: 1 1 0 40deg")}</div>`,
    `<div style="transform-style: preserve-3d; rotate: y 30deg">${framed("rotate: x 40deg")}</div>`,
    `<span style="rotate: 45deg"><div style="rotate: 180deg">${framed("")}</div></span>`,
    `<div style="rotate: 45deg"><div popover>${framed("")}</div></div>`,
    `<div><template shadowrootmode="open"><p style="rotate: 15deg"><slot></slot></p></template>${framed("")}</div>`,
  ];
  const page = await open();
  for (const html of cases) {
    const [marker, client] = await page.evaluate((html) => {
      globalThis.stage?.destroy();
      document.body.setHTMLUnsafe(html);
      document.querySelector<HTMLElement>("[popover]")?.showPopover();
      canvas = document.querySelector("canvas") as HTMLCanvasElement;
      show({ size: [300, 200] });
      const { x, y } = (document.querySelector("i") as Element).getBoundingClientRect();
      return [{ x, y }, stage.toClient([60, 100])];
    }, html);
    await page.mouse.move(marker.x, marker.y);
    const pointer = await page.evaluate(() => world.pointer);
    const errors = [pointer.x - 60, pointer.y - 100, client.x - marker.x, client.y - marker.y];
    assert.ok(Math.hypot(...errors) < 0.2, `${html}: off by ${errors}`);
  }
});

test("a canvas that joins the page after its stage was made takes the page's aspect ratio", async () => {
  const page = await open("<style>canvas { width: 500px } .square { aspect-ratio: 1 }</style>");
  const heights = await page.evaluate(() =>
    ['class="square"', 'style="aspect-ratio: 1"', ""].map((attribute) => {
      const holder = Object.assign(document.createElement("p"), { innerHTML: `<canvas ${attribute}>` });
      canvas = holder.firstChild as HTMLCanvasElement;
      stage = new Hazumi.Stage(canvas, new Hazumi.World({ size: [400, 200] }));
      document.body.append(holder);
      stage.draw();
      return [canvas.clientHeight, canvas.height];
    }),
  );
  assert.deepEqual(heights.flat(), [500, 500, 500, 500, 250, 250]);
});

test("the background follows the page's variables, colour scheme and text colour", async () => {
  const page = await open('<canvas style="--bg: #f00; color: #0f0; color-scheme: light dark"></canvas>');
  const colours = await page.evaluate(() => {
    show({ size: [100, 100] });
    const backgrounds = ["var(--bg)", "currentColor", "var(--none)", "light-dark(#00f, #ff0)"];
    return backgrounds.map((background) => {
      stage.set({ background }).draw();
      return colourAt(50, 50);
    });
  });
  assert.deepEqual(colours, ["#ff0000", "#00ff00", "#00000000", "#0000ff"]);
  await page.emulateMedia({ colorScheme: "dark" });
  await until(page, () => {
    display.run(1);
    return colourAt(50, 50) === "#ffff00";
  });
  await page.emulateMedia({ forcedColors: "active" });
  const forced = await page.evaluate(() => {
    stage.set({ background: "red" }).draw();
    const colour = colourAt(50, 50);
    stage.destroy();
    return [colour, canvas.style.length];
  });
  assert.deepEqual(forced, ["#ff0000", 3]);
});

test("a modifier that the game uses makes no shortcut of other keys, and any other does", async () => {
  const page = await open();
  await page.evaluate((scene) => show(scene, { keys: "window" }), controlledBy("ControlLeft", "ArrowLeft"));
  const chord = async (modifier: string) => {
    for (const key of [modifier, "ArrowLeft"]) await page.keyboard.down(key);
    const down = await keysDown(page, modifier, "ArrowLeft");
    for (const key of [modifier, "ArrowLeft"]) await page.keyboard.up(key);
    return down;
  };
  assert.deepEqual(await chord("ControlLeft"), ["ControlLeft", "ArrowLeft"]);
  assert.deepEqual(await chord("MetaLeft"), ["MetaLeft"]);
  await page.evaluate(() => void stage.on("keyDown", ({ source }) => source.preventDefault()));
  assert.deepEqual(await chord("MetaLeft"), ["MetaLeft", "ArrowLeft"]);
});

test("a focused form control keeps only the keys that it acts on", async () => {
  const kinds = ["range", "checkbox", "radio", "button", "number"];
  const page = await open(`${kinds.map((type) => `<input type="${type}">`).join("")}<canvas></canvas>`);
  await page.evaluate(() => {
    show({}, { keys: "window" });
    stage.on("keyDown", ({ key }) => seen.push(key));
  });
  const arrived: string[] = [];
  for (const kind of kinds) {
    await page.focus(`[type=${kind}]`);
    for (const key of ["KeyW", "ArrowUp", "Space"]) await page.keyboard.press(key);
    arrived.push(await page.evaluate(() => seen.splice(0).join()));
  }
  assert.deepEqual(arrived, ["KeyW,Space", "KeyW,ArrowUp", "KeyW", "KeyW,ArrowUp,Space", ""]);
});

test("with a pointer handler, a tap still clicks and a swipe still doesn't scroll", async () => {
  const page = await open('<canvas></canvas><div style="height: 3000px"></div>', { hasTouch: true });
  await page.evaluate(() => {
    show({ size: [400, 400] });
    stage.on("pointerUp", ({ y, cancelled }) => seen.push([y, cancelled]));
    canvas.onclick = () => seen.push("click");
  });
  await page.touchscreen.tap(100, 100);
  await until(page, () => seen.length === 2);
  const touch = await touchScreen(page);
  await touch("touchStart", [200, 350]);
  for (const y of [347, 340, 300, 250]) await touch("touchMove", [200, y]);
  await touch("touchEnd");
  await until(page, () => seen.length === 3);
  assert.deepEqual(await page.evaluate(() => [...seen, scrollY]), [[100, false], "click", [250, false], 0]);
});

test("presses arrive under pointer lock, the one that asks for it too", async () => {
  const page = await open();
  await page.evaluate(() => {
    show({ size: [400, 400] });
    stage.once("pointerDown", () => canvas.requestPointerLock());
    for (const type of ["pointerDown", "pointerUp"] as const)
      stage.on(type, ({ cancelled }) => seen.push(cancelled ? "cancelled" : type));
  });
  await page.mouse.move(100, 150);
  await page.mouse.down();
  await until(page, () => document.pointerLockElement === canvas);
  await page.mouse.up();
  await page.mouse.down();
  await page.mouse.up();
  assert.deepEqual(await page.evaluate(() => seen), ["pointerDown", "pointerUp", "pointerDown", "pointerUp"]);
  near(await page.evaluate(() => world.pointer.y), 150, 0.5);
});
