/** Plays the platformer with keys and with fingers, and reads only what the page shows. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { near } from "../support/checks.ts";
import { button, eventually, PHONE, pass, reading, SIDEWAYS, useSite, view } from "./site.ts";

const open = useSite();

const figure = (page: Page, name: string) => reading(page.getByLabel(name, { exact: true }));

/** The view has this area, in px², and the canvas's proportions. */
const AREA = 420 * 700;
const FUR = "#f5a04a";

/** Opens the game and waits for the cat's picture. Places are in px of the view. */
async function begin(options?: typeof PHONE) {
  const page = await open("game/platformer", options);
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  const width = Math.sqrt((AREA * box.width) / box.height);
  const { at, find } = view(page, width);
  const cat = () => find(FUR);
  await eventually(async () => {
    await pass(page, 0.02);
    assert.ok((await cat()).area > 0, "the cat is not drawn");
  });
  return { page, cat, at, width, height: AREA / width };
}

test("keys run the cat over the hill to its coins, and into a beetle", async () => {
  const { page, cat } = await begin();
  const rise = async (held: number) => {
    const before = await cat();
    await page.keyboard.down("Space");
    await pass(page, held);
    await page.keyboard.up("Space");
    await pass(page, 0.25 - held);
    const after = await cat();
    await pass(page, 1.5);
    return before.y - after.y;
  };
  const [hop, leap] = [await rise(0.03), await rise(0.24)];
  assert.ok(hop > 10 && leap > 1.5 * hop, `a tap rose ${hop} px, and a long press ${leap}`);
  assert.deepEqual([await figure(page, "Score"), await figure(page, "Lives")], [0, 9]);

  await page.keyboard.down("ArrowRight");
  await pass(page, 1);
  assert.equal(await figure(page, "Score"), 30);
  await page.keyboard.down("Space");
  await pass(page, 1);
  await page.keyboard.up("Space");
  const score = await figure(page, "Score");
  assert.ok(score > 30, "the jump won no coin");
  await pass(page, 1.6);
  assert.equal(await figure(page, "Lives"), 8);
  assert.match(await page.getByRole("status").innerText(), /beetle/);

  await page.keyboard.up("ArrowRight");
  await button(page, "Restart").click();
  assert.deepEqual([await figure(page, "Score"), await figure(page, "Lives")], [0, 9]);
  assert.ok((await figure(page, "Best")) >= score);
});

for (const [name, phone] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test(`on a phone held ${name}, one thumb runs while the other jumps`, async () => {
    const { page, cat, at, width, height } = await begin(phone);
    const session = await page.context().newCDPSession(page);
    const [left, right, jump] = await Promise.all([56, 150, width - 62].map((x) => at(x, height - 62)));
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: number[][]) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });

    const start = await cat();
    await touch("touchStart", left);
    await pass(page, 0.2);
    const walked = await cat();
    assert.ok(walked.x < start.x - 20, "it did not go left");
    near(walked.y, start.y, 5);

    await touch("touchMove", right);
    await pass(page, 0.3);
    const turned = await cat();
    await touch("touchStart", right, jump);
    await pass(page, 0.2);
    const leaping = await cat();
    assert.ok(leaping.x > turned.x + 10, "it stopped running");
    assert.ok(leaping.y < turned.y - 30, "it did not jump");

    await pass(page, 0.8);
    await touch("touchEnd");
    await pass(page, 2);
    assert.ok((await figure(page, "Score")) > 0, "it won no coin");
    const stopped = await cat();
    await pass(page, 0.5);
    near((await cat()).x, stopped.x, 1);
  });
}
