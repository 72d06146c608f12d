/** Plays mini-golf, and reads only what the page shows. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Vec2 } from "hazumi";
import type { Page } from "playwright-core";
import { HOLES } from "../../playground/src/games/golf-holes.ts";
import { distance } from "../../playground/src/games/pull.ts";
import { near } from "../support/checks.ts";
import { player, type Shot } from "./player.ts";
import { PHONE, pass, useSite, view } from "./site.ts";

const open = useSite();

const WIDTH = 420;
const [BALL, AIM_LINE, END_RING] = ["#fffdf7", "#ffe45e", "#ffb02e"];
const READY = /^Hole \d/;

/** The middle of each pixel of the aim line, in the scene. */
function aimLine(page: Page): Promise<Vec2[]> {
  return page.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, { colour, width }) => {
      const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(
        0,
        0,
        canvas.width,
        canvas.height,
      );
      const scale = width / canvas.width;
      const points = [];
      for (let at = 0; at < data.length / 4; at++) {
        if (((data[4 * at] << 16) | (data[4 * at + 1] << 8) | data[4 * at + 2]) !== colour) continue;
        points.push({
          x: scale * ((at % canvas.width) + 0.5),
          y: scale * (Math.floor(at / canvas.width) + 0.5),
        });
      }
      return points;
    },
    { colour: Number.parseInt(AIM_LINE.slice(1), 16), width: WIDTH },
  );
}

/** Takes the putt that is aimed, and checks that the ball keeps to a line that bends, right to its end. */
async function followsLine(page: Page, putt: () => Promise<unknown>): Promise<void> {
  await pass(page, 0.02);
  const line = await aimLine(page);
  const start = await view(page, WIDTH).find(BALL);
  const end = line.reduce((far, point) => (distance(point, start) > distance(far, start) ? point : far));
  const offChord = ({ x, y }: Vec2) =>
    Math.abs((x - start.x) * (end.y - start.y) - (y - start.y) * (end.x - start.x)) / distance(start, end);
  assert.ok(Math.max(...line.map(offChord)) > 10, "no field bends the line");

  await putt();
  for (let seen = 0; ; seen++) {
    await pass(page, 0.05);
    const ball = await view(page, WIDTH).find(BALL);
    if (distance(ball, start) > distance(end, start) - 2)
      return assert.ok(seen >= 6, `only ${seen} sightings`);
    assert.ok(seen < 60, "the ball stopped short");
    const miss = Math.min(...line.map((point) => distance(point, ball)));
    assert.ok(miss < 1, `at ${ball.x}, ${ball.y} the ball is ${miss} px off the line`);
  }
}

test("the mouse plays a round, and the ball follows the line through wind, water and planets", async () => {
  const page = await open("game/golf");
  const { scene, pull, letGo, shoot, status, waitFor, isOver, figure, messages } = await player(page, WIDTH);
  const drives: Shot[] = [
    [120, 0.6],
    [112, 0.95],
    [94, 0.72],
    [92, 0.7],
    [50, 0.8],
    [92, 0.95],
  ];
  for (const [index, { name, cup }] of HOLES.entries()) {
    const isHere = async () => (await status()).startsWith(`Hole ${index + 1}`);
    assert.ok(await isHere(), `${name} was not reached`);
    await pull(drives[index]);
    await (["Dog-leg", "The windmill"].includes(name) ? letGo() : followsLine(page, letGo));
    await waitFor(READY);
    while (await isHere()) {
      const ball = await scene.find(BALL);
      const degrees = (Math.atan2(ball.y - cup.y, cup.x - ball.x) * 180) / Math.PI;
      await shoot([degrees, Math.min(0.2 + distance(ball, cup) / 860, 1)]);
      await waitFor(READY);
    }
  }
  assert.ok(await isOver(), "the game goes on");
  const heard = await messages();
  assert.ok(heard.filter((each) => /in one|in for/.test(each)).length >= 4, heard.join(" "));
  await page.getByRole("heading", { name: `${await figure("Strokes")} strokes, par 15` }).waitFor();
  assert.ok((await figure("Score")) >= 2000, "the round scored too little");
  assert.equal(await figure("Best"), await figure("Score"));
});

test("the keys aim and putt, and the ball stops in the ring at the line's end", async () => {
  const page = await open("game/golf");
  const { scene, hold, waitFor, figure } = await player(page, WIDTH);
  await hold("ArrowLeft", 1.2);
  await hold("ArrowDown", 0.4);
  const ring = await scene.find(END_RING);
  await page.keyboard.press("Space");
  await waitFor(READY);
  const ball = await scene.find(BALL);
  assert.ok(distance(ball, HOLES[0].tee) > 80, "the ball hardly moved");
  near(distance(ball, ring), 0, 1);
  assert.equal(await figure("Strokes"), 1);
});

test("a finger holes in one, and a ball that stops in the pond comes back for a stroke", async () => {
  const page = await open("game/golf", PHONE);
  const { scene, shoot, status, waitFor, figure } = await player(page, WIDTH);
  await page.touchscreen.tap(...(await scene.at(210, 300)));
  assert.equal(await figure("Strokes"), 0);
  await shoot([120, 0.6]);
  await waitFor(READY);
  assert.deepEqual([await figure("Strokes"), await figure("Score")], [1, 1000]);

  await shoot([85, 0.55]);
  await waitFor(READY);
  assert.match(await status(), /Splash/);
  assert.equal(await figure("Strokes"), 3);
  near(distance(await scene.find(BALL), HOLES[1].tee), 0, 1);
});
