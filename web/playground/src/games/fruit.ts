/** Fruit merge: a contact handler replaces two bodies with one, and each body's `data` says what it is. */

import type { Pose, Scene, Stage, Vec2, World } from "hazumi";
import type { Game, Scoreboard } from "./game.ts";
import { disc, line, popUps, shine } from "./paint.ts";

const FRUITS = [
  { name: "Cherry", radius: 15, fill: "#e23b4e" },
  { name: "Grape", radius: 21, fill: "#a274e0" },
  { name: "Lime", radius: 28, fill: "#9ccf48" },
  { name: "Orange", radius: 36, fill: "#f89a2c" },
  { name: "Apple", radius: 45, fill: "#ee5a41" },
  { name: "Pear", radius: 55, fill: "#ecd75a" },
  { name: "Peach", radius: 66, fill: "#f9a9a0" },
  { name: "Melon", radius: 80, fill: "#a9dc9b" },
  { name: "Watermelon", radius: 96, fill: "#3c9f5f" },
];
const JAR = { left: 20, right: 400, brim: 150, floor: 680 };
const HAND = 80;
/** How long fruit may stay above the brim, and the least time between drops, in seconds. */
const [GRACE, RELOAD] = [2.5, 0.45];

const scene: Scene = {
  size: [420, 700],
  background: "#ffeccb",
  gravity: [0, 1400],
  bodies: [
    {
      type: "fixed",
      // The walls go on far above the view, so that nothing is squeezed out over them.
      shape: {
        type: "chain",
        points: [
          [JAR.left, -2000],
          [JAR.left, JAR.floor],
          [JAR.right, JAR.floor],
          [JAR.right, -2000],
        ],
      },
      stroke: "none",
    },
  ],
};

function drawFace(context: CanvasRenderingContext2D, { x, y, angle }: Pose, radius: number): void {
  shine(context, { x, y }, radius);
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.scale(radius, radius);
  for (const side of [-1, 1]) {
    disc(context, { x: 0.3 * side, y: 0 }, 0.08, "#43302b");
    disc(context, { x: 0.52 * side, y: 0.22 }, 0.12, "#ffffff48");
  }
  line(
    context,
    [
      { x: 0.02, y: -0.9 },
      { x: 0.22, y: -1 },
    ],
    0.18,
    "#2f7d4b",
  );
  context.beginPath();
  context.arc(0, 0.14, 0.16, 0.4, Math.PI - 0.4);
  context.lineWidth = 0.06;
  context.strokeStyle = "#43302b";
  context.stroke();
  context.restore();
}

function play(world: World, stage: Stage, board: Scoreboard): void {
  const addFruit = (kind: number, position: Vec2) =>
    world.add({
      position,
      shape: { type: "circle", radius: FRUITS[kind].radius },
      bounce: 0.15,
      rollingResistance: 0.02,
      fill: FRUITS[kind].fill,
      tags: ["fruit"],
      data: { kind, lastInside: world.time },
    });
  /** The nearest place to `x` at which a fruit clears the walls. */
  const within = (x: number, kind: number) =>
    Math.min(Math.max(x, JAR.left + FRUITS[kind].radius), JAR.right - FRUITS[kind].radius);

  for (const [kind, x] of [
    [4, 65],
    [2, 138],
    [3, 255],
    [5, 345],
  ]) {
    addFruit(kind, { x, y: JAR.floor - FRUITS[kind].radius });
  }

  let [held, next] = [0, 0];
  let hand = 200;
  let readyAt = 0;
  board.count(FRUITS[next].name);
  board.say("Two of a kind make the next fruit up.");

  function drop(): void {
    if (world.time < readyAt || world.paused) return;
    addFruit(held, { x: within(hand, held), y: HAND });
    [held, next] = [next, Math.floor(4 * Math.random())];
    readyAt = world.time + RELOAD;
    board.count(FRUITS[next].name);
  }
  const moveHand = ({ x }: { x: number }) => {
    hand = within(x, 0);
  };
  stage.on("pointerDown", moveHand);
  stage.on("pointerMove", moveHand);
  stage.on("pointerUp", ({ cancelled }) => cancelled || drop());
  stage.on("keyDown", ({ key }) => (key === "Space" || key === "ArrowDown") && drop());

  const popUp = popUps(stage, "#43302b");

  // When three meet at once there is still one merge: no event names a body that has been removed.
  let bursts: (Vec2 & { kind: number; time: number })[] = [];
  world.on("contactBegin", ({ a, b }) => {
    if (!a.hasTag("fruit") || !b.hasTag("fruit") || a.data.kind !== b.data.kind) return;
    const kind = a.data.kind + 1;
    const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    a.remove();
    b.remove();
    const points = 5 * kind * (kind + 1);
    board.score(points);
    popUp(middle, points);
    bursts.push({ ...middle, kind: kind - 1, time: world.time });
    if (kind === FRUITS.length) return board.say("Two watermelons! They leave the jar.");
    addFruit(kind, { x: within(middle.x, kind), y: Math.min(middle.y, JAR.floor - FRUITS[kind].radius) });
    board.say(`${FRUITS[kind].name}!`);
  });

  let overflow = 0;
  world.on("afterStep", ({ dt }) => {
    moveHand({
      x: hand + 300 * dt * (Number(world.isKeyDown("ArrowRight")) - Number(world.isKeyDown("ArrowLeft"))),
    });
    bursts = bursts.filter(({ time }) => world.time - time < 0.35);
    overflow = 0;
    for (const { bounds, data } of world.bodies("fruit")) {
      if (bounds.min.y > JAR.brim) data.lastInside = world.time;
      overflow = Math.max(overflow, world.time - data.lastInside);
    }
    if (overflow > GRACE) board.end("The jar is full");
  });

  stage.on("under", ({ context }) => {
    const { left, right, brim, floor } = JAR;
    context.fillStyle = "#fff9ec";
    context.fillRect(left, brim, right - left, floor - brim);
    const outline = [
      [left - 4, brim - 14],
      [left - 4, floor + 4],
      [right + 4, floor + 4],
      [right + 4, brim - 14],
    ];
    line(
      context,
      outline.map(([x, y]) => ({ x, y })),
      8,
      "#c98d52",
    );
    const isDanger = overflow > 0.8;
    line(
      context,
      [
        { x: left, y: brim },
        { x: right, y: brim },
      ],
      isDanger ? 4 : 2,
      isDanger ? "#e23b4e" : "#e3c193",
      [8, 8],
    );
    let x = 62;
    for (const [kind, { fill }] of FRUITS.entries()) {
      disc(context, { x, y: 22 }, 5 + kind, fill);
      x += 29 + 2 * kind;
    }
    for (const burst of bursts) {
      const age = (world.time - burst.time) / 0.35;
      context.globalAlpha = Math.max(0, 0.6 * (1 - age));
      disc(context, burst, FRUITS[burst.kind].radius * (1.4 + age), FRUITS[burst.kind].fill);
    }
  });
  stage.on("over", ({ context }) => {
    for (const body of world.bodies("fruit")) drawFace(context, body.pose(), FRUITS[body.data.kind].radius);
    if (world.time < readyAt) return;
    const { radius, fill } = FRUITS[held];
    const from = { x: within(hand, held), y: HAND, angle: 0 };
    const below = world.castRay([from.x, from.y], [from.x, JAR.floor + 1]);
    if (below) line(context, [from, below.point], 2, "#c98d5280", [1, 8]);
    disc(context, from, radius, fill);
    drawFace(context, from, radius);
  });
}

export const fruit: Game = {
  title: "Fruit merge",
  summary: "Two of a kind become one bigger. Work up to a watermelon.",
  rules: "Slide to choose a place, and let go to drop. The game ends when fruit stays above the dashed line.",
  keys: [
    ["← →", "Move"],
    ["Space", "Drop"],
  ],
  counter: "Next",
  scene,
  play,
};
