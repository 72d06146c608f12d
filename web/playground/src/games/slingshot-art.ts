/** The slingshot's scenery, and the details that go on top of the bodies. */

import type { Body, Vec2 } from "hazumi";
import { disc, label, line, radial, shine } from "./paint.ts";
import { GROUND, IMP_RADIUS, type Level, POUCH, SHOTS } from "./slingshot-levels.ts";

type Context = CanvasRenderingContext2D;

export const WIDTH = 720;
export const HEIGHT = 480;
const INK = "#24203a";
const FORK = [-13, 13].map((side) => ({ x: POUCH.x + side, y: POUCH.y - 4 }));

function hills(context: Context, height: number, phase: number, colour: string): void {
  context.beginPath();
  context.moveTo(0, GROUND);
  for (let x = 0; x <= WIDTH; x += 10) {
    const swell = 1 + 0.3 * Math.sin(x / 95 + phase) + 0.13 * Math.sin(x / 41 + 3 * phase);
    context.lineTo(x, GROUND - height * swell);
  }
  context.lineTo(WIDTH, GROUND);
  context.fillStyle = colour;
  context.fill();
}

export function drawScenery(context: Context, time: number): void {
  const sky = context.createLinearGradient(0, 0, 0, GROUND);
  for (const [index, colour] of ["#2b2d63", "#6a4a8f", "#d9738a", "#ffc182"].entries())
    sky.addColorStop(index / 3, colour);
  context.fillStyle = sky;
  context.fillRect(0, 0, WIDTH, GROUND);
  for (let star = 1; star < 30; star++)
    disc(context, { x: (star * 197) % WIDTH, y: (star ** 2 * 37) % 130 }, 0.6 + (star % 3) / 4, "#ffffff90");
  disc(context, { x: 260, y: 305 }, 62, "#ffe3a030");
  disc(context, { x: 260, y: 305 }, 42, "#ffe9b0");
  for (const [index, y] of [120, 185, 150].entries()) {
    const x = ((290 * index + 140 + (4 + index) * time) % (WIDTH + 240)) - 120;
    const streak = (left: number, right: number, down: number) =>
      [left, right].map((end) => ({ x: x + end, y: y + down }));
    line(context, streak(-50, 40, 0), 14, "#ffd9e028");
    line(context, streak(-10, 75, 14), 14, "#ffd9e028");
  }
  hills(context, 105, 1.2, "#a8648c");
  hills(context, 58, 4, "#6f4a7d");
  context.fillStyle = "#2c2342";
  context.fillRect(0, GROUND, WIDTH, HEIGHT - GROUND);
  context.fillStyle = "#4f9b6a";
  context.fillRect(0, GROUND, WIDTH, 7);
}

/** The fork, with its band drawn back to a point. */
export function drawSling(context: Context, held: Vec2): void {
  const crotch = { x: POUCH.x, y: POUCH.y + 36 };
  for (const [width, colour] of [
    [10, "#4a2a17"],
    [6, "#b9783f"],
  ] as const) {
    for (const tip of FORK)
      line(context, [{ x: POUCH.x, y: GROUND - 2 }, crotch, { x: tip.x, y: tip.y + 18 }, tip], width, colour);
  }
  line(context, [FORK[0], held, FORK[1]], 3.5, "#3a1c24");
}

/** The level's name and the shots that wait their turn, along the ground. */
export function drawSupplies(context: Context, title: string, shots: Level["shots"]): void {
  label(context, { x: WIDTH / 2, y: GROUND + 29 }, title, 17, "#ffe9b0");
  for (const [index, kind] of shots.entries()) {
    const [at, radius] = [{ x: 104 - 28 * index, y: GROUND + 29 }, kind === "boulder" ? 12 : 9];
    disc(context, at, radius + 1.5, "#ffe9b0");
    disc(context, at, radius, String(SHOTS[kind].fill));
    shine(context, at, radius);
  }
}

function drawFace(context: Context, health: number, gaze: number): void {
  for (const side of [-1, 1]) {
    const at = (x: number, y: number) => ({ x: side * x, y });
    line(context, [at(8, -11.5), at(11, -15), at(10, -19)], 3.5, "#fff3d0");
    const eye = at(5.5, -2);
    disc(context, eye, 4.4, health < 0.6 && side < 0 ? "#8a55d6" : "#ffffff");
    disc(context, { x: eye.x + 2 * Math.cos(gaze), y: eye.y + 2 * Math.sin(gaze) }, 2, INK);
    line(context, [at(2, health < 1 ? -9 : -6), at(9, health < 1 ? -6.5 : -9)], 1.6, INK);
    line(context, [at(0, health < 1 ? 6 : 8.5), at(4.5, health < 1 ? 8.5 : 6)], 1.6, INK);
  }
}

/** Imps watch the point `threat`. */
export function drawDetails(context: Context, body: Body, threat: Vec2): void {
  const { x, y, angle } = body.pose();
  if (body.hasTag("shot")) shine(context, { x, y }, body.radius ?? 0);
  if (body.hasTag("imp") && body.data.health < 1) {
    const bar = (share: number) =>
      [0, share].map((end) => ({ x: x - 12 + 24 * end, y: y - IMP_RADIUS - 11 }));
    line(context, bar(1), 5, INK);
    line(context, bar(body.data.health), 3, "#ff6b57");
  }
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  if (body.hasTag("imp")) drawFace(context, body.data.health, Math.atan2(threat.y - y, threat.x - x) - angle);
  if (body.hasTag("powder")) label(context, { x: 0, y: 1 }, "TNT", 11, "#fff3d0");
  if (body.hasTag("bomb")) {
    const tip = { x: 5, y: -19 };
    line(context, [{ x: 0, y: -12 }, { x: 1, y: -17 }, tip], 2.5, "#e9d3b0");
    disc(context, tip, 3 + Math.sin(30 * body.world.time), "#ffc94d");
  }
  context.restore();
}

/** `age` goes from 0 to 1. */
export function drawFireball(context: Context, at: Vec2, radius: number, age: number): void {
  const size = radius * (0.3 + 0.7 * Math.sqrt(age));
  context.globalAlpha = 1 - age ** 2;
  disc(context, at, size, radial(context, at, size, "#ffd45e", "#ff5a2b00"));
  disc(context, at, 0.4 * size * (1 - age), "#fffbe6");
  context.globalAlpha = 1;
}
