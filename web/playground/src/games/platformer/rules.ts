/** What things do, and what they are worth. All the state is in the world, so it rewinds with it. */

import type { Body, Vec2, World } from "hazumi";
import type { Scoreboard } from "../game.ts";
import { CELL, FRAME } from "./art.ts";
import { BOUNDS, centreOf, POOLS, WATER } from "./level.ts";

const POINTS = { coin: 10, gift: 50, beetle: 100, fish: 500, life: 100, second: 10 };
/** In seconds: the cat's safety after a knock, its rise from a mushroom, and the time to beat. */
const [MERCY, PAR] = [1.5, 150];
/** In px: how far an enemy strays from where it began, and how near the cat must be for it to stir. */
const [BEAT, SIGHT] = [3 * CELL, 24 * CELL];

export interface Parts {
  map: Body;
  cat: Body;
  board: Scoreboard;
  spark(at: Vec2, colour: string, points?: number): void;
}

/** Moves the lifts, and walks the enemies to and fro. */
export function patrol(world: World, cat: Body): void {
  world.on("beforeStep", ({ time }) => {
    for (const lift of world.bodies("lift")) {
      const { from, to } = lift.data;
      const share = (1 - Math.cos(1.1 * time)) / 2;
      lift.moveTo([from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)]);
    }
    for (const enemy of world.bodies("enemy")) {
      const { data, x, y, wall } = enemy;
      if (Math.abs(x - cat.x) > SIGHT) {
        enemy.walk(0);
        continue;
      }
      const ahead = x + 16 * data.heading;
      const isAtEdge = enemy.ground && !world.castRay([ahead, y], [ahead, y + CELL], { exclude: enemy });
      const isBlocked = wall && wall.normal.x * data.heading < 0;
      if (isAtEdge || isBlocked || (x - data.home) * data.heading > BEAT) data.heading *= -1;
      enemy.walk(data.heading);
      const first = enemy.hasTag("beetle") ? FRAME.beetle : FRAME.hedgehog;
      enemy.set({ frame: first + (Math.floor(6 * time) % 2), flipX: data.heading > 0 });
    }
    for (const body of world.bodies("beaten")) if (body.y > BOUNDS.max.y) body.remove();
  });
}

export function applyRules(world: World, { map, cat, board, spark }: Parts): void {
  world.data = { lives: 9, fish: 0, safeUntil: 0, flag: cat.position, isOver: false };
  board.count(world.data.lives);

  const award = (at: Vec2, points: number, colour = "#ffcf33") => {
    board.score(points);
    spark(at, colour, points);
  };
  /** Throws the cat up by this many px. */
  const toss = (height: number) => {
    cat.vy = -Math.sqrt(2 * world.gravity.y * height);
  };
  const end = (reason: string) => {
    world.data.isOver = true;
    board.end(reason);
  };
  const loseLife = (why: string) => {
    if (world.time < world.data.safeUntil || world.data.isOver) return;
    world.data.safeUntil = world.time + MERCY;
    board.count(--world.data.lives);
    board.say(why);
    if (world.data.lives === 0) end("No lives left");
  };

  function meet(enemy: Body, normal: Vec2): void {
    if (!enemy.hasTag("enemy")) return;
    if (enemy.hasTag("beetle") && normal.y < -0.5) {
      award(enemy.position, POINTS.beetle, "#9b5de5");
      enemy.set({ character: null, mask: 0, tags: ["beaten"], velocity: [0, -200], flipY: true });
      toss(70);
      return;
    }
    spark(cat.position, "#ef4f4f");
    cat.ignore(enemy, MERCY);
    cat.vx = 140 * Math.sign(cat.x - enemy.x);
    toss(36);
    loseLife(enemy.hasTag("beetle") ? "Ouch! Land on a beetle's back." : "Ouch! Leap over hedgehogs.");
  }

  cat.on("hit", ({ other, normal, cell }) => {
    meet(other, normal);
    if (!cell || normal.y < 0.5 || map.tile(cell.column, cell.row) !== "?") return;
    map.setTile(cell.column, cell.row, "=");
    award(centreOf({ ...cell, row: cell.row - 1 }), POINTS.gift);
  });

  map.on("sensorEnter", ({ body, cell }) => {
    if (body !== cat || !cell) return;
    const kind = map.tile(cell.column, cell.row);
    const at = centreOf(cell);
    if (kind === "o" || kind === "f") map.setTile(cell.column, cell.row, " ");
    if (kind === "o") award(at, POINTS.coin);
    if (kind === "f") {
      award(at, POINTS.fish, "#ef4f6f");
      board.say(`A fish! That is ${++world.data.fish} of 3.`);
    }
    if (kind === "^") {
      spark(cat.position, "#ef4f4f");
      toss(60);
      loseLife("Ouch! Thorns.");
    }
  });

  cat.on("sensorEnter", ({ sensor }) => {
    if (sensor.hasTag("flag")) {
      map.setTile(sensor.data.column, sensor.data.row, "P");
      world.data.flag = centreOf(sensor.data);
      spark(centreOf({ ...sensor.data, row: sensor.data.row - 1 }), "#ef4f4f");
      board.say("After a swim, you start from this flag.");
      sensor.enabled = false;
    }
    if (sensor.hasTag("home") && !world.data.isOver) {
      const spare = Math.max(0, Math.round(PAR - world.time));
      board.score(POINTS.life * world.data.lives + POINTS.second * spare);
      board.say(`Home in ${Math.round(world.time)} s, with ${world.data.fish} of 3 fish.`);
      end("Home!");
    }
  });

  world.on("afterStep", () => {
    // A touch that begins gently is no hit.
    for (const { other, normal } of cat.contacts()) meet(other, normal);
    const cell = cat.ground?.cell;
    if (cell && map.tile(cell.column, cell.row) === "M") {
      spark(centreOf(cell), "#fff9ec");
      toss(8 * CELL);
    }
    if (cat.y > WATER.top && POOLS.some(({ left, width }) => cat.x > left && cat.x < left + width)) {
      spark(cat.position, "#7fd0f7");
      loseLife("Splash! Cats hate water.");
      cat.set({ position: world.data.flag, velocity: [0, 0] });
    }
  });
}
