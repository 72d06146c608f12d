/** Pinball: kinematic flippers and plunger, bumpers with a bounce above 1, true arcs, and a one-way gate. */

import type { Body, BodyDef, Scene, Shape, Stage, World } from "hazumi";
import type { Game, Scoreboard } from "./game.ts";
import { disc, label, shine } from "./paint.ts";

const [RED, GOLD, MINT, RAIL, DIM] = ["#ff5a3c", "#ffc94d", "#3ddbb4", "#8f9bff", "#343a78"];
/** The middle of the playfield, which the plunger's lane pushes to the left. */
const MIDDLE = 193;
const LANE = { x: 393, left: 376 };
const FLIPPER = { down: 0.5, up: -0.45, speed: 17 }; // rad, and rad/s
const PLUNGER = { rest: 640, pull: 36, overshoot: 30 }; // px
const SIDES = [-1, 1];

const rail = (shape: Shape, position: [number, number] = [0, 0]): BodyDef => ({
  type: "fixed",
  position,
  shape,
  stroke: RAIL,
  lineWidth: 4,
});
const onDome = (radius: number, angle: number) => ({
  x: 210 + radius * Math.cos(angle),
  y: 210 + radius * Math.sin(angle),
});

/** The inlane, slingshot and flipper of the left (−1) or the right (1). */
function lowerSide(side: number): BodyDef[] {
  const at = (out: number, y: number) => ({ x: MIDDLE + side * out, y });
  return [
    rail({ type: "chain", points: [at(183, 500), at(170, 542), at(78, 599)] }),
    {
      type: "fixed",
      shapes: [
        { type: "polygon", points: [at(138, 456), at(138, 518), at(98, 543)], rounding: 3 },
        { type: "capsule", from: at(133, 460), to: at(96, 537), radius: 4, bounce: 1.15 },
      ],
      fill: MINT,
      tags: ["lit"],
      data: { points: 10, colour: MINT },
    },
    {
      name: `flipper${side}`,
      type: "kinematic",
      position: at(80, 608),
      angle: -side * FLIPPER.down,
      shape: { type: "capsule", from: [0, 0], to: [-side * 62, 0], radius: 8 },
      bounce: 0.15,
      bounceRule: "min",
      fill: RED,
    },
  ];
}

const bumper = (x: number, y: number): BodyDef => ({
  type: "fixed",
  position: [x, y],
  shape: { type: "circle", radius: 24 },
  bounce: 1.35,
  fill: RED,
  tags: ["lit", "bumper"],
  data: { points: 100, colour: RED },
});

const scene: Scene = {
  size: [420, 700],
  background: "#171a3d",
  gravity: [0, 1000],
  bodies: [
    rail({ type: "arc", radius: 200, start: "180deg", end: "360deg" }, [210, 210]),
    rail({ type: "line", from: [10, 210], to: [10, 500] }),
    rail({ type: "line", from: [410, 210], to: [410, 700] }),
    // The plunger's lane, and the gate that keeps the ball from going back into it.
    rail({ type: "line", from: [LANE.left, 210], to: [LANE.left, 700] }),
    rail({ type: "arc", radius: 166, start: -0.9, end: 0 }, [210, 210]),
    { ...rail({ type: "line", from: onDome(166, -0.9), to: onDome(200, -0.9), oneWay: true }), stroke: GOLD },
    // The orbit on the left, and the curve that throws the ball from it across the table.
    rail({ type: "arc", radius: 166, start: "180deg", end: "222deg" }, [210, 210]),
    rail({ type: "arc", radius: 70, start: "112deg", end: "180deg" }, [80, 270]),
    {
      name: "orbit",
      type: "fixed",
      position: onDome(183, 3.3),
      shape: { type: "circle", radius: 6 },
      sensor: true,
      fill: MINT,
    },
    bumper(150, 215),
    bumper(262, 215),
    bumper(206, 300),
    ...SIDES.flatMap(lowerSide),
    {
      name: "plunger",
      type: "kinematic",
      position: [LANE.x, PLUNGER.rest],
      shape: { type: "box", size: [24, 100], rounding: 4, position: [0, 50] },
      bounceRule: "min",
      fill: GOLD,
    },
    {
      name: "ball",
      position: [LANE.x, PLUNGER.rest - 10],
      shape: { type: "circle", radius: 10 },
      bounce: 0.35,
      friction: 0,
      maxSpeed: 1700,
      fill: "#eef1ff",
      trail: 0.1,
      lineWidth: 8,
      z: 1,
    },
  ],
  grids: [
    {
      body: {
        type: "fixed",
        position: [146, 112],
        shape: { type: "capsule", from: [0, -14], to: [0, 14], radius: 3 },
        fill: RAIL,
      },
      columns: 4,
      spacing: [40, 0],
    },
    {
      body: {
        type: "fixed",
        position: [166, 112],
        shape: { type: "circle", radius: 7 },
        sensor: true,
        fill: DIM,
        tags: ["lamp"],
      },
      columns: 3,
      spacing: [40, 0],
    },
    {
      body: {
        type: "fixed",
        position: [371, 290],
        shape: { type: "box", size: [8, 28], rounding: 3 },
        bounce: 0.8,
        fill: GOLD,
        tags: ["lit"],
        data: { points: 250, colour: GOLD },
      },
      rows: 3,
      spacing: [0, 36],
    },
  ],
};

const towards = (value: number, goal: number, most: number) =>
  value + Math.min(Math.max(goal - value, -most), most);

function play(world: World, stage: Stage, board: Scoreboard): void {
  const ball = world.body("ball");
  let balls = 3;
  let multiplier = 1;
  board.count(balls);
  board.say("Hold to pull the plunger, and let go.");

  // Each finger works the flipper on its side, or the plunger while the ball sits on it.
  const fingers = new Map<number, number>();
  const isOnPlunger = () => ball.x > LANE.left && ball.y > PLUNGER.rest - 20;
  let wasTapped = false;
  stage.on("pointerDown", ({ id, x }) => {
    fingers.set(id, isOnPlunger() ? 0 : x < MIDDLE ? -1 : 1);
    wasTapped = isOnPlunger();
  });
  stage.on("pointerUp", ({ id }) => fingers.delete(id));
  stage.on("keyDown", ({ key }) => {
    wasTapped ||= key === "Space" || key === "ArrowDown";
  });
  const isHeld = (side: number, ...keys: string[]) =>
    [...fingers.values()].includes(side) || keys.some((key) => world.isKeyDown(key));

  // `moveTo` sweeps a body to its new pose during the step, so however fast it goes, it hits the ball.
  const plunger = world.body("plunger");
  let pull = 0;
  let thrust = 0;
  world.on("beforeStep", ({ dt }) => {
    for (const side of SIDES) {
      const flipper = world.body(`flipper${side}`);
      const isUp = side < 0 ? isHeld(side, "ArrowLeft", "KeyZ") : isHeld(side, "ArrowRight", "KeyM");
      const goal = -side * (isUp ? FLIPPER.up : FLIPPER.down);
      flipper.moveTo(flipper.position, towards(flipper.angle, goal, FLIPPER.speed * dt));
    }
    if (!thrust && (wasTapped || isHeld(0, "Space", "ArrowDown"))) pull = Math.min(1, pull + dt);
    else if (pull > 0) [thrust, pull] = [1130 + 400 * pull, 0];
    wasTapped = false;
    const goal = thrust ? PLUNGER.rest - PLUNGER.overshoot : PLUNGER.rest + pull * PLUNGER.pull;
    const y = towards(plunger.y, goal, (thrust || 120) * dt);
    plunger.moveTo([LANE.x, y]);
    if (thrust && isOnPlunger()) board.say("Light all three lamps to raise the multiplier.");
    if (y - goal < 0.01) thrust = 0;
  });

  const flashes = new Map<Body, number>();
  ball.on("hit", ({ other }) => {
    if (!other.hasTag("lit") || flashes.has(other)) return;
    board.score(other.data.points * multiplier);
    flashes.set(other.set({ fill: "#ffffff" }), world.time + 0.1);
  });

  const lit = new Set<Body>();
  const putLampsOut = () => {
    for (const lamp of lit) lamp.set({ fill: DIM });
    lit.clear();
  };
  ball.on("sensorEnter", ({ sensor }) => {
    board.score(50 * multiplier);
    if (sensor.hasTag("lamp")) lit.add(sensor.set({ fill: GOLD }));
    if (lit.size < 3) return;
    putLampsOut();
    board.say(`Everything now scores ×${++multiplier}.`);
  });

  world.on("afterStep", () => {
    for (const [body, until] of flashes) {
      if (world.time > until) flashes.delete(body.set({ fill: body.data.colour }));
    }
    if (ball.y < 760) return;
    board.count(--balls);
    ball.set({ position: [LANE.x, PLUNGER.rest - PLUNGER.overshoot - 12], velocity: [0, 0] });
    if (balls > 0) board.say("Ball lost. Pull the plunger for the next.");
    else board.end("Game over");
  });

  stage.on("under", ({ context }) => {
    for (const { position } of world.bodies("bumper")) disc(context, position, 32, `${RED}30`);
    disc(context, { x: MIDDLE, y: 440 }, 44, "#20244f");
    label(context, { x: MIDDLE, y: 442 }, `×${multiplier}`, 40, multiplier > 1 ? GOLD : "#4a52a3");
  });
  stage.on("over", ({ context }) => {
    for (const { position } of world.bodies("bumper")) {
      disc(context, position, 17, "#fff3e0");
      label(context, position, "100", 14, "#b32c12");
    }
    shine(context, ball.pose(), 10);
  });
}

export const pinball: Game = {
  title: "Pinball",
  summary: "Flippers, bumpers and curved lanes, with a ball that never tunnels.",
  rules:
    "You have three balls. Hold anywhere to pull the plunger, then touch the left or right half to flip.",
  keys: [
    ["← →", "Flippers (or Z and M)"],
    ["Space", "Hold to pull the plunger"],
  ],
  counter: "Balls",
  scene,
  play,
};
