/** A real mouse, real fingers and real keys, on elements that are bodies. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { near } from "../support/checks.ts";
import { touchScreen, until } from "../support/page.ts";
import { allNear, block, boxWith, centreOf, run, useDom } from "./support.ts";

const open = useDom();

const THINGS = boxWith(`<button id="button" onclick="seen.push('button')">Press</button>
  <a id="link" href="#followed">A link</a> <span id="word">Selectable</span>
  <input id="field" value="some text" size="8">`);
const PHONE = { viewport: { width: 500, height: 500 }, hasTouch: true, isMobile: true };
const TALL = `${boxWith(block("it", [150, 200, 100, 100], "", `onclick="seen.push('tap')"`))}
  <div style="height: 3000px"></div>`;

/** Presses an element's centre and carries it to a point of the screen. */
async function carry(page: Page, id: string, x: number, y: number): Promise<void> {
  await page.mouse.move(...(await centreOf(page, id)));
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 3 });
  await run(page, 40);
}

const selection = (page: Page) => page.evaluate(() => String(getSelection()));

test("fallen links and buttons click, but not at the end of a drag", async () => {
  const page = await open(THINGS);
  await page.evaluate(() => start().then(settle));
  for (const id of ["button", "link"]) {
    await carry(page, id, 350, 150);
    allNear(await centreOf(page, id), [350, 150], 1);
    await page.mouse.up();
    await page.evaluate(() => settle());
  }
  assert.deepEqual(await page.evaluate(() => [seen, location.hash]), [[], ""]);

  for (const id of ["button", "link"]) {
    // An unsteady hand still clicks.
    const [x, y] = await centreOf(page, id);
    await carry(page, id, x + 2, y - 1);
    await page.mouse.up();
  }
  assert.deepEqual(await page.evaluate(() => [seen, location.hash]), [["button"], "#followed"]);
});

test("an element is thrown at the pointer's speed, and can't be pulled through a wall", async () => {
  const page = await open(boxWith(block("it", [20, 130, 40, 40]), "scale: 0.5; transform-origin: 0 0"));
  await page.evaluate(() => start({ gravity: [0, 0] }));
  const [x, y] = await centreOf(page, "it");
  await carry(page, "it", x, y);
  for (let frame = 1; frame <= 20; frame++) {
    await page.mouse.move(x + 5 * frame, y);
    await run(page, 1);
  }
  await page.mouse.up();
  // 5 px of the screen in a frame is 600 px/s in a container at half size. The pointer moves in jumps, so the
  // speed ripples within each frame.
  near(await page.evaluate(() => attached.body(byId("it"))?.vx ?? 0), 600, 60);

  await carry(page, "it", 800, y);
  near(await page.evaluate(() => edges("it")[2]), 200, 0.5);
  await page.evaluate(() => byId("it").remove());
  await page.mouse.move(100, y);
  await page.mouse.up();
  assert.equal(await page.evaluate(() => attached.world.joints().length), 0);
});

test("focus, keys, selection and the accessibility tree are as without it", async () => {
  const page = await open(`<p id="before">Before</p>${THINGS}<p id="after">After</p>`);
  const tree = await page.locator("body").ariaSnapshot();
  await page.evaluate(() => start().then(settle));
  assert.equal(await page.locator("body").ariaSnapshot(), tree);
  const order = [];
  for (const key of ["Tab", "Enter", "Tab", "Tab"]) {
    await page.keyboard.press(key);
    order.push(await page.evaluate(() => document.activeElement?.id));
  }
  assert.deepEqual(order, ["button", "button", "link", "field"]);
  assert.deepEqual(await page.evaluate(() => seen), ["button"]);

  await page.mouse.dblclick(...(await centreOf(page, "word")));
  assert.equal((await selection(page)).trim(), "Selectable");
  await carry(page, "word", 300, 20);
  await page.mouse.up();
  assert.equal(await selection(page), "");
  await page.evaluate(() => settle());

  const field = await centreOf(page, "field");
  await carry(page, "field", field[0] - 25, field[1]);
  await page.mouse.up();
  const selected = await selection(page);
  assert.ok(selected.length > 1 && "some text".includes(selected), selected);
  assert.deepEqual(await centreOf(page, "field"), field);

  await carry(page, "before", ...(await centreOf(page, "after")));
  await page.mouse.up();
  assert.match(await selection(page), /A link Selectable.*After/s);
});

test("a finger drags an element, taps it, and scrolls the page from between the elements", async () => {
  const page = await open(TALL, PHONE);
  await page.evaluate(() => start().then(settle));
  const touch = await touchScreen(page);
  await touch("touchStart", [250, 300]);
  for (const y of [270, 220, 150]) await touch("touchMove", [250, y]);
  await page.evaluate(() => rendered());
  await run(page, 40);
  allNear(await centreOf(page, "it"), [250, 150], 1);
  await touch("touchEnd");
  assert.deepEqual(await page.evaluate(() => [settle(), scrollY, seen].slice(1)), [0, []]);

  await page.touchscreen.tap(...(await centreOf(page, "it")));
  await until(page, () => seen.length === 1);
  await touch("touchStart", [80, 300]);
  for (const y of [270, 220, 150]) await touch("touchMove", [80, y]);
  await until(page, () => scrollY > 100);
});

test('with touch: "hold", a finger that rests takes hold, and a swipe from an element scrolls', async () => {
  const page = await open(TALL, PHONE);
  await page.evaluate(async () => {
    await start({ touch: "hold" });
    // The finger rests for as long as the test says, however slow the machine.
    const wait = setTimeout;
    globalThis.setTimeout = ((then: () => void, ms: number) =>
      ms === 250 ? -seen.push(then) : wait(then, ms)) as never;
  });
  const touch = await touchScreen(page);
  await touch("touchStart", [250, 300]);
  await until(page, () => seen.length === 1);
  await page.evaluate(() => (seen.pop() as () => void)());
  for (const y of [270, 220, 150]) await touch("touchMove", [250, y]);
  await until(page, () => {
    display.run(40);
    return edges("it")[1] < 51;
  });
  await touch("touchEnd");
  assert.equal(await page.evaluate(() => [settle(), scrollY][1]), 0);

  await touch("touchStart", [250, 300]);
  for (const y of [270, 220, 150]) await touch("touchMove", [250, y]);
  await until(page, () => scrollY > 100 && attached.world.joints().length === 0);
});

test("an element that isn't draggable stays, and a spring to the pointer follows it", async () => {
  const page = await open(boxWith(block("it", [20, 20, 40, 40])));
  await page.evaluate(() => start({ gravity: [0, 0], draggable: false }));
  await carry(page, "it", 300, 200);
  await page.mouse.up();
  assert.deepEqual(await centreOf(page, "it"), [90, 90]);

  await page.evaluate(() => {
    attached.world.addSpring({ a: attached.body(byId("it")) ?? "", b: "pointer" });
  });
  await page.mouse.move(320, 210);
  await page.evaluate(() => settle());
  allNear(await centreOf(page, "it"), [320, 210], 0.05);
});
