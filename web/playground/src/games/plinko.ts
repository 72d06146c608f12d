/** Plinko: `aim` finds a throw that ends in the chosen slot, and then the ball just falls. Nothing steers it. */

import type { BodyDef, Scene, Stage, World } from "hazumi";
import type { Game, Scoreboard } from "./game.ts";
import { disc, label, line } from "./paint.ts";

const PRIZES = [10, 0, 50, 100, 500, 100, 50, 0, 10];
/** The prizes move one slot to the right this often, in seconds. */
const BEAT = 0.8;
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
  gravity: [0, 1100],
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
        position: [PITCH / 2, 665],
        shape: { type: "box", size: [PITCH - 8, 30] },
        sensor: true,
        fill: "none",
        tags: ["slot"],
      },
      columns: PRIZES.length,
      spacing: [PITCH, 0],
    },
  ],
};

function play(world: World, stage: Stage, board: Scoreboard): void {
  const slots = world.bodies("slot");
  let chosen = 4;
  let balls = 10;
  board.count(balls);
  board.say("Pick the slot where the 500 will be when the ball lands.");

  const prizeOf = (slot: number) => PRIZES.at((slot - Math.floor(world.time / BEAT)) % PRIZES.length) ?? 0;
  const choose = (slot: number) => {
    chosen = Math.min(Math.max(slot, 0), slots.length - 1);
  };

  function drop(): void {
    if (balls === 0 || world.paused) return;
    const ball = world.add(BALL);
    // A different lift each time gives a different way down to the same slot.
    const lift = -80 * Math.random();
    const velocity = { from: { x: -330, y: lift }, to: { x: 330, y: lift } };
    const launch = world.aim(ball, { target: slots[chosen], velocity, onEntry: true, seconds: 6 });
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
    const digit = /^Digit([1-9])$/.exec(key)?.[1];
    if (digit) choose(Number(digit) - 1);
    if (key === "ArrowLeft") choose(chosen - 1);
    if (key === "ArrowRight") choose(chosen + 1);
    if (digit || key === "Space") drop();
  });

  let glows: { x: number; y: number; time: number; text?: string }[] = [];
  world.on("hit", ({ a, b }) => {
    const peg = [a, b].find((body) => body.hasTag("peg"));
    if (peg) glows.push({ ...peg.position, time: world.time });
  });
  world.on("sensorEnter", ({ sensor, body }) => {
    const slot = slots.indexOf(sensor);
    body.remove();
    board.score(prizeOf(slot));
    board.say(`Slot ${slot + 1} paid ${prizeOf(slot)}.`);
    glows.push({ x: sensor.x, y: 590, time: world.time, text: `+${prizeOf(slot)}` });
    if (balls === 0 && world.bodies("ball").length === 0) board.end("Out of balls");
  });
  world.on("afterStep", () => {
    glows = glows.filter(({ time }) => world.time - time < 0.7);
  });

  stage.on("under", ({ context }) => {
    context.fillStyle = "#ffffff12";
    context.fillRect(chosen * PITCH, 100, PITCH, 590);
    slots.forEach(({ x }, slot) => {
      const prize = prizeOf(slot);
      context.fillStyle = prize === 500 ? GOLD : `rgb(255 127 174 / ${0.06 + prize / 250})`;
      context.fillRect(x - PITCH / 2, 630, PITCH, 60);
      label(context, { x, y: 661 }, String(prize), 17, prize === 500 ? "#2d1b4e" : "#ffffff");
    });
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
    for (const { x, y, time, text } of glows) {
      const age = (world.time - time) / 0.7;
      context.globalAlpha = Math.max(0, 1 - age);
      if (text) label(context, { x, y: y - 30 * age }, text, 20, GOLD);
      else disc(context, { x, y }, 7 + 7 * age, `${GOLD}90`);
    }
  });
}

export const plinko: Game = {
  title: "Plinko",
  summary: "Pick the slot, and the engine finds a throw that really lands there.",
  rules:
    "Touch a column to send a ball to its slot. The prizes keep moving, so lead the 500. You have ten balls.",
  keys: [
    ["← →", "Choose a slot"],
    ["Space", "Drop a ball"],
    ["1–9", "Drop into that slot"],
  ],
  counter: "Balls",
  scene,
  play,
};
