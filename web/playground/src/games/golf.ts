/** Mini-golf: wind, water, sand and planets are fields, so the aim line from `predict` is the putt itself. */

import type { Body, Scene, Stage, Vec2, World } from "hazumi";
import type { Game, Scoreboard } from "./game.ts";
import { drawFlag, drawHole, HEIGHT, ring, WIDTH } from "./golf-art.ts";
import { BALL_RADIUS, bodiesOf, CUP_RADIUS, HOLES } from "./golf-holes.ts";
import { disc, label, line, popUps } from "./paint.ts";
import { type Aim, along, distance, pullToShoot } from "./pull.ts";
import { sparks } from "./sparks.ts";

const TOP_SPEED = 950; // px/s
/** How much of the path the aim line gives away, in px. */
const SIGHT = 380;
/** Drag never quite stops the ball, so a putt ends when it is slower than this, in px/s. */
const CRAWL = 0.5;
/** In seconds: a putt at most, and the rest between holes. */
const [LONGEST_PUTT, INTERVAL] = [10, 1.8];
/** The ball is picked up at this many strokes over par. */
const MERCY = 3;
const PAR = HOLES.reduce((sum, { par }) => sum + par, 0);
const RESULTS = ["Eagle", "Birdie", "Par", "Bogey", "Double bogey", "Triple bogey"];
const CONFETTI = { colours: ["#ffc94d", "#ff7fae", "#7fe0ff", "#f4ead2"], count: 40, speed: 260 };
const SPRAY = { colours: ["#bfeaff", "#eefaff"], count: 14, speed: 110 };

const scene: Scene = { size: [WIDTH, HEIGHT], background: "#17463a", gravity: [0, 0] };

/** The start of a path, up to this length. */
function shorten(path: Vec2[], length: number): Vec2[] {
  let left = length;
  for (let index = 1; index < path.length; index++) {
    const [from, to] = [path[index - 1], path[index]];
    const leg = distance(from, to);
    if (leg > left)
      return [...path.slice(0, index), along(Math.atan2(to.y - from.y, to.x - from.x), left, from)];
    left -= leg;
  }
  return path;
}

function play(world: World, stage: Stage, board: Scoreboard): void {
  const aim: Aim = { angle: 0, power: 0 };
  let index = 0;
  let hole = HOLES[index];
  let ball: Body;
  let phase: "aiming" | "rolling" | "done";
  /** The world's time when the phase began. */
  let since = 0;
  /** Seconds as the player feels them, for the scenery, which must not hurry when the world does. */
  let clock = 0;
  let [strokes, total] = [0, 0];
  /** Where the last putt was taken from. */
  let lie = hole.tee;
  /** The aim line, and where the ball will stop if the line gets that far. Undefined when out of date. */
  let sight: { path: Vec2[]; end?: Vec2 } | undefined;

  const velocity = () => along(aim.angle, aim.power * TOP_SPEED);
  const isInCup = (at: Vec2) => distance(at, hole.cup) < CUP_RADIUS / 2;
  const isWet = (at: Vec2) => world.queryPoint(at, { tag: "water", sensors: true }).length > 0;
  function foresee(): NonNullable<typeof sight> {
    const whole = world.predict(ball, { velocity: velocity(), seconds: LONGEST_PUTT }).path;
    const path = shorten(whole, SIGHT);
    return { path, end: path === whole ? path.at(-1) : undefined };
  }

  stage.on("under", ({ context }) => {
    drawHole(context, hole, clock);
    label(context, { x: WIDTH / 2, y: 28 }, `${index + 1} of ${HOLES.length} · ${hole.name}`, 21, "#f4ead2");
    label(context, { x: WIDTH / 2, y: 54 }, `Par ${hole.par} · Strokes ${strokes}`, 14, "#f4ead2b0");
    if (!ball.exists) return;
    const { x, y } = ball.pose();
    disc(context, { x: x + 1.5, y: y + 2.5 }, BALL_RADIUS, "#00000040");
    if (phase !== "aiming") return;
    // Worked out here, since a mouse can move many times in a frame.
    sight ??= foresee();
    const { path, end } = sight;
    line(context, path, 6, "#00000028");
    line(context, path, 3, "#ffe45e");
    if (end)
      ring(context, end, isInCup(end) ? CUP_RADIUS + 6 : BALL_RADIUS, 3, isWet(end) ? "#ff5a45" : "#ffb02e");
    const head = along(aim.angle, -BALL_RADIUS - 5 - 34 * aim.power, ball);
    const putter = [-10, 10].map((side) => along(aim.angle + Math.PI / 2, side, head));
    line(context, putter, 6, "#d5dbe6");
    line(context, [putter[0], along(aim.angle - 1.9, 46, putter[0])], 2.5, "#d5dbe6");
  });
  stage.on("over", ({ context }) => {
    if (hole.windmill) disc(context, hole.windmill, 6, "#f4ead2");
    context.globalAlpha = ball.exists && distance(ball, hole.cup) < 70 ? 0.3 : 1;
    drawFlag(context, hole.cup, clock);
  });
  const burst = sparks(stage, "under");
  const popUp = popUps(stage, "#ffe45e");

  function enter(next: typeof phase): void {
    phase = next;
    since = world.time;
    sight = undefined;
  }
  function address(news: string): void {
    ball.sleep();
    aim.angle = Math.atan2(hole.cup.y - ball.y, hole.cup.x - ball.x);
    aim.power = 0.4;
    board.say(`Hole ${index + 1}. ${news}`);
    enter("aiming");
  }
  function build(): void {
    hole = HOLES[index];
    for (const body of world.bodies()) body.remove();
    for (const def of bodiesOf(hole)) world.add(def);
    ball = world.body("ball");
    ball.on("sensorEnter", ({ sensor }) => sensor.hasTag("water") && burst(ball, SPRAY));
    [strokes, lie] = [0, hole.tee];
    address(hole.hint);
  }
  function countStroke(): void {
    strokes++;
    board.count(++total);
  }
  function roll(): void {
    board.say("Rolling…");
    enter("rolling");
  }
  pullToShoot(stage, aim, {
    isReady: () => phase === "aiming",
    aimed() {
      sight = undefined;
    },
    shoot() {
      lie = ball.position;
      ball.velocity = velocity();
      countStroke();
      roll();
    },
  });

  function finish(news: string): void {
    ball.remove();
    board.say(news);
    enter("done");
  }
  function holeOut(): void {
    const points = 100 * (hole.par + MERCY + 1 - strokes) + (strokes === 1 ? 500 : 0);
    board.score(points);
    popUp(hole.cup, points);
    burst(hole.cup, CONFETTI);
    finish(strokes === 1 ? "A hole in one!" : `${RESULTS[strokes - hole.par + 2]}: in for ${strokes}.`);
  }
  function comeToRest(): void {
    const hasSunk = isWet(ball.position);
    if (hasSunk) {
      burst(ball, SPRAY);
      countStroke();
      ball.position = lie;
    }
    if (strokes >= hole.par + MERCY) finish("Too many strokes. On you go.");
    else address(hasSunk ? "Splash! That costs a stroke." : `Stroke ${strokes + 1}.`);
  }
  function moveOn(): void {
    if (index + 1 < HOLES.length) {
      index++;
      build();
    } else board.end(`${total} strokes, par ${PAR}`);
  }
  world.on("afterStep", ({ dt }) => {
    if (world.paused) return;
    clock += dt / world.timeScale;
    const elapsed = world.time - since;
    if (phase === "rolling") {
      if (isInCup(ball) && ball.speed < 30) holeOut();
      else if (world.isStill({ tag: "ball", speed: CRAWL }) || elapsed >= LONGEST_PUTT) comeToRest();
    } else if (phase === "done") {
      if (elapsed > INTERVAL) moveOn();
    } else if (hole.windmill) {
      // The sails change the path as they turn, and may knock the ball on.
      sight = undefined;
      if (ball.speed > CRAWL) roll();
    }
    // Hurrying the slow end of a putt leaves its path as it was predicted.
    world.timeScale = phase === "rolling" ? Math.min(Math.max(Math.sqrt(90 / ball.speed), 1), 6) : 1;
  });
  board.count(total);
  build();
}

export const golf: Game = {
  title: "Mini-golf",
  summary: "Putt through wind, rivers and the pull of planets. The aim line bends just as the ball will.",
  rules:
    "Play six holes in as few strokes as you can. Press anywhere, pull back and let go. The line is the ball's true path, as far as it goes. A ball that stops in water costs a stroke.",
  keys: [
    ["← →", "Aim"],
    ["↑ ↓", "Power"],
    ["Space", "Putt"],
  ],
  counter: "Strokes",
  scene,
  play,
};
