/** Slingshot: glass has a `breakImpulse`, kegs `explode`, and `contacts()` tells who is being crushed. */

import type { Body, Scene, Stage, Vec2, World } from "hazumi";
import type { Game, Scoreboard } from "./game.ts";
import { disc, popUps } from "./paint.ts";
import { type Aim, along, pullToShoot } from "./pull.ts";
import {
  drawDetails,
  drawFireball,
  drawScenery,
  drawSling,
  drawSupplies,
  HEIGHT,
  WIDTH,
} from "./slingshot-art.ts";
import { GROUND, LEVELS, type Level, POUCH, SHOTS } from "./slingshot-levels.ts";
import { sparks } from "./sparks.ts";

const GRAVITY = 500; // px/s²
const TOP_SPEED = 660; // px/s
const STRETCH = 55; // px, at full power
const BLAST = { radius: 115, speed: 700 };
/** A blow does no harm if it changes an imp's speed by less than the first, and is fatal at the second. px/s. */
const [HARMLESS, FATAL] = [110, 480];
/** An imp bears this many times its own weight unhurt. Each weight more costs it its whole health in a second. */
const BEARABLE = 0.8;
/** In seconds: a bomb's fuse once it has hit, the flash of a blast, a turn at most, and the rest between levels. */
const [FUSE, FLASH, LONGEST_TURN, INTERVAL] = [1, 0.45, 9, 1.6];
/** A turn ends when all has been still for this many seconds, so a late tap is not the next shot. */
const LULL = 0.5;
const POINTS = { imp: 500, glass: 20, wood: 50, powder: 100, spareShot: 1000 };
const DEBRIS = {
  imp: ["#8fe05a", "#e4ffc4"],
  glass: ["#bdeeff", "#ffffff"],
  wood: ["#d99a55", "#7d4a24"],
  powder: ["#ffc94d", "#e8482b"],
};
const BREAKABLE = Object.keys(DEBRIS) as (keyof typeof DEBRIS)[];

const scene: Scene = {
  size: [WIDTH, HEIGHT],
  background: "#2c2342",
  gravity: [0, GRAVITY],
  bodies: [
    {
      name: "ground",
      type: "fixed",
      position: [0, GROUND],
      shape: { type: "plane" },
      friction: 1,
      fill: "none",
    },
  ],
};

/** How far the load on top of an imp is past what it can bear, in its own weights. */
function overload(imp: Body): number {
  const fromAbove = imp.contacts().filter(({ normal }) => normal.y > 0.3);
  const load = fromAbove.reduce((sum, { force }) => sum + force, 0);
  return Math.max(load / (imp.mass * GRAVITY) - BEARABLE, 0);
}

/** Breaks, blows up and crushes things, and scores for it. Returns a function that sets off a keg or a bomb. */
function wreckage(world: World, stage: Stage, board: Scoreboard): (body: Body) => void {
  const burst = sparks(stage, "over");
  const popUp = popUps(stage, "#fff3d0");
  let fireballs: { at: Vec2; time: number }[] = [];

  function destroy(body: Body, at = body.exists ? body.position : undefined): void {
    const kind = BREAKABLE.find((tag) => body.hasTag(tag));
    body.remove();
    if (!at) return;
    if (kind) {
      burst(at, { colours: DEBRIS[kind], count: 14, speed: 190 });
      board.score(POINTS[kind]);
    }
    if (kind === "imp") popUp(at, POINTS.imp);
    if (kind === "powder" || body.hasTag("bomb")) explode(at);
  }
  function explode(position: Vec2): void {
    fireballs.push({ at: position, time: world.time });
    burst(position, { colours: DEBRIS.powder, count: 24, speed: 380 });
    for (const { body, impulse } of world.explode({ position, ...BLAST })) {
      // A keg earlier in the list may have blown this one up already.
      if (!body.exists) continue;
      const size = Math.hypot(impulse.x, impulse.y);
      if (size > (body.def().breakImpulse ?? Number.POSITIVE_INFINITY)) destroy(body);
      else strike(body, size, "Blown up!");
    }
  }
  function hurt(imp: Body, damage: number, cause: string): void {
    imp.data.health -= damage;
    if (imp.data.health > 0) return;
    board.say(cause);
    destroy(imp);
  }
  function strike(body: Body, impulse: number, cause: string): void {
    if (!body.exists || !body.hasTag("imp")) return;
    hurt(body, Math.max(impulse / body.mass - HARMLESS, 0) / (FATAL - HARMLESS), cause);
  }

  world.on("vanished", ({ body, position }) => destroy(body, position));
  world.on("hit", ({ a, b, impulse }) => {
    for (const body of [a, b]) strike(body, impulse, "Knocked out!");
  });
  world.on("afterStep", ({ dt }) => {
    for (const imp of world.bodies("imp")) hurt(imp, overload(imp) * dt, "Crushed!");
    // Not `leaveView`, since what goes over the top comes down again.
    for (const body of world.bodies()) {
      if (!body.exists || Math.abs(body.x - WIDTH / 2) < WIDTH / 2 + 30) continue;
      if (body.hasTag("imp")) hurt(body, 1, "Sent packing!");
      else body.remove();
    }
  });
  stage.on("over", ({ context }) => {
    fireballs = fireballs.filter(({ time }) => world.time - time < FLASH);
    for (const { at, time } of fireballs)
      drawFireball(context, at, BLAST.radius, (world.time - time) / FLASH);
  });
  return destroy;
}

function play(world: World, stage: Stage, board: Scoreboard): void {
  const aim: Aim = { angle: -0.5, power: 0.75 };
  let level = 0;
  let fallen = 0;
  let waiting: Level["shots"] = [];
  let shot: Body;
  let phase: "aiming" | "flying" | "done";
  /** The world's time when the phase began. */
  let since = 0;
  /** The times when the shot first hit something, and when anything last happened. */
  let lit: number | undefined;
  let stirred = 0;
  let sight: Vec2[] = [];
  let lastFlight: Vec2[] = [];

  stage.on("under", ({ context }) => {
    drawScenery(context, world.time);
    drawSupplies(context, `${level + 1} of ${LEVELS.length} · ${LEVELS[level].name}`, waiting);
    for (const point of lastFlight) disc(context, point, 1.6, "#ffffff60");
    const twang = 14 * Math.exp(-6 * (world.time - since)) * Math.cos(40 * (world.time - since));
    drawSling(context, phase === "aiming" ? shot.position : along(aim.angle, twang, POUCH));
    if (phase !== "aiming") return;
    for (const [index, point] of sight.entries()) {
      disc(context, point, 4.8 - index / 6, "#24203a90");
      disc(context, point, 3.6 - index / 6, "#ffffff");
    }
  });
  stage.on("over", ({ context }) => {
    const threat = shot.exists ? shot.position : POUCH;
    for (const body of world.bodies()) drawDetails(context, body, threat);
  });
  const destroy = wreckage(world, stage, board);
  const popUp = popUps(stage, "#ffc94d");

  function enter(next: typeof phase): void {
    phase = next;
    since = world.time;
  }
  const velocity = () => along(aim.angle, aim.power * TOP_SPEED);
  function drawBack(): void {
    shot.position = along(aim.angle, -STRETCH * aim.power, POUCH);
    shot.sleep();
    const { path } = world.predict(shot, { velocity: velocity(), seconds: 0.65 });
    sight = path.filter(({ y }, step) => step > 0 && step % 3 === 0 && y < GROUND);
  }
  function load(): void {
    board.count(waiting.length);
    board.say(`Level ${level + 1}. ${LEVELS[level].hint}`);
    const [kind, ...rest] = waiting;
    waiting = rest;
    // In the pouch it meets nothing, so debris can't knock it out.
    shot = world.add({ ...SHOTS[kind], mask: 0 });
    lit = undefined;
    enter("aiming");
    drawBack();
  }
  function build(): void {
    for (const body of world.bodies()) if (body.name !== "ground") body.remove();
    for (const def of LEVELS[level].bodies) world.add(def);
    for (const imp of world.bodies("imp")) imp.data = { health: 1 };
    waiting = LEVELS[level].shots;
    lastFlight = [];
    load();
  }
  function shoot(): void {
    shot.set({ mask: null, velocity: velocity() });
    shot.once("hit", () => {
      lit = world.time;
    });
    lastFlight = [];
    stirred = world.time;
    enter("flying");
    board.count(waiting.length);
    board.say("Away!");
  }
  const isLive = () => shot.exists && shot.hasTag("bomb");
  pullToShoot(stage, aim, {
    isReady: () => phase === "aiming",
    aimed: drawBack,
    shoot,
    interrupt: () => isLive() && destroy(shot),
  });

  function endTurn(): void {
    if (world.bodies("imp").length === 0) {
      const bonus = POINTS.spareShot * waiting.length;
      if (bonus > 0) popUp({ x: POUCH.x, y: POUCH.y - 20 }, bonus);
      board.score(bonus);
      board.say("The fort is yours!");
      fallen++;
      enter("done");
    } else if (waiting.length === 0) {
      board.say("Out of shots. The imps keep this fort.");
      enter("done");
    } else {
      shot.remove();
      load();
    }
  }
  function fly(elapsed: number): void {
    if (shot.exists && lit === undefined && world.steps % 3 === 0) lastFlight.push(shot.position);
    if (isLive() || !world.isStill({ speed: 15 }) || world.bodies("imp").some(overload)) stirred = world.time;
    if (isLive() && lit !== undefined && world.time - lit > FUSE) destroy(shot);
    if (world.time - stirred > LULL || elapsed > LONGEST_TURN) endTurn();
  }
  function moveOn(): void {
    if (level + 1 < LEVELS.length) {
      level++;
      build();
    } else board.end(`${fallen} of ${LEVELS.length} forts taken`);
  }
  world.on("afterStep", () => {
    if (world.paused) return;
    if (phase === "flying") fly(world.time - since);
    else if (phase === "done" && world.time - since > INTERVAL) moveOn();
  });
  build();
}

export const slingshot: Game = {
  title: "Slingshot",
  summary: "Glass shatters, kegs blow up, and a fallen roof crushes what is under it.",
  rules:
    "Knock the imps out of five forts. Press anywhere, pull back and let go. Tap while a bomb flies to set it off. Each shot that you spare is worth 1,000.",
  keys: [
    ["← →", "Aim"],
    ["↑ ↓", "Power"],
    ["Space", "Shoot, or set off a bomb"],
  ],
  counter: "Shots",
  scene,
  play,
};
