/** Running and editing the manual's examples. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { near } from "../support/checks.ts";
import { eventually, useSite } from "./site.ts";

const open = useSite();

const example = (page: Page, holding: string) =>
  page.getByRole("group", { name: "Example" }).filter({ hasText: holding }).first();
const press = (within: Locator, name: string) => within.getByRole("button", { name, exact: true }).click();

async function run(shown: Locator): Promise<string[]> {
  await press(shown, "Run");
  await shown.page().locator("[aria-busy]").waitFor({ state: "detached" });
  return shown.getByRole("log").locator("div").allTextContents();
}

async function rewrite(shown: Locator, code: string): Promise<void> {
  await press(shown, "Edit");
  await shown.page().keyboard.press("ControlOrMeta+a");
  await shown.page().keyboard.insertText(code);
}

/** The share of the example's canvas that has this colour. */
function shareOf(shown: Locator, colour: number[]): Promise<number> {
  return shown
    .frameLocator("iframe")
    .locator("canvas")
    .evaluate((canvas: HTMLCanvasElement, colour) => {
      const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(
        0,
        0,
        canvas.width,
        canvas.height,
      );
      const [wanted] = new Uint32Array(Uint8Array.of(...colour, 255).buffer);
      const pixels = new Uint32Array(data.buffer).filter((pixel) => pixel !== 0);
      return pixels.filter((pixel) => pixel === wanted).length / pixels.length;
    }, colour);
}

test("an example logs, is edited where it was clicked, keeps the edit, and is reset", async () => {
  const page = await open("manual/javascript", { realTime: true });
  const fall = example(page, "world.time");
  assert.deepEqual(await run(fall), ["1 360.000"]);
  const sixty = fall.getByText("60", { exact: true });
  await sixty.click({ position: { x: 1, y: 5 } });
  await page.keyboard.press("Delete");
  await page.keyboard.type("3");
  await page.keyboard.press("Control+Enter");
  await fall.getByRole("log").getByText("0.5 90.000").waitFor();

  await page.reload();
  assert.deepEqual(await run(fall), ["0.5 90.000"]);
  await press(fall, "Reset");
  await fall.getByRole("log").getByText("1 360.000").waitFor();
  assert.equal(await example(page, "hazumi/slim").count(), 0, "that one needs a server's file");
});

test("errors give their line, logs stay text and are bounded, and the page is out of reach", async () => {
  const page = await open("manual/basics", { realTime: true });
  const shown = example(page, "");
  const cases: [code: string, logged: RegExp][] = [
    ["\nlet x = ;", /^Line 2: SyntaxError/],
    ['import { World } from "hazumi";\n\nnew World({ gravty: 1 });', /^Line 3: HazumiError: .*gravity/],
    ['import "lodash";', /lodash/],
    [
      'console.log("<b>", { x: 1 });\nPromise.reject(new Error("late"));',
      /^<b> \{"x":1\}\nLine 2: Error: late$/,
    ],
    [
      'import "hazumi/import"; import "hazumi/dom"; import "hazumi/spring";',
      /^It ran, and has logged nothing/,
    ],
    ["for (let i = 1; i < 1e5; i++) console.log(i);", /\n300\nOnly the first 300 lines are shown\.$/],
    [
      "for (const get of [() => parent.origin, () => localStorage]) try { get() } catch (e) { console.log(e.name) }",
      /^SecurityError\nSecurityError$/,
    ],
  ];
  for (const [code, logged] of cases) {
    await rewrite(shown, code);
    await run(shown);
    await eventually(async () => assert.match(await shown.getByRole("log").innerText(), logged));
  }
});

test("a scene is drawn, ends with Stop or with the page, and opens in the editor", async () => {
  const page = await open("manual/scenes", { realTime: true });
  const scene = example(page, '"ramp"');
  // Asked of the page itself: `page.frames()` hears late of a frame that ran in another process.
  const frames = () => page.locator("iframe").count();
  await run(scene);
  assert.equal(await frames(), 1);
  await eventually(async () =>
    near(await shareOf(scene, [255, 0, 0]), (Math.PI * 30 ** 2) / 400 ** 2, 0.002),
  );
  await press(scene, "Stop");
  assert.equal(await frames(), 0);
  await run(scene);
  await press(scene, "Open in the editor");
  await page.locator("main.editor-page").getByText('"ramp"').first().waitFor();
  assert.equal(await frames(), 0);
});

test("a tutorial's piece runs after those before it, with their edits, and has the keys", async () => {
  const page = await open("manual/first-game", { realTime: true });
  await rewrite(
    example(page, "kinematic"),
    'const paddle = { x: 99 };\nstage.on("keyDown", ({ key }) => console.log(key));',
  );
  const ball = example(page, "function serve");
  await run(ball);
  const scroll = await page.evaluate(() => scrollY);
  await page.keyboard.press("Space");
  await ball.getByRole("log").getByText("Space").waitFor();
  await eventually(async () => assert.ok((await shareOf(ball, [255, 255, 255])) > 0, "no ball was served"));
  assert.equal(await page.evaluate(() => scrollY), scroll);
});

test("hazumi/dom loads the engine in its frame, and a link there doesn't leave the example", async () => {
  const page = await open("manual/dom", { realTime: true });
  const shown = example(page, "box.world.size");
  await run(shown);
  await shown.getByRole("log").getByText("400 Press me").waitFor();
  const link = shown.frameLocator("iframe").getByRole("link");
  await link.press("Enter");
  await eventually(async () => assert.equal(await link.evaluate(() => location.href), "about:srcdoc#more"));
});

test("an example works on the markup above it", async () => {
  const page = await open("manual/motion", { realTime: true });
  const shown = example(page, "#card");
  assert.deepEqual(await run(shown), []);
  const card = shown.frameLocator("iframe").getByText("Drag me");
  await card.hover();
  const { x = 0, y = 0, width = 0, height = 0 } = (await card.boundingBox()) ?? {};
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 50, y + height / 2);
  await eventually(async () => near((await card.boundingBox())?.x ?? 0, x + 50, 1));
});
