/** Pinball: kinematic flippers and plunger, bumpers with a bounce above 1, true arcs, and a one-way gate. */

import type { Body, BodyDef, Scene, Shape, Stage, Vec2, World } from "hazumi";
import type { Game, Scoreboard } from "./game.ts";
import { disc, label, line, popUps, radial, shine } from "./paint.ts";

const [RED, PINK, GOLD, MINT] = ["#ff5a3c", "#ff7fae", "#ffc94d", "#3ddbb4"];
const [RAIL, DIM] = ["#8f9bff", "#555ca8"];
/** The middle of the playfield, which the plunger's lane pushes to the left. */
const MIDDLE = 193;
const LANE = { x: 393, left: 376 };
const FLIPPER = { down: 0.5, up: -0.45, speed: 17 }; // rad, and rad/s
const PLUNGER = { rest: 640, pull: 36, overshoot: 30 }; // px
/** A ball that is lost this soon after its launch is given back, once. In seconds. */
const BALL_SAVE = 6;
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
        { type: "polygon", points: [at(137, 456), at(137, 516), at(98, 541)], rounding: 4 },
        { type: "capsule", from: at(134.5, 459), to: at(99, 536.5), radius: 4, bounce: 1.15 },
      ],
      fill: MINT,
      tags: ["flashes"],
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
      fill: PINK,
    },
  ];
}

const bumper = (x: number, y: number): BodyDef => ({
  type: "fixed",
  position: [x, y],
  shape: { type: "circle", radius: 24 },
  bounce: 1.35,
  fill: RED,
  tags: ["flashes", "bumper"],
  data: { points: 100, colour: RED },
});

const scene: Scene = {
  size: [420, 700],
  background: "#0d0f26",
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
      tags: ["flashes"],
      data: { points: 200, colour: MINT },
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
        fill: DIM,
        tags: ["target"],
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
  let savedUntil: number | undefined;
  board.count(balls);
  board.say("Hold to pull the plunger, and let go.");

  // Each finger works the flipper on its side, or the plunger while the ball sits on it.
  const fingers = new Map<number, number>();
  const isOnPlunger = () => ball.x > LANE.left && ball.y > PLUNGER.rest - 20;
  let wasTapped = false;
  stage.on("pointerDown", ({ id, x }) => {
    fingers.set(id, isOnPlunger() ? 0 : x < MIDDLE ? -1 : 1);
    wasTapped = isOnPlunger() && !world.paused;
  });
  stage.on("pointerUp", ({ id }) => fingers.delete(id));
  stage.on("keyDown", ({ key }) => {
    wasTapped ||= (key === "Space" || key === "ArrowDown") && !world.paused;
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
    else if (pull > 0) [thrust, pull] = [1120 + 110 * pull, 0];
    wasTapped = false;
    const goal = thrust ? PLUNGER.rest - PLUNGER.overshoot : PLUNGER.rest + pull * PLUNGER.pull;
    const y = towards(plunger.y, goal, (thrust || 120) * dt);
    plunger.moveTo([LANE.x, y]);
    if (thrust && isOnPlunger()) {
      savedUntil ??= world.time + BALL_SAVE;
      board.say("Light the three lamps, or the three targets.");
    }
    if (y - goal < 0.01) thrust = 0;
  });

  const popUp = popUps(stage, "#ffffff");
  const award = (points: number, at: Vec2) => {
    board.score(points * multiplier);
    popUp(at, points * multiplier);
  };

  /** Lights one of a bank of three. The third puts them all out again, and returns true. */
  const lit = new Set<Body>();
  function completes(body: Body, bank: string): boolean {
    award(50, body);
    lit.add(body.set({ fill: GOLD }));
    if (!world.bodies(bank).every((each) => lit.has(each))) return false;
    for (const each of world.bodies(bank)) lit.delete(each.set({ fill: DIM }));
    return true;
  }

  const flashes = new Map<Body, number>();
  function meet({ other }: { other: Body }): void {
    if (other.hasTag("flashes") && !flashes.has(other)) {
      award(other.data.points, ball);
      flashes.set(other.set({ fill: "#ffffff" }), world.time + 0.1);
    }
    if (other.hasTag("lamp") && completes(other, "lamp"))
      board.say(`Everything now scores ×${++multiplier}.`);
    if (other.hasTag("target") && completes(other, "target")) {
      award(2000, { x: MIDDLE, y: 400 });
      board.say("All three targets!");
    }
  }
  ball.on("hit", meet);
  ball.on("sensorEnter", meet);

  const isSaved = () => world.time < (savedUntil ?? 0);
  world.on("afterStep", () => {
    for (const [body, until] of flashes) {
      if (world.time > until) flashes.delete(body.set({ fill: body.data.colour }));
    }
    if (ball.y < 760) return;
    ball.set({ position: [LANE.x, PLUNGER.rest - PLUNGER.overshoot - 12], velocity: [0, 0] });
    board.say(isSaved() ? "Ball saved. Pull the plunger again." : "Ball lost.");
    if (!isSaved()) board.count(--balls);
    savedUntil = isSaved() ? 0 : undefined;
    if (balls === 0) board.end("Game over");
  });

  stage.on("under", ({ context }) => {
    context.fillStyle = radial(context, { x: 206, y: 250 }, 430, "#35308a", "#171a3d");
    context.fill(
      new Path2D("M10 210a200 200 0 0 1 400 0V700H376V500L363 542 271 599V700H115V599L23 542 10 500z"),
    );
    for (const { position } of world.bodies("bumper")) {
      disc(context, position, 52, radial(context, position, 52, `${RED}c0`, `${RED}00`));
    }
    // Chevrons run towards the orbit and the targets.
    for (const [side, colour] of [[-1, MINT] as const, [1, GOLD] as const]) {
      for (const place of [0, 1, 2]) {
        const [x, y] = [MIDDLE + side * (84 + 17 * place), 412 - 17 * place];
        const isOn = Math.floor(3 * world.time) % 3 === place;
        const chevron = [
          { x: x - 12 * side, y },
          { x, y },
          { x, y: y + 12 },
        ];
        line(context, chevron, 4, `${colour}${isOn ? "c0" : "40"}`);
      }
    }
    disc(context, { x: MIDDLE, y: 450 }, 42, "#12143080");
    label(context, { x: MIDDLE, y: 452 }, `×${multiplier}`, 40, multiplier > 1 ? GOLD : DIM);
    label(context, { x: MIDDLE, y: 676 }, "BALL SAVE", 13, isSaved() ? MINT : "#2c3166");
  });
  stage.on("over", ({ context }) => {
    for (const { position } of world.bodies("bumper")) {
      disc(context, position, 17, "#fff3e0");
      label(context, position, "100", 14, "#b32c12");
    }
    for (const side of SIDES) disc(context, world.body(`flipper${side}`).position, 3, "#171a3d");
    shine(context, ball.pose(), 10);
  });
}

export const pinball: Game = {
  title: "Pinball",
  summary: "Flippers, bumpers and curved lanes, with a ball that never tunnels.",
  rules:
    "You have three balls. Hold anywhere to pull the plunger, then touch the left or right half to flip. The lamps at the top raise the multiplier.",
  keys: [
    ["← →", "Flippers (or Z and M)"],
    ["Space", "Hold to pull the plunger"],
  ],
  counter: "Balls",
  scene,
  play,
};
