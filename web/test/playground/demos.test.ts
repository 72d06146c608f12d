/** The gallery and the six demos, by the pixels that they draw. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { World } from "hazumi";
import type { Page } from "playwright-core";
import { builtIn, near, SCENES } from "../support/checks.ts";
import { button, eventually, PHONE, pass, reading, useSite, view } from "./site.ts";

const open = useSite();
const CLASSIC_BLUE = "#1d4ed8";

const ball = (page: Page) => view(page, 400).find("#ff0000");
const clock = (page: Page) => reading(page.getByRole("timer"));
const slide = (page: Page, name: string, value: number) =>
  page.getByRole("slider", { name, exact: true }).fill(String(value));

/** The cat is all that there is but the background, and its ink is centred to within a few pixels. */
async function catIsAt(page: Page, x: number, y: number): Promise<void> {
  await eventually(async () => {
    await pass(page, 0);
    const cat = await view(page, 400).find("#eeeeee", { except: true });
    near(cat.x, x, 8);
    near(cat.y, y, 8);
  });
}

test("the gallery pictures every scene and game, and the keyboard opens them", async () => {
  const page = await open("", { realTime: true, reducedMotion: "reduce" });
  const scenes = readdirSync(SCENES).map((file) => `#/scene/${file.replace(".json", "")}`);
  const games = ["platformer", "pinball", "slingshot", "golf", "plinko", "billiards", "fruit"].map(
    (name) => `#/game/${name}`,
  );
  for (const href of [...games, ...scenes]) {
    const canvas = page.locator(`.card[href="${href}"] canvas`);
    await canvas.evaluate((shown) => shown.scrollIntoView());
    await eventually(async () => {
      const colours = await canvas.evaluate((shown: HTMLCanvasElement) => {
        const image = shown.getContext("2d")?.getImageData(0, 0, shown.width, shown.height);
        return new Set(new Uint32Array(image?.data.buffer as ArrayBuffer)).size;
      });
      assert.ok(colours > 10, `${href} has ${colours} colours`);
    });
  }
  await page.locator('.card[href="#/scene/slope"]').focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { level: 1, name: "Ledge" }).waitFor();
});

for (const name of ["slope", "ledge", "ramps"]) {
  test(`${name} draws the ball where the engine has it`, async () => {
    const page = await open(`scene/${name}`);
    await pass(page, 1.21);
    await button(page, "Step").click();
    await pass(page, 0);
    const world = new World(builtIn(name));
    world.step(Math.round(60 * (await clock(page))));
    assert.equal(world.steps, 73);
    const drawn = await ball(page);
    near(drawn.x, world.body("ball").x, 0.5);
    near(drawn.y, world.body("ball").y, 0.5);
    near(drawn.area, Math.PI * 30 ** 2, 150);
  });
}

test("Pause holds a demo, and Restart keeps what the sliders set", async () => {
  const page = await open("scene/slope");
  await pass(page, 0.3);
  await button(page, "Pause").click();
  await pass(page, 0);
  const held = await ball(page);
  await pass(page, 1);
  assert.deepEqual(await ball(page), held);

  await slide(page, "Gravity", 100);
  await button(page, "Restart").click();
  await button(page, "Play").click();
  await pass(page, 1);
  near((await ball(page)).y, 100 + 100 / 2, 2.5);

  // A ball that loses nothing is back at its first distance from the slope after twice its time of fall.
  await slide(page, "Gravity", 720);
  await slide(page, "Bounce", 1);
  await button(page, "Restart").click();
  await pass(page, 0.97);
  const { x, y } = await ball(page);
  near((x - 50) * Math.sin(Math.PI / 12) - (y - 200) * Math.cos(Math.PI / 12), 109.5, 1.5);
});

test("the overlay rings the classic ball, and is offered only where classic stepping applies", async () => {
  const page = await open("scene/ramps");
  const ring = () => view(page, 400).find(CLASSIC_BLUE);
  assert.equal((await ring()).area, 0);
  const overlay = page.getByRole("switch", { name: "Overlay classic" });
  await overlay.check();
  await pass(page, 2.01);
  await button(page, "Step").click();
  await pass(page, 0);
  const classic = new World({ ...builtIn("ramps"), stepping: "classic" });
  classic.step(Math.round(60 * (await clock(page))));
  near((await ring()).x, classic.body("ball").x, 1.5);
  near((await ring()).bottom, classic.body("ball").y + 31, 1);
  await overlay.uncheck();
  await pass(page, 0);
  assert.equal((await ring()).area, 0);

  await page.getByRole("link", { name: "Bridge" }).click();
  await page.getByRole("heading", { name: "Bridge" }).waitFor();
  assert.equal(await overlay.count(), 0);
});

test("spring settles in the centre, a press sends the cat back, and its sliders retune it", async () => {
  const page = await open("scene/spring");
  await pass(page, 6);
  await catIsAt(page, 200, 200);
  await slide(page, "Spring", 0.002);
  await slide(page, "Friction", 0.9);
  await page.mouse.click(...(await view(page, 400).at(300, 300)));
  await pass(page, 1);
  const world = new World(builtIn("spring"));
  world.spring("spring").set({ perFrame: { spring: 0.002, friction: 0.9 } });
  world.step(59);
  await catIsAt(page, world.body("cat").x, world.body("cat").y);
});

test("follow goes after the mouse, and after the arrow keys", async () => {
  const page = await open("scene/follow");
  await page.mouse.move(...(await view(page, 400).at(300, 120)));
  await pass(page, 6);
  await catIsAt(page, 300, 120);
  for (let presses = 0; presses < 8; presses++) await page.keyboard.press("ArrowLeft");
  await pass(page, 6);
  await catIsAt(page, 200, 120);
});

test("the yo-yo hangs on its string under a finger", async () => {
  const page = await open("scene/yoyo", { ...PHONE, deviceScaleFactor: 2 });
  await page.touchscreen.tap(...(await view(page, 400).at(120, 60)));
  await pass(page, 16);
  const string = await view(page, 400).find("#e11d48");
  near(string.x, 120, 1);
  assert.ok(string.y > 70 && string.y < 130, `the string's middle is at ${string.y}`);
});

test("no page is wider than a phone, and the theme is remembered", async () => {
  const page = await open("nowhere", { ...PHONE, colorScheme: "light" });
  assert.match(await page.getByRole("alert").innerText(), /no page called "nowhere"/);
  for (const route of ["gallery", "scene/car", "game/fruit", "editor", "tuner"]) {
    await page.goto(new URL(`#/${route}`, page.url()).href);
    await page.locator(`main.${route.split("/")[0]}-page h1`).waitFor({ state: "attached" });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, route);
  }
  await page.addStyleTag({ content: ".masthead a { font-size: 32px }" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, "with large text");
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await paper(), "rgb(250, 246, 238)");
  await button(page, "Switch light and dark").tap();
  await page.reload();
  assert.equal(await paper(), "rgb(17, 19, 42)");
});

test("the overlay is level with the scene when it plays again", async () => {
  const page = await open("scene/slope");
  await page.getByRole("switch", { name: "Overlay classic" }).check();
  await pass(page, 1.2);
  for (let last = 0; (await clock(page)) > last; await pass(page, 0.24)) last = await clock(page);
  await pass(page, 0.8);
  await button(page, "Step").click();
  await pass(page, 0);
  const classic = new World({ ...builtIn("slope"), stepping: "classic" });
  classic.step(Math.round(60 * (await clock(page))));
  near((await view(page, 400).find(CLASSIC_BLUE)).x, classic.body("ball").x, 1);
});

test("a click on a button, a slider or a switch leaves the keys with the scene", async () => {
  const page = await open("scene/car");
  const controls = [button(page, "Restart"), button(page, "Pause"), page.getByRole("slider").first()];
  for (const control of [...controls, page.getByText("Show contacts")]) {
    await control.click();
    assert.equal(await page.evaluate(() => document.activeElement?.localName), "canvas");
  }
  await button(page, "Restart").press("Enter");
  assert.equal(await page.evaluate(() => document.activeElement?.localName), "button");
});

test("on a phone, the cat and the sliders are in view, even on the slackest spring", async () => {
  const page = await open("scene/follow", PHONE);
  await pass(page, 6);
  await catIsAt(page, 200, 200);
  const last = await page.getByRole("slider").last().boundingBox();
  assert.ok(last && last.y + last.height <= PHONE.viewport.height, `the last slider is at ${last?.y}`);

  const yoyo = await open("scene/yoyo", PHONE);
  await slide(yoyo, "Spring", 0.001);
  await pass(yoyo, 10);
  const { bottom } = await view(yoyo, 400).find("#eeeeee", { except: true });
  assert.ok(bottom > 150 && bottom < 390, `the cat reaches down to ${bottom}`);
});

test("going back to the gallery returns to the same place", async () => {
  const page = await open("", { reducedMotion: "reduce" });
  await page.evaluate(() => scrollTo(0, 900));
  await page.locator('.card[href="#/scene/slope"]').dispatchEvent("click");
  await page.getByRole("heading", { level: 1, name: "Slope" }).waitFor();
  await page.goBack();
  await page.getByRole("heading", { name: "Games" }).waitFor();
  await eventually(async () => assert.equal(await page.evaluate(() => scrollY), 900));
});
