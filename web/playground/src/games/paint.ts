/** The few canvas calls that the games' decorations share. */

import type { Stage, Vec2 } from "hazumi";

type Context = CanvasRenderingContext2D;

export function disc(
  context: Context,
  { x, y }: Vec2,
  radius: number,
  colour: string | CanvasGradient,
): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

export function label(context: Context, { x, y }: Vec2, text: string, size: number, colour: string): void {
  context.font = `700 ${size}px "Bricolage Grotesque Variable", system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

export function line(
  context: Context,
  points: Vec2[],
  width: number,
  colour: string,
  dash: number[] = [],
): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  context.setLineDash(dash);
  context.lineCap = context.lineJoin = "round";
  context.lineWidth = width;
  context.strokeStyle = colour;
  context.stroke();
}

/** A fill that goes from `inner` at a point to `outer` at a distance. */
export function radial(
  context: Context,
  { x, y }: Vec2,
  radius: number,
  inner: string,
  outer: string,
): CanvasGradient {
  const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
  gradient.addColorStop(0, inner);
  gradient.addColorStop(1, outer);
  return gradient;
}

/** Returns a function that shows points where they were won. They rise and fade in the world's time. */
export function popUps(stage: Stage, colour: string): (at: Vec2, points: number) => void {
  const LIFE = 0.9; // s
  let shown: (Vec2 & { text: string; time: number })[] = [];
  stage.on("overlay", ({ context }) => {
    const now = stage.world.time;
    shown = shown.filter(({ time }) => now - time < LIFE);
    for (const { x, y, text, time } of shown) {
      const age = (now - time) / LIFE;
      context.globalAlpha = 1 - age ** 3;
      label(context, { x, y: y - 20 - 30 * age }, text, 20, colour);
    }
  });
  return ({ x, y }, points) => {
    const text = points.toLocaleString("en", { signDisplay: "exceptZero" });
    const clearOfEdges = {
      x: Math.min(Math.max(x, 32), (stage.world.size?.x ?? x) - 32),
      y: Math.max(y, 64),
    };
    shown.push({ ...clearOfEdges, text, time: stage.world.time });
  };
}

/** A glint that makes a flat disc look round. */
export function shine(context: Context, { x, y }: Vec2, radius: number): void {
  disc(context, { x: x - 0.38 * radius, y: y - 0.42 * radius }, 0.22 * radius, "#ffffff80");
}
