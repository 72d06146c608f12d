/** Draws a hole of the golf course. */

import type { Vec2 } from "hazumi";
import { CUP_RADIUS, type Hole, type Patch, type Planet } from "./golf-holes.ts";
import { disc, line, radial } from "./paint.ts";

type Context = CanvasRenderingContext2D;

export const WIDTH = 420;
export const HEIGHT = 700;
const LAWN = { rough: "#17463a", green: "#3fa564", fence: "#e9c78f", shade: "#0d2f27" };
const SPACE = { rough: "#12132b", green: "#232657", fence: "#8f9bff", shade: "#3a3f94" };
const PATCHES = {
  wind: { fill: "#ffffff22", edge: "#ffffff18", marks: "#ffffffb0" },
  water: { fill: "#2f8fdc", edge: "#a5e2f5", marks: "#bfeaff" },
  sand: { fill: "#f0d79a", edge: "#c9a862", marks: "#c9a862" },
};

/** The points of a sequence that covers the unit square evenly, without a pattern that shows. */
const scatter = (index: number): Vec2 => ({ x: (index * 0.754878) % 1, y: (index * 0.56984) % 1 });
const wrap = (share: number) => share - Math.floor(share);

export function ring(context: Context, { x, y }: Vec2, radius: number, width: number, colour: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.setLineDash([]);
  context.lineWidth = width;
  context.strokeStyle = colour;
  context.stroke();
}

function drawPatch(context: Context, patch: Patch, time: number): void {
  const { kind, width, height, rounding, drift } = patch;
  const { fill, edge, marks } = PATCHES[kind];
  const [left, top] = [patch.x - width / 2, patch.y - height / 2];
  context.save();
  context.beginPath();
  context.roundRect(left, top, width, height, rounding);
  context.fillStyle = fill;
  context.fill();
  context.lineWidth = 3;
  context.strokeStyle = edge;
  context.stroke();
  context.clip();
  const travel = time * (kind === "wind" ? 0.25 : 0.4);
  const heading = Math.atan2(drift.y, drift.x);
  for (let index = 1; index < (width * height) / (kind === "sand" ? 220 : 1300); index++) {
    const start = scatter(index);
    const x = left - 20 + (width + 40) * wrap(start.x + (drift.x * travel) / (width + 40));
    const y = top + height * wrap(start.y + (drift.y * travel) / height);
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    const at = (u: number, v: number) => ({ x: x + u * cos - v * sin, y: y + u * sin + v * cos });
    const swell = 2 * Math.sin(2.5 * time + index);
    if (kind === "sand") disc(context, { x, y }, 0.9, marks);
    else if (kind === "wind") line(context, [at(-16, 0), at(8, 0), at(3, -3.5)], 1.4, marks);
    else line(context, [at(-9, 0), at(-3, swell), at(3, -swell), at(9, 0)], 1.6, marks);
  }
  context.restore();
}

/** Rings close in on a planet that attracts, and spread from one that repels. */
function drawReach(context: Context, planet: Planet, time: number): void {
  const { radius, range, gravity, colour } = planet;
  disc(context, planet, range, radial(context, planet, range, `${colour}70`, `${colour}10`));
  for (const start of [0, 1 / 3, 2 / 3]) {
    const share = wrap(start - 0.18 * time * Math.sign(gravity));
    context.globalAlpha = 0.4 * Math.sin(Math.PI * share);
    ring(context, planet, radius + share * (range - radius), 1.2, colour);
  }
  context.globalAlpha = 1;
}

function drawPlanet(context: Context, planet: Planet): void {
  const { x, y, radius, colour } = planet;
  const at = (across: number, down: number) => ({ x: x + across * radius, y: y + down * radius });
  disc(context, planet, radius, colour);
  disc(context, at(0.3, -0.4), 0.2 * radius, "#00000020");
  disc(context, at(-0.4, 0.25), 0.26 * radius, "#00000020");
  disc(context, at(0.25, 0.45), 0.13 * radius, "#00000020");
  disc(context, planet, radius, radial(context, at(-0.45, -0.5), 1.7 * radius, "#ffffff50", "#12132bb0"));
}

export function drawHole(context: Context, hole: Hole, time: number): void {
  const { patches, planets, tee, cup } = hole;
  const { rough, green, fence, shade } = planets ? SPACE : LAWN;
  const outline = new Path2D(hole.fence);
  context.fillStyle = rough;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  // The green covers the inner half of the stroke, so the ball turns just where the fence is seen to be.
  context.lineJoin = "round";
  for (const [width, colour] of [
    [28, shade],
    [18, fence],
  ] as const) {
    context.lineWidth = width;
    context.strokeStyle = colour;
    context.stroke(outline);
  }
  context.fillStyle = fence;
  context.fill(outline);

  context.save();
  context.clip(outline, "evenodd");
  context.fillStyle = green;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.fillStyle = "#ffffff0e";
  for (let index = 0; index < (planets ? 110 : 10); index++) {
    const { x, y } = scatter(index ** 2);
    if (planets) disc(context, { x: x * WIDTH, y: y * HEIGHT }, 0.5 + (index % 3) / 3, "#ffffff80");
    else context.fillRect(0, 20 + 70 * index, WIDTH, 35);
  }
  for (const patch of patches) drawPatch(context, patch, time);
  for (const planet of planets ?? []) drawReach(context, planet, time);
  context.lineWidth = 8;
  context.strokeStyle = "#00000024";
  context.stroke(outline);
  context.restore();

  for (const planet of planets ?? []) drawPlanet(context, planet);
  ring(context, tee, 13, 2, "#ffffff48");
  disc(context, cup, CUP_RADIUS + 2, "#ffffffb0");
  disc(context, cup, CUP_RADIUS, radial(context, { x: cup.x, y: cup.y + 4 }, 16, "#050807", "#26332e"));
}

export function drawFlag(context: Context, { x, y }: Vec2, time: number): void {
  const flutter = 2.5 * Math.sin(5 * time);
  context.beginPath();
  context.moveTo(x, y - 48);
  context.quadraticCurveTo(x + 13, y - 46 - flutter, x + 27, y - 39 + flutter);
  context.quadraticCurveTo(x + 13, y - 35 - flutter, x, y - 30);
  context.fillStyle = "#ff5a45";
  context.fill();
  const pole = [0, 48].map((height) => ({ x, y: y - height }));
  line(context, pole, 2.5, "#f4ead2");
}
