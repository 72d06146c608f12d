/** Does as `docs/first-game.md` says, opens the result from disk, and plays it. */

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Body } from "hazumi";
import { launch, root } from "../support/browser.ts";
import { near } from "../support/checks.ts";
import { holdTime, pass } from "./site.ts";

// The game's own variables.
declare const ball: Body | undefined;
declare const paddle: Body;
declare const score: number;
declare const lives: number;

const manual = readFileSync(`${root}docs/first-game.md`, "utf8");
const blocks = (language: string) =>
  Array.from(manual.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms")), ([, code]) => code);

test("the first game runs after each piece, scores, and ends", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "breakout-"));
  const browser = await launch();
  context.after(() => browser.close());
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(`${root}dist/hazumi.global.js`, join(folder, "node_modules/hazumi/dist/hazumi.global.js"));
  writeFileSync(join(folder, "index.html"), blocks("html")[0]);

  const page = await browser.newPage();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.addInitScript("__name = (it) => it");
  await page.addInitScript(holdTime);
  let script = "";
  for (const piece of blocks("js")) {
    script += piece;
    writeFileSync(join(folder, "game.js"), script);
    await page.goto(pathToFileURL(join(folder, "index.html")).href);
    await pass(page, 0.1);
    assert.deepEqual(errors, []);
  }

  await page.keyboard.down("ArrowLeft");
  await pass(page, 1);
  await page.keyboard.up("ArrowLeft");
  near(await page.evaluate(() => paddle.x), 48, 0.01);

  // The ball takes over 1.5 s to come back from a brick, so several bricks mean several returns.
  await page.keyboard.press("Space");
  for (let turn = 0; turn < 80; turn++) {
    const { x, y } = await page.evaluate(() => stage.toClient([ball?.x ?? 0, 500]));
    await page.mouse.move(x, y);
    await pass(page, 0.1);
  }
  const state = () => page.evaluate(() => ({ score, lives, bricks: world.bodies("brick").length }));
  const played = await state();
  assert.ok(played.score >= 40 && played.lives === 3, JSON.stringify(played));
  assert.equal(played.bricks, 32 - played.score / 10);

  for (let turn = 0; turn < 40 && (await state()).lives > 0; turn++) {
    await page.mouse.click(640, 400);
    await page.mouse.move(20, 400);
    await pass(page, 3);
  }
  assert.equal((await state()).lives, 0);
  assert.ok(await page.evaluate(() => world.paused), "the game goes on");
  assert.deepEqual(errors, []);
});
