/** What is only seen: the camera, the distance, the water, and sparks. */

import type { Body, Bounds, Stage, Vec2 } from "hazumi";
import { disc, label, line } from "../paint.ts";
import { INK } from "./art.ts";
import { BOUNDS, POOLS, WATER } from "./level.ts";

type Context = CanvasRenderingContext2D;

/** How much of the level is in view, in px², whatever the shape of the screen. */
const VIEW_AREA = 420 * 700;

/** Gives the view the canvas's proportions, and keeps it a little ahead of the cat. */
export function followCat(stage: Stage, cat: Body): void {
  const { world } = stage;
  const fit = () => {
    const { clientWidth, clientHeight } = stage.canvas as HTMLCanvasElement;
    const width = Math.sqrt((VIEW_AREA * clientWidth) / clientHeight);
    if (clientWidth * clientHeight > 0 && width !== world.size?.x) {
      world.set({ size: [width, VIEW_AREA / width] });
    }
  };
  fit();
  stage.on("overlay", fit);

  const ahead = () => ({ x: cat.x + 0.4 * cat.vx, y: cat.y - 40 });
  const focus = world.add({ type: "kinematic", position: ahead() });
  world.on("beforeStep", () => focus.moveTo(ahead()));
  // Or it would glide there from the middle of the scene.
  stage.camera.x = Math.max(focus.x, (world.size as Vec2).x / 2);
  stage.camera.y = focus.y;
  stage.camera.follow(focus, { lag: 0.25, bounds: BOUNDS });
}

/** Hills that move by only a share, `depth`, of what the camera does. */
function drawHills(context: Context, { min, max }: Bounds, depth: number, rise: number, fill: string): void {
  const middle = (min.y + max.y) / 2;
  const base = middle + depth * (WATER.top - middle) - rise;
  context.beginPath();
  for (let x = min.x; x < max.x + 12; x += 12) {
    const along = x - min.x * (1 - depth) + 9 * rise;
    context.lineTo(x, base - 30 * Math.sin(along / 95) - 14 * Math.sin(along / 41));
  }
  context.lineTo(max.x + 12, max.y);
  context.lineTo(min.x, max.y);
  context.fillStyle = fill;
  context.fill();
}

function drawSky(context: Context, { min, max }: Bounds, time: number): void {
  const [width, height] = [max.x - min.x, max.y - min.y];
  const sky = context.createLinearGradient(0, min.y, 0, min.y + 0.6 * height);
  sky.addColorStop(0, "#6ec3f4");
  sky.addColorStop(1, "#e3f6f5");
  context.fillStyle = sky;
  context.fillRect(min.x, min.y, width, height);
  const sun = { x: min.x + 0.72 * width, y: min.y + 0.15 * height };
  disc(context, sun, 44, "#fff6cf60");
  disc(context, sun, 30, "#fff3b8");
  const SPAN = 1200; // px after which the clouds repeat
  for (let cloud = 0; cloud < 5; cloud++) {
    const x = min.x + SPAN - 100 - ((cloud * 250 + 0.1 * min.x + 6 * time) % SPAN);
    const y = min.y + height * (0.1 + 0.05 * ((cloud * 3) % 5));
    line(
      context,
      [-30, 34].map((dx) => ({ x: x + dx, y })),
      24,
      "#ffffff",
    );
    disc(context, { x: x - 10, y: y - 12 }, 19, "#ffffff");
    disc(context, { x: x + 16, y: y - 9 }, 14, "#ffffff");
  }
}

export function drawScenery(stage: Stage): void {
  const { world } = stage;
  stage.on("under", ({ context, view }) => {
    drawSky(context, view, world.time);
    drawHills(context, view, 0.15, 30, "#b4dfd8");
    drawHills(context, view, 0.35, -10, "#9ad3a8");
    for (const { data } of world.bodies("lift")) line(context, [data.from, data.to], 3, "#43302b70", [0, 10]);
  });
  stage.on("over", ({ context }) => {
    context.fillStyle = "#3d9be0c8";
    for (const { left, width } of POOLS) {
      context.beginPath();
      for (let x = left; x <= left + width; x += 8) {
        context.lineTo(x, WATER.top + 2 * Math.sin(x / 14 + 3 * world.time));
      }
      context.lineTo(left + width, WATER.bottom);
      context.lineTo(left, WATER.bottom);
      context.fill();
    }
  });
}

/** Returns a function that shows a ring of sparks at a place in the level, with any points won there. */
export function sparks(stage: Stage): (at: Vec2, colour: string, points?: number) => void {
  const LIFE = 0.7; // s
  let shown: (Vec2 & { colour: string; points?: number; time: number })[] = [];
  stage.on("over", ({ context }) => {
    const now = stage.world.time;
    shown = shown.filter(({ time }) => now - time < LIFE);
    for (const { x, y, colour, points, time } of shown) {
      const age = (now - time) / LIFE;
      const reach = 8 + 34 * Math.sqrt(age);
      for (let spark = 0; spark < 7; spark++) {
        const at = { x: x + reach * Math.sin(0.9 * spark), y: y - reach * Math.cos(0.9 * spark) };
        disc(context, at, 4 * (1 - age) ** 2, colour);
      }
      context.globalAlpha = 1 - age ** 3;
      if (points) label(context, { x, y: y - 20 - 24 * age }, `+${points}`, 15, INK);
      context.globalAlpha = 1;
    }
  });
  return ({ x, y }, colour, points) => shown.push({ x, y, colour, points, time: stage.world.time });
}

/** Stretches the cat as it flies, squashes it as it lands, and bobs it as it runs. */
export function animateCat(cat: Body, isHurt: () => boolean): void {
  let [squash, fall] = [0, 0];
  cat.world.on("afterStep", ({ time }) => {
    const { ground, vx, vy } = cat;
    squash = ground
      ? Math.max(0.8 * squash, Math.min(fall / 2200, 0.3))
      : -Math.min(Math.abs(vy) / 4000, 0.15);
    fall = ground ? 0 : vy;
    const bob = ground && Math.abs(vx) > 100 ? 3 * Math.abs(Math.sin(14 * time)) : 0;
    const height = 42 * (1 - squash);
    cat.set({
      imageSize: [42 * (1 + squash), height],
      // Its paws stay on the ground.
      imagePosition: [0, 16 - 0.47 * height - bob],
      alpha: isHurt() ? 0.55 : 1,
    });
  });
}
