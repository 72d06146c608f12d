/** Plays the slingshot game, and reads only what the page shows. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "hazumi";
import { slingshot } from "../../playground/src/games/slingshot.ts";
import { LEVELS } from "../../playground/src/games/slingshot-levels.ts";
import { near } from "../support/checks.ts";
import { player, type Shot } from "./player.ts";
import { PHONE, pass, SIDEWAYS, useSite } from "./site.ts";

const open = useSite();

const [WIDTH, HEIGHT] = [720, 480];
const [STONE, BOMB, IMP] = ["#e6e1d6", "#2f2b45", "#8fe05a"];
const READY = /^Level \d/;

test("every fort stands by itself, with nothing broken and no load on an imp", () => {
  for (const { name, bodies } of LEVELS) {
    const world = new World(slingshot.scene);
    const built = bodies.map((def) => world.add(def)).map((body) => ({ body, start: body.position }));
    world.step(180);
    assert.ok(world.isAtRest, `${name} still moves`);
    for (const { body, start } of built) near(Math.hypot(body.x - start.x, body.y - start.y), 0, 0.5);
    const touches = world.bodies("imp").flatMap((imp) => imp.contacts());
    assert.ok(
      touches.every(({ normal }) => normal.y < -0.7),
      `an imp in ${name} bears a load`,
    );
    world.dispose();
  }
});

test("the mouse plays all five forts to a score, by blows, blasts and crushing", async () => {
  const page = await open("game/slingshot", { viewport: { width: 760, height: 560 } });
  const { shoot, status, waitFor, isOver, figure, messages } = await player(page, WIDTH, HEIGHT);
  const shots: Shot[][] = [
    [
      [16, 1],
      [24, 0.7],
      [10, 0.9],
    ],
    [
      [24, 0.95],
      [32, 0.8],
      [45, 0.75],
    ],
    [
      [24, 0.9],
      [32, 1],
      [58, 0.9],
    ],
    [
      [32, 1],
      [45, 0.8],
      [58, 0.85],
    ],
    [
      [16, 0.9],
      [45, 0.8],
      [24, 0.8],
      [58, 0.85],
    ],
  ];
  for (const [index, level] of shots.entries()) {
    assert.match(await status(), new RegExp(`^Level ${index + 1}`));
    for (const [taken, shot] of level.entries()) {
      if (!(await status()).startsWith(`Level ${index + 1}`)) break;
      assert.equal(await figure("Shots"), level.length - taken);
      await shoot(shot);
      await waitFor(READY);
    }
  }
  assert.ok(await isOver(), "the game goes on");
  const heard = await messages();
  const count = (message: string) => heard.filter((each) => each === message).length;
  const [knocked, blown, crushed, taken] = [
    "Knocked out!",
    "Blown up!",
    "Crushed!",
    "The fort is yours!",
  ].map(count);
  assert.ok(Math.min(knocked, blown, crushed, taken) > 0, heard.join(" "));
  await page.getByRole("heading", { name: `${taken} of 5 forts taken` }).waitFor();
  const score = await figure("Score");
  assert.ok(score > 500 * (knocked + blown + crushed), `${score} leaves nothing for glass and wood`);
  assert.equal(await figure("Best"), score);
});

test("the keys aim and shoot, and the stone goes through glass to an imp", async () => {
  const page = await open("game/slingshot");
  const { scene, hold, waitFor, figure } = await player(page, WIDTH, HEIGHT);
  const before = await scene.find(IMP);
  await hold("ArrowRight", 0.6);
  await hold("ArrowUp", 0.7);
  await page.keyboard.press("Space");
  assert.equal(await figure("Shots"), 2);
  await waitFor(/^Level|yours/);
  assert.ok((await figure("Score")) >= 520, "no pane and imp were scored");
  assert.ok((await scene.find(IMP)).area < 0.8 * before.area, "every imp is still there");
});

test("a finger's tap shoots nothing, and its pull throws the stone on a parabola", async () => {
  const page = await open("game/slingshot", SIDEWAYS);
  const { scene, shoot, waitFor, figure } = await player(page, WIDTH, HEIGHT);
  await page.touchscreen.tap(...(await scene.at(300, 200)));
  assert.equal(await figure("Shots"), 3);
  // Spare stones have the same colour, so watch the last.
  for (const _ of [1, 2]) {
    await shoot([180, 1]);
    await waitFor(READY);
  }
  await shoot([60, 0.8]);
  assert.equal(await figure("Shots"), 0);
  const seen = [];
  for (const _ of [1, 2, 3]) {
    await pass(page, 0.4);
    seen.push(await scene.find(STONE));
  }
  near(seen[2].x - seen[1].x, 0.4 * 0.8 * 660 * Math.cos(Math.PI / 3), 4);
  near(seen[0].y - 2 * seen[1].y + seen[2].y, 500 * 0.4 ** 2, 4);
});

test("a tap sets off a bomb in the air", async () => {
  const page = await open("game/slingshot", PHONE);
  const { scene, shoot, status, waitFor } = await player(page, WIDTH, HEIGHT);
  // Shots that leave the view at once are the quickest way to the bombs.
  for (let wasted = 0; wasted < 9; wasted++) {
    await shoot([180, 1]);
    await waitFor(READY);
  }
  assert.match(await status(), /^Level 4/);
  await shoot([70, 0.8]);
  await pass(page, 0.7);
  const flying = await scene.find(BOMB);
  await page.touchscreen.tap(...(await scene.at(400, 200)));
  await pass(page, 0.05);
  assert.ok((await scene.find(BOMB)).area < 0.6 * flying.area, "the bomb flies on");
});
