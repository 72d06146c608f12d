/** Points as a scene file writes them. */

import type { Angle, Point } from "hazumi";

export type Pair = [x: number, y: number];

/** A box whose sides follow the axes of some frame. */
export interface Box {
  min: Pair;
  max: Pair;
}

export interface Frame {
  position: Pair;
  angle: number;
}

export const DEGREE = Math.PI / 180;
const RADIANS: Record<string, number> = { deg: DEGREE, rad: 1, turn: 2 * Math.PI };

export const plus = (a: Pair, b: Pair): Pair => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Pair, b: Pair): Pair => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Pair, by: number): Pair => [a[0] * by, a[1] * by];
export const stretch = (a: Pair, by: Pair): Pair => [a[0] * by[0], a[1] * by[1]];
export const dot = (a: Pair, b: Pair): number => a[0] * b[0] + a[1] * b[1];
export const middle = (a: Pair, b: Pair): Pair => times(plus(a, b), 0.5);
export const distance = (a: Pair, b: Pair = [0, 0]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const heading = (a: Pair): number => Math.atan2(a[1], a[0]);
export const unit = (a: Pair): Pair => times(a, 1 / (distance(a) || 1));

export function turn([x, y]: Pair, angle: number): Pair {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
}

export function pairOf(point: Point | number | null | undefined, absent: Pair = [0, 0]): Pair {
  if (point === undefined || point === null) return absent;
  if (typeof point === "number") return [point, point];
  return "x" in point ? [point.x, point.y] : [point[0], point[1]];
}

export function radiansOf(angle: Angle | null | undefined): number {
  if (typeof angle !== "string") return angle ?? 0;
  return Number.parseFloat(angle) * RADIANS[angle.match(/deg|rad|turn/i)?.[0].toLowerCase() ?? "rad"];
}

export function frameOf(placed: { position?: Point | null; angle?: Angle | null }): Frame {
  return { position: pairOf(placed.position), angle: radiansOf(placed.angle) };
}

export const fromFrame = ({ position, angle }: Frame, at: Pair): Pair => plus(position, turn(at, angle));
export const toFrame = ({ position, angle }: Frame, at: Pair): Pair => turn(minus(at, position), -angle);

/** Few enough digits to read, and never -0. */
export function round(value: number, digits = 2): number {
  return Number(value.toFixed(digits)) + 0;
}

export const tidy = (at: Pair, digits = 2): Pair => [round(at[0], digits), round(at[1], digits)];

export function boxAround(points: Pair[]): Box {
  const box: Box = { min: [Infinity, Infinity], max: [-Infinity, -Infinity] };
  for (const [x, y] of points) {
    box.min = [Math.min(box.min[0], x), Math.min(box.min[1], y)];
    box.max = [Math.max(box.max[0], x), Math.max(box.max[1], y)];
  }
  return box;
}

export function cornersOf({ min, max }: Box): Pair[] {
  return [min, [max[0], min[1]], max, [min[0], max[1]]];
}

export function contains({ min, max }: Box, [x, y]: Pair, margin = 0): boolean {
  return x >= min[0] - margin && x <= max[0] + margin && y >= min[1] - margin && y <= max[1] + margin;
}

export function distanceToSegment(at: Pair, from: Pair, to: Pair): number {
  const along = minus(to, from);
  const share = dot(minus(at, from), along) / (dot(along, along) || 1);
  return distance(at, plus(from, times(along, Math.min(1, Math.max(0, share)))));
}
