/** Plays each game with a keyboard, a mouse or fingers, and reads only what the page shows. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { billiards } from "../../playground/src/games/billiards.ts";
import { near } from "../support/checks.ts";
import { button, PHONE, pass, reading, SIDEWAYS, useSite, view } from "./site.ts";

const open = useSite();

const figure = (page: Page, name: string) => reading(page.getByLabel(name, { exact: true }));
const status = (page: Page) => page.getByRole("status").innerText();
const isOver = (page: Page) => button(page, "Play again").isVisible();

/** Takes turns until the goal is met. The limit is only there to end a game that is stuck. */
async function playUntil(goal: () => Promise<boolean>, turn: (count: number) => Promise<unknown>) {
  for (let count = 0; !(await goal()); count++) {
    assert.ok(count < 200, "the game got nowhere");
    await turn(count);
  }
}

async function hold(page: Page, key: string, seconds: number): Promise<void> {
  await page.keyboard.down(key);
  await pass(page, seconds);
  await page.keyboard.up(key);
}

/** Returns a function that puts fingers at these points of the scene, or with none, lifts them. */
async function fingers(page: Page, width: number) {
  const session = await page.context().newCDPSession(page);
  let wasDown = false;
  return async (...points: [number, number][]) => {
    const places = await Promise.all(points.map(([x, y]) => view(page, width).at(x, y)));
    await session.send("Input.dispatchTouchEvent", {
      type: points.length === 0 ? "touchEnd" : wasDown ? "touchMove" : "touchStart",
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
    });
    wasDown = points.length > 0;
  };
}

test("pinball is played to its end with keys, and keeps the best score", async () => {
  const page = await open("game/pinball");
  assert.equal(await figure(page, "Balls"), 3);
  await playUntil(
    () => isOver(page),
    async () => {
      await hold(page, "Space", 0.5);
      await pass(page, 4);
    },
  );
  const score = await figure(page, "Score");
  assert.ok(score > 0, "nothing was scored");
  assert.equal(await figure(page, "Balls"), 0);

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.deepEqual([await figure(page, "Score"), await figure(page, "Balls")], [0, 3]);
  await page.reload();
  assert.equal(await figure(page, "Best"), score);
});

test("in pinball, fingers pull the plunger and work both flippers at once", async () => {
  const page = await open("game/pinball", PHONE);
  const touch = await fingers(page, 420);
  const flippers = () => view(page, 420).find("#ff7fae");
  const down = await flippers();
  await touch([200, 400]);
  await pass(page, 1);
  await touch();
  await pass(page, 0.3);

  await touch([60, 500], [340, 500]);
  await pass(page, 0.2);
  const up = await flippers();
  near(down.y - up.y, 28, 3);
  near(up.x, down.x, 1);
  await touch();
  await playUntil(
    async () => (await figure(page, "Score")) > 0,
    () => pass(page, 1),
  );
});

test("in plinko, every ball lands in the slot that was picked", async () => {
  const page = await open("game/plinko");
  let total = 0;
  for (const slot of [1, 2, 3, 4, 5, 6, 7, 8, 9, 5]) {
    await page.keyboard.press(`${slot % 2 ? "Digit" : "Numpad"}${slot}`);
    assert.match(await status(page), new RegExp(`^Aimed at slot ${slot}`));
    await playUntil(
      async () => /paid/.test(await status(page)),
      () => pass(page, 1.2),
    );
    const [, landed, prize] = /Slot (\d) paid (\d+)/.exec(await status(page)) ?? [];
    assert.equal(Number(landed), slot);
    total += Number(prize);
  }
  assert.ok(total > 0, "nothing was won");
  assert.equal(await figure(page, "Score"), total);
  assert.ok(await isOver(page), "the game goes on");
});

test("in plinko, a tap picks the slot, and Pause holds the ball", async () => {
  const page = await open("game/plinko", PHONE);
  await page.touchscreen.tap(...(await view(page, 414).at(2.5 * 46, 300)));
  await button(page, "Pause").tap();
  await pass(page, 8);
  assert.match(await status(page), /^Aimed at slot 3/);
  await button(page, "Play").tap();
  await pass(page, 8);
  assert.match(await status(page), /^Slot 3 paid/);
});

test("in billiards, the ball that the aim line says will drop does drop", async () => {
  const page = await open("game/billiards");
  // Losing the cue ball afterwards may take the points away again.
  const scores: number[] = [];
  const rollsToRest = () =>
    playUntil(
      async () => !/Rolling|dropped/.test(await status(page)),
      async () => {
        await pass(page, 0.2);
        scores.push(await figure(page, "Score"));
      },
    );
  await page.keyboard.press("Space");
  await rollsToRest();
  assert.equal(await figure(page, "Shots"), 14);

  const table = view(page, 420);
  const cue = await table.find("#fffdf7");
  await page.mouse.move(...(await table.at(210, 350)));
  await page.mouse.down();
  await playUntil(
    async () => /will drop/.test(await status(page)),
    async (count) => {
      // The golden angle tries ever finer directions, all round the cue ball.
      const angle = 2.399963 * count;
      await page.mouse.move(
        ...(await table.at(cue.x + 200 * Math.cos(angle), cue.y + 200 * Math.sin(angle))),
      );
      await pass(page, 0.02);
    },
  );
  const [, number] = /The (\d+) will drop/.exec(await status(page)) ?? [];
  const { fill } = billiards.scene.bodies?.find(({ name }) => name === number) ?? {};
  assert.ok((await table.find(String(fill))).area > 50, "the ball is not on the table");
  await page.mouse.up();
  await rollsToRest();
  assert.equal((await table.find(String(fill))).area, 0);
  assert.equal(await figure(page, "Shots"), 13);
  assert.ok(Math.max(...scores) > 0, "the pot scored nothing");
});

test("in billiards, a finger aims and shoots, or lets go on the cue ball to think again", async () => {
  const page = await open("game/billiards", PHONE);
  const touch = await fingers(page, 420);
  await touch([210, 300]);
  await touch([210, 510]);
  await touch();
  assert.equal(await figure(page, "Shots"), 15);

  await touch([300, 510]);
  await touch();
  await pass(page, 0.2);
  const cue = await view(page, 420).find("#fffdf7");
  assert.ok(cue.x > 250, `the cue ball is at ${cue.x}`);
  near(cue.y, 510, 1);
  assert.equal(await figure(page, "Shots"), 14);
});

test("two cherries dropped by a finger make a grape", async () => {
  const page = await open("game/fruit", PHONE);
  for (const _ of [1, 2]) {
    await page.touchscreen.tap(...(await view(page, 420).at(195, 300)));
    await pass(page, 1.5);
  }
  assert.equal(await status(page), "Grape!");
  assert.equal(await figure(page, "Score"), 10);
  await button(page, "Restart").tap();
  assert.deepEqual([await figure(page, "Score"), await figure(page, "Best")], [0, 10]);
});

test("fruit is moved and dropped with keys, and the game's source can be read", async () => {
  const page = await open("game/fruit");
  const cherry = () => view(page, 420).find("#e23b4e");
  const before = await cherry();
  await hold(page, "ArrowLeft", 0.4);
  assert.ok((await cherry()).x < before.x - 60, "the fruit did not move left");
  await playUntil(
    async () => (await figure(page, "Score")) > 0,
    () => hold(page, "Space", 1),
  );

  await page.getByText("Read the source").click();
  await page.locator("pre", { hasText: 'world.on("contactBegin"' }).waitFor();
});

test("the source of a game has every file that it imports", async () => {
  const page = await open("game/platformer");
  await page.getByText("Read the source").click();
  await page.getByText("platformer/level.ts", { exact: true }).click();
  await page.locator("pre", { hasText: "export function build(" }).waitFor();
  // Only a file in the game's own folder imports this one.
  assert.equal(await page.getByRole("radio", { name: "paint.ts" }).count(), 1);
  assert.equal(await page.getByRole("radio", { name: "golf" }).count(), 0);
});

test("a wide game has a tablet's width, and a sideways phone's whole screen with a way back", async () => {
  for (const name of ["slingshot", "platformer"]) {
    const page = await open(`game/${name}`, { viewport: { width: 768, height: 1024 } });
    const edges = async (selector: string) =>
      (await page.locator(selector).last().boundingBox()) ?? assert.fail();
    const [canvas, label, buttons] = [
      await edges("canvas"),
      await edges(".figures dt"),
      await edges(".scores .row"),
    ];
    assert.ok(canvas.width > 700, `${name} is ${canvas.width} px wide`);
    assert.ok(label.x + label.width <= buttons.x, `the buttons of ${name} cover its score`);
    await page.setViewportSize(SIDEWAYS.viewport);
    assert.deepEqual(await edges("canvas"), { x: 0, y: 0, ...SIDEWAYS.viewport });
    await page.getByRole("link", { name: "Hazumi" }).click();
    await page.getByRole("heading", { name: "Games" }).waitFor();
  }
});

test("a lower score doesn't replace the best from another tab", async () => {
  const page = await open("game/fruit");
  await page.evaluate(() => localStorage.setItem("hazumi.best.fruit", "3700"));
  for (const _ of [1, 2]) await hold(page, "Space", 1.5);
  assert.equal(await figure(page, "Score"), 10);
  await page.reload();
  assert.equal(await figure(page, "Best"), 3700);
});

test("the keys work after a click on Pause, and Space launches nothing until play goes on", async () => {
  const page = await open("game/pinball");
  const before = await status(page);
  await button(page, "Pause").click();
  await page.keyboard.press("Space");
  await page.keyboard.press("KeyP");
  await pass(page, 1);
  assert.deepEqual([await button(page, "Pause").count(), await status(page)], [1, before]);
  await hold(page, "Space", 0.5);
  await pass(page, 1);
  assert.notEqual(await status(page), before);
});

test("in billiards, a press while the balls roll aims the next shot", async () => {
  const page = await open("game/billiards");
  const table = view(page, 420);
  await page.mouse.click(...(await table.at(210, 470)));
  await page.mouse.move(...(await table.at(330, 480)));
  await page.mouse.down();
  await playUntil(
    async () => !/Rolling/.test(await status(page)),
    () => pass(page, 1),
  );
  await page.mouse.up();
  await pass(page, 0.2);
  const cue = await table.find("#fffdf7");
  assert.ok(cue.x > 240, `the cue ball is at ${cue.x}`);
});

test("taps that go on as a game ends don't start the next", async () => {
  const page = await open("game/plinko", PHONE);
  const lull = await page.evaluateHandle(() => {
    const held = { end: () => {} };
    const { setTimeout: real } = globalThis;
    const holdLong = (callback: () => void, delay = 0) =>
      delay < 1000 ? real(callback, delay) : void Object.assign(held, { end: callback });
    Object.assign(globalThis, { setTimeout: holdLong });
    return held;
  });
  for (let ball = 0; ball < 10; ball++) await page.keyboard.press("Space");
  await playUntil(
    () => isOver(page),
    async () => {
      await page.keyboard.press("Space");
      await pass(page, 2);
    },
  );
  const box = await button(page, "Play again").boundingBox();
  assert.ok(box);
  await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  assert.ok(await isOver(page), "a new game began");
  await lull.evaluate((held) => held.end());
  await button(page, "Play again").tap();
  assert.equal(await figure(page, "Balls"), 10);
});

test("on a phone held sideways, the table has the whole height, and the screen's edges play", async () => {
  const page = await open("game/plinko", SIDEWAYS);
  assert.deepEqual(await page.locator("canvas").boundingBox(), { x: 0, y: 0, ...SIDEWAYS.viewport });
  for (const [x, slot] of [
    [10, 1],
    [657, 9],
  ]) {
    await page.touchscreen.tap(x, 260);
    assert.match(await status(page), new RegExp(`^Aimed at slot ${slot}`));
  }
});
