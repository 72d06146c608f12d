/** The few canvas calls that the games' decorations share. */

import type { Vec2 } from "hazumi";

type Context = CanvasRenderingContext2D;

export function disc(context: Context, { x, y }: Vec2, radius: number, colour: string): void {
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

/** A glint that makes a flat disc look round. */
export function shine(context: Context, { x, y }: Vec2, radius: number): void {
  disc(context, { x: x - 0.38 * radius, y: y - 0.42 * radius }, 0.22 * radius, "#ffffff80");
}
