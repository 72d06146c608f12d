/** Billiards: the aim lines come from `predict`, so they are the paths that the balls will really take. */

import type { Body, BodyDef, Prediction, Scene, Stage, Vec2, World } from "hazumi";
import type { Game, Scoreboard } from "./game.ts";
import { disc, label, line, popUps, radial, shine } from "./paint.ts";

const RADIUS = 12;
const CLOTH = { left: 40, right: 380, top: 40, bottom: 660 };
const SPOT = { x: 210, y: 510 };
const TOP_SPEED = 1500; // px/s
/** Drag never quite stops a ball, so a shot ends when all are slower than this, in px/s. */
const CRAWL = 1.5;
const SHOTS = 15;
/** A finger can't hold a fifth of a degree, so its aim snaps to a pot within these turns, in radians. */
const SNAPS = [0, 1, -1, 2, -2, 3, -3, 4, -4].map((count) => count * 0.005);
const COLOURS = [
  "#f4b53f",
  "#3f6fe8",
  "#e8482b",
  "#8a55d6",
  "#f5852f",
  "#5fd0a5",
  "#a3323f",
  "#20222e",
  "#f08bb0",
  "#45bfe8",
];

const ball = (name: string, position: Vec2, fill: string): BodyDef => ({
  name,
  position,
  shape: { type: "circle", radius: RADIUS },
  bounce: 0.95,
  friction: 0,
  drag: 0.9,
  fill,
  tags: ["ball"],
});
const CUE_BALL = ball("cue", SPOT, "#fffdf7");

const rack = [0, 1, 2, 3].flatMap((row) =>
  Array.from({ length: row + 1 }, (_, place) => ({ x: 210 + (place - row / 2) * 24.4, y: 220 - row * 21.2 })),
);

/** A cushion whose face runs from one point to another, clockwise round the table, with its ends cut back. */
function cushion(x1: number, y1: number, x2: number, y2: number): BodyDef {
  const length = Math.hypot(x2 - x1, y2 - y1);
  return {
    type: "fixed",
    position: [x1, y1],
    angle: Math.atan2(y2 - y1, x2 - x1),
    shape: {
      type: "polygon",
      points: [
        [0, 0],
        [length, 0],
        [length + 9, -14],
        [-9, -14],
      ],
    },
    bounce: 0.8,
    bounceRule: "min",
    fill: "#0d5241",
  };
}

const pocket = (x: number, y: number): BodyDef => ({
  type: "fixed",
  position: [x, y],
  shape: { type: "circle", radius: 15 },
  sensor: true,
  fill: "none",
  tags: ["pocket"],
});

const { left, right, top, bottom } = CLOTH;
const scene: Scene = {
  size: [420, 700],
  background: "#4a2c20",
  gravity: [0, 0],
  bodies: [
    cushion(left + 32, top, right - 32, top),
    cushion(right, top + 32, right, 320),
    cushion(right, 380, right, bottom - 32),
    cushion(right - 32, bottom, left + 32, bottom),
    cushion(left, bottom - 32, left, 380),
    cushion(left, 320, left, top + 32),
    ...[top - 3, bottom + 3].flatMap((y) => [pocket(left - 3, y), pocket(right + 3, y)]),
    pocket(left - 17, 350),
    pocket(right + 17, 350),
    ...rack.map((position, index) => ball(String(index + 1), position, COLOURS[index])),
    CUE_BALL,
  ],
};

const along = (angle: number, distance: number, from: Vec2 = { x: 0, y: 0 }) => ({
  x: from.x + distance * Math.cos(angle),
  y: from.y + distance * Math.sin(angle),
});

/** A prediction's path, as far as the first pocket. */
function pathOf({ path, sensors }: Prediction): Vec2[] {
  const hole = sensors[0]?.sensor;
  const end = hole ? path.findIndex(({ x, y }) => Math.hypot(x - hole.x, y - hole.y) < RADIUS + 16) : -1;
  return end < 0 ? path : path.slice(0, end + 1);
}

/** Where the cue ball will go, and the first ball that it strikes. */
function foresee(world: World, velocity: Vec2) {
  const cue = world.predict(world.body("cue"), { velocity, seconds: 5, maxHits: 2 });
  const contact = cue.hits.find(({ other }) => other.hasTag("ball"));
  const name = contact?.other.name;
  if (!name) return { cuePath: pathOf(cue), struckPath: [] };
  // `predict` supposes a velocity only for the body that it follows, so take the shot in a copy of the world.
  const copy = world.clone();
  copy.body("cue").velocity = velocity;
  const struck = copy.predict(copy.body(name), { seconds: 5, maxHits: 2 });
  const pocket = struck.sensors[0]?.sensor.position;
  const struckPath = pathOf(struck);
  copy.dispose();
  return { cuePath: pathOf(cue), struckPath, ghost: contact.position, name, pocket };
}

function play(world: World, stage: Stage, board: Scoreboard): void {
  let cue = world.body("cue");
  let angle = -Math.PI / 2;
  let power = 1;
  let shots = SHOTS;
  let potted = 0;
  /** Undefined while the balls roll. */
  let sight: ReturnType<typeof foresee> | undefined;

  const velocity = (turn = 0) => along(angle + turn, power * TOP_SPEED);
  function takeAim(turns: number[] = []): void {
    power = Math.min(Math.max(power, 0.08), 1);
    angle += turns.find((turn) => foresee(world, velocity(turn)).pocket) ?? 0;
    sight = foresee(world, velocity());
    board.say(sight.pocket ? `The ${sight.name} will drop.` : "Drag to aim, and let go to shoot.");
  }
  function shoot(): void {
    if (!sight || world.paused) return;
    followPointer();
    cue.velocity = velocity();
    sight = undefined;
    potted = 0;
    board.count(--shots);
    board.say("Rolling…");
  }

  // The shot goes towards the pointer, and the further off it is, the harder. A mouse moves many times a
  // frame, so the aim waits for the next step with the balls at rest, or for the release.
  let pointed: Vec2 | undefined;
  const reach = (at: Vec2) => Math.hypot(at.x - cue.x, at.y - cue.y);
  const point = (at: Vec2) => {
    pointed = at;
  };
  function followPointer(): void {
    if (!pointed) return;
    angle = Math.atan2(pointed.y - cue.y, pointed.x - cue.x);
    power = reach(pointed) / 260;
    pointed = undefined;
    takeAim(SNAPS);
  }
  stage.on("pointerDown", point);
  stage.on("pointerMove", point);
  stage.on("pointerUp", (at) => sight && !at.cancelled && reach(at) > 2 * RADIUS && shoot());
  stage.on("keyDown", ({ key }) => key === "Space" && shoot());

  const axis = (less: string, more: string) => Number(world.isKeyDown(more)) - Number(world.isKeyDown(less));
  let heldFor = 0;
  function steer(dt: number): void {
    followPointer();
    const [turn, push] = [axis("ArrowLeft", "ArrowRight"), axis("ArrowDown", "ArrowUp")];
    heldFor = turn ? heldFor + dt : 0;
    if (!turn && !push) return;
    // A tap turns the cue a hair, and holding the key speeds it up.
    angle += turn * Math.min(0.05 + 1.5 * heldFor ** 2, 2) * dt;
    power += push * 0.7 * dt;
    takeAim();
  }

  const popUp = popUps(stage, "#ffe9b0");
  function pot(body: Body): void {
    const points = body === cue ? -100 : 100 * ++potted;
    popUp(body, points);
    board.score(points);
    board.say(body === cue ? "The cue ball dropped." : `The ${body.name} dropped.`);
    body.remove();
  }
  world.on("sensorEnter", ({ body }) => pot(body));
  world.on("leftView", ({ body }) => pot(body));

  function endShot(balls: Body[]): void {
    for (const body of balls) body.velocity = [0, 0];
    if (!cue.exists) {
      const position = { ...SPOT };
      while (world.queryShape({ type: "circle", radius: RADIUS }, { position }).length > 0)
        position.y -= RADIUS;
      cue = world.add({ ...CUE_BALL, position });
    }
    takeAim();
    if (world.bodies("ball").length === 1) {
      board.score(100 * shots);
      board.end("Table cleared");
    } else if (shots === 0) board.end("Out of shots");
  }
  world.on("afterStep", ({ dt }) => {
    const balls = world.bodies("ball");
    const fastest = Math.max(...balls.map(({ speed }) => speed));
    if (sight) steer(dt);
    else if (fastest < CRAWL) endShot(balls);
    // Hurrying the slow end of a shot leaves every path as it was predicted.
    world.timeScale = sight ? 1 : Math.min(Math.max(Math.sqrt(150 / fastest), 1), 6);
  });

  stage.on("under", ({ context }) => {
    context.fillStyle = radial(context, { x: 210, y: 350 }, 380, "#1f9072", "#146b54");
    context.fillRect(left - 14, top - 14, right - left + 28, bottom - top + 28);
    for (const { position } of world.bodies("pocket")) disc(context, position, 22, "#120d0b");
    for (const y of [117, 195, 272, 428, 505, 583])
      for (const x of [13, 407]) disc(context, { x, y }, 2.5, "#e9d3b0");
    for (const body of world.bodies("ball")) {
      const { x, y } = body.pose();
      disc(context, { x: x + 2, y: y + 3 }, RADIUS, "#00000038");
    }
    if (!sight) return;
    if (sight.pocket) disc(context, sight.pocket, 13, "#ffc94d");
    line(context, sight.cuePath, 2, "#ffffffc0", [1, 7]);
    line(context, sight.struckPath, 2, "#ffc94d");
    if (sight.ghost) disc(context, sight.ghost, RADIUS, "#ffffff50");
  });
  stage.on("over", ({ context }) => {
    for (const body of world.bodies("ball").filter((each) => each !== cue)) {
      shine(context, body.pose(), RADIUS);
      disc(context, body.pose(), 6.5, "#fffaf0");
      label(context, body.pose(), body.name ?? "", 9, "#20222e");
    }
    if (!sight) return;
    const back = (distance: number) => along(angle, -RADIUS - 4 - 50 * power - distance, cue.position);
    line(context, [back(0), back(240)], 5, "#e9c78f");
    line(context, [back(150), back(240)], 7, "#2a1a14");
  });

  board.count(shots);
  takeAim();
}

export const billiards: Game = {
  title: "Billiards",
  summary: "The aim line is the shot itself, predicted before you take it.",
  rules:
    "Pot ten balls in fifteen shots. Drag towards where the cue ball should go, further for more power, and let go. Let go on the cue ball to think again.",
  keys: [
    ["← →", "Aim"],
    ["↑ ↓", "Power"],
    ["Space", "Shoot"],
  ],
  counter: "Shots",
  scene,
  play,
};
