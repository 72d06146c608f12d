/** Plays the platformer's level and rules with no page, to show that all of it can be reached. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "hazumi";
import { CELL } from "../../playground/src/games/platformer/art.ts";
import { build } from "../../playground/src/games/platformer/level.ts";
import { applyRules, patrol } from "../../playground/src/games/platformer/rules.ts";
import { platformer } from "../../playground/src/games/platformer.ts";

function start() {
  const world = new World(platformer.scene);
  const { map, cat } = build(world);
  const shown = { score: 0, ending: "" };
  const board = {
    score: (points: number) => Object.assign(shown, { score: shown.score + points }),
    end: (ending: string) => Object.assign(shown, { ending }),
    count() {},
    say() {},
  };
  patrol(world, cat);
  applyRules(world, { map, cat, board, spark() {} });
  const floor = cat.y;
  const put = (column: number, height: number) =>
    cat.set({ position: [CELL * (column + 0.5), floor - CELL * height], velocity: [0, 0] });

  /** A leg says how to set off, the column to go to, and how many cells above the start it ends. */
  function attempt(leg: string): boolean {
    const [how, column, height] = leg.split(" ");
    if (how === "jump" || how === "drop") cat[how]();
    for (let step = 0; step < 400 && world.data.lives === 9; step++) {
      const gap = CELL * (Number(column) + 0.5) - cat.x;
      cat.walk(Math.abs(gap) < 12 ? 0 : Math.sign(gap));
      world.step();
      if (cat.ground && Math.abs(gap) < 12 && Math.abs(floor - cat.y - CELL * Number(height)) < 14) {
        return world.data.lives === 9;
      }
    }
    return false;
  }
  /** Like a player, it waits for a lift to come or an enemy to go: it tries longer and longer waits. */
  function travel(legs: string[]): void {
    const failed = new Set<string>();
    const before = world.checkpoint();
    for (let wait = 0; wait < 720; wait += 30) {
      world.restore(before);
      cat.walk(0);
      world.step(wait);
      const miss = legs.find((leg) => !attempt(leg));
      if (!miss) return;
      failed.add(miss);
    }
    assert.fail(`it could not ${[...failed].join(", or ")}`);
  }
  return { world, cat, shown, put, travel };
}

/** The cat may wait at a semicolon. Legs joined by commas follow at once. */
const ROUTE = `
  walk 14.7 3, jump 20 4, walk 22 4, jump 25 6, walk 28.5 6, jump 32 9, walk 33 9, drop 33 3, walk 39 0;
  walk 43 0, jump 45 2, jump 47 0, walk 51 0, jump 52 1, jump 54 4;
  walk 57.5 4, jump 62.5 4, walk 68 4;
  walk 77 0, walk 84 -0.4, walk 86 -0.3;
  walk 89 0, jump 94 0, walk 96 0;
  jump 101 0, walk 104 0, jump 109 0, jump 112 0.7, walk 113.2 0;
  walk 117.4 0, jump 120 -0.2, jump 125 -0.2, jump 130 -0.2, jump 135 0, walk 142 0;
  jump 144 8, walk 151 8;
  jump 154 8; walk 162 8, jump 165.3 8;
  jump 170 8, walk 172.4 8, jump 176.6 8, walk 177.5 8, jump 182 8, jump 182 8;
  drop 182 0, walk 185.5 0, jump 190 0;
  jump 195 0, walk 197 0;
  jump 202 0, walk 206 0`;

test("the cat can fetch every fish and get home, with all its lives", () => {
  const { world, shown, travel } = start();
  for (const legs of ROUTE.split(";")) travel(legs.split(",").map((leg) => leg.trim()));
  assert.deepEqual([world.data.fish, world.data.lives, shown.ending], [3, 9, "Home!"]);
});

test("landing on a beetle beats it, and landing on a hedgehog costs one life", () => {
  const { world, cat, shown } = start();
  const beetles = world.bodies("beetle").length;
  for (const kind of ["beetle", "hedgehog"]) {
    const enemy = world.bodies(kind).reduce((a, b) => (a.x > b.x ? a : b));
    cat.set({ position: [enemy.x, enemy.y - 30], velocity: [0, 100] });
    world.step(10);
    assert.ok(cat.vy < 0, `it did not bounce off a ${kind}`);
    assert.equal(world.data.lives, kind === "beetle" ? 9 : 8);
  }
  assert.deepEqual([world.bodies("beetle").length, shown.score], [beetles - 1, 100]);
});

test("a swim costs a life and leads back to the last flag, until no lives are left", () => {
  const { world, cat, shown, put } = start();
  put(116, 0);
  world.step(2);
  for (let lives = 8; lives >= 0; lives--) {
    assert.equal(shown.ending, "");
    put(122.5, 0);
    world.step(100);
    assert.deepEqual([world.data.lives, Math.floor(cat.x / CELL)], [lives, 116]);
  }
  assert.equal(shown.ending, "No lives left");
});

test("a mushroom throws the cat as high whenever jump is tapped", () => {
  const { world, cat, put } = start();
  const floor = cat.y;
  put(112, 2);
  const above = world.checkpoint();
  for (let tapAt = 4; tapAt < 24; tapAt += 3) {
    world.restore(above);
    let top = floor;
    for (let step = 0; step < 60; step++) {
      if (step === tapAt) cat.jump();
      if (step === tapAt + 6) cat.cutJump();
      world.step();
      top = Math.min(top, cat.y);
    }
    assert.ok(floor - top > 8 * CELL, `a tap at step ${tapAt} left it ${floor - top} px`);
  }
});
