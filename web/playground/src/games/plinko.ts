/** Plinko: `aim` finds a throw that ends in the chosen slot, and then the ball just falls. Nothing steers it. */

import type { Body, BodyDef, Scene, Stage, World } from "hazumi";
import type { Game, Scoreboard } from "./game.ts";
import { disc, label, line, popUps, radial } from "./paint.ts";

const PRIZES = [10, 0, 50, 100, 500, 100, 50, 0, 10];
/** How long a ball should take to fall, in seconds, so that the player can learn how far ahead to aim. */
const FALL = { least: 2.6, most: 3.2 };
const PITCH = 46;
const WIDTH = PITCH * PRIZES.length;
const CHUTE = { x: WIDTH / 2, y: 44 };
const [GOLD, PINK, PEG] = ["#ffc94d", "#ff7fae", "#cdb8f0"];

const BALL: BodyDef = {
  position: CHUTE,
  shape: { type: "circle", radius: 8 },
  bounce: 0.5,
  // Balls pass through each other, so a later one can't spoil the aim of an earlier one.
  layers: 2,
  mask: 1,
  fill: PINK,
  trail: 0.3,
  lineWidth: 5,
  tags: ["ball"],
};

const scene: Scene = {
  size: [WIDTH, 690],
  background: "#2d1b4e",
  gravity: [0, 1900],
  walls: ["left", "right"],
  grids: [
    {
      body: {
        type: "fixed",
        position: [0, 130],
        shape: { type: "circle", radius: 4.5 },
        fill: PEG,
        tags: ["peg"],
      },
      columns: PRIZES.length + 1,
      rows: 12,
      spacing: [PITCH, 39],
      stagger: true,
    },
    {
      body: {
        type: "fixed",
        position: [0, 600],
        shape: { type: "capsule", from: [0, 0], to: [0, 90], radius: 2 },
        fill: PEG,
      },
      columns: PRIZES.length + 1,
      spacing: [PITCH, 0],
    },
    {
      body: {
        type: "fixed",
        position: [PITCH / 2, 670],
        shape: { type: "box", size: [PITCH - 8, 40] },
        sensor: true,
        fill: "none",
        tags: ["slot"],
      },
      columns: PRIZES.length,
      spacing: [PITCH, 0],
    },
  ],
};

/** A throw that ends in the slot. Each lift gives a different way down, so try until one takes the usual time. */
function findThrow(world: World, ball: Body, target: Body) {
  let found: ReturnType<World["aim"]>;
  for (let attempt = 0; attempt < 8 && (found?.time ?? 0) < FALL.least; attempt++) {
    const lift = -100 * Math.random();
    const velocity = { from: { x: -520, y: lift }, to: { x: 520, y: lift } };
    found = world.aim(ball, { target, velocity, onEntry: true, seconds: FALL.most }) ?? found;
  }
  return found;
}

function play(world: World, stage: Stage, board: Scoreboard): void {
  const slots = world.bodies("slot");
  let chosen = 4;
  let balls = 10;
  board.count(balls);
  board.say("Pick where the 500 will be in three seconds.");

  // The prizes slide to the right, and each jackpot makes them quicker.
  let shift = 0; // slots
  let pace = 0.6; // slots a second
  const prizeOf = (slot: number) => PRIZES.at((slot - Math.round(shift)) % PRIZES.length) ?? 0;
  const choose = (slot: number) => {
    chosen = Math.min(Math.max(slot, 0), slots.length - 1);
  };

  function drop(): void {
    if (balls === 0 || world.paused) return;
    const ball = world.add(BALL);
    const launch = findThrow(world, ball, slots[chosen]);
    if (!launch) {
      ball.remove();
      board.say("No throw reaches that slot just now. Try again.");
      return;
    }
    ball.velocity = launch.velocity;
    board.count(--balls);
    board.say(`Aimed at slot ${chosen + 1}: it lands in ${launch.time.toFixed(1)} s.`);
  }

  stage.on("pointerDown", ({ x }) => choose(Math.floor(x / PITCH)));
  stage.on("pointerMove", ({ x }) => choose(Math.floor(x / PITCH)));
  stage.on("pointerUp", ({ cancelled }) => cancelled || drop());
  stage.on("keyDown", ({ key }) => {
    const digit = /^(?:Digit|Numpad)([1-9])$/.exec(key)?.[1];
    if (digit) choose(Number(digit) - 1);
    if (key === "ArrowLeft") choose(chosen - 1);
    if (key === "ArrowRight") choose(chosen + 1);
    if (digit || key === "Space") drop();
  });

  let glows: { x: number; y: number; time: number }[] = [];
  const popUp = popUps(stage, GOLD);
  world.on("hit", ({ a, b }) => {
    const peg = [a, b].find((body) => body.hasTag("peg"));
    if (peg) glows.push({ ...peg.position, time: world.time });
  });
  world.on("sensorEnter", ({ sensor, body }) => {
    const slot = slots.indexOf(sensor);
    body.remove();
    board.score(prizeOf(slot));
    board.say(`Slot ${slot + 1} paid ${prizeOf(slot)}.`);
    popUp({ x: sensor.x, y: 610 }, prizeOf(slot));
    if (prizeOf(slot) === 500) pace += 0.3;
    if (balls === 0 && world.bodies("ball").length === 0) board.end("Out of balls");
  });
  world.on("afterStep", ({ dt }) => {
    shift += pace * dt;
    glows = glows.filter(({ time }) => world.time - time < 0.7);
  });

  stage.on("under", ({ context }) => {
    context.fillStyle = radial(context, CHUTE, 560, "#53308a", "#2d1b4e");
    context.fillRect(0, 0, WIDTH, 690);
    context.fillStyle = "#ffffff14";
    context.fillRect(chosen * PITCH, 100, PITCH, 550);
    const { x } = slots[chosen];
    line(
      context,
      [
        { x: x - 8, y: 608 },
        { x, y: 617 },
        { x: x + 8, y: 608 },
      ],
      4,
      GOLD,
    );
    disc(context, CHUTE, 20, "#1c1033");
    if (balls > 0) disc(context, CHUTE, 8, PINK);
    for (const { x, y, time } of glows) {
      const age = (world.time - time) / 0.7;
      context.globalAlpha = Math.max(0, 1 - age);
      disc(context, { x, y }, 7 + 7 * age, `${GOLD}90`);
    }
  });
  stage.on("over", ({ context }) => {
    context.fillStyle = "#2d1b4e";
    context.fillRect(0, 650, WIDTH, 40);
    PRIZES.forEach((prize, place) => {
      const left = ((place + shift) % PRIZES.length) * PITCH;
      // One that is leaving on the right is coming back on the left.
      for (const x of [left, left - WIDTH]) {
        context.fillStyle = prize === 500 ? GOLD : `rgb(255 127 174 / ${0.06 + prize / 250})`;
        context.fillRect(x, 650, PITCH, 40);
        label(
          context,
          { x: x + PITCH / 2, y: 670 },
          String(prize),
          17,
          prize === 500 ? "#2d1b4e" : "#ffffff",
        );
      }
    });
  });
}

export const plinko: Game = {
  title: "Plinko",
  summary: "Pick the slot, and the engine finds a throw that really lands there.",
  rules:
    "Touch a column to send a ball to its slot. The prizes keep moving, so lead the 500, and each jackpot speeds them up. You have ten balls.",
  keys: [
    ["← →", "Choose a slot"],
    ["Space", "Drop a ball"],
    ["1–9", "Drop into that slot"],
  ],
  counter: "Balls",
  scene,
  play,
};
