/** Numbers as the importers check and write them. */

import { invalid } from "../error.ts";
import { type Point, pair } from "../geometry.ts";

export type Pair = [number, number];

/** The engine's limits: the least and greatest size of a shape in px, and the corners of a concave one. */
export const SMALLEST_SIZE = 0.01;
export const LARGEST_SIZE = 1e7;
export const MOST_CORNERS = 10_000;

/** Never gives −0, which would not survive JSON. */
export function round(value: number, decimals = 4): number {
  return Number(value.toFixed(decimals)) + 0;
}

export function within(field: string, value: unknown, low: number, high: number): number {
  if (typeof value === "number" && value >= low && value <= high) return value;
  throw invalid(field, `must be a number from ${low} to ${high}, not ${String(value)}`);
}

export function sizeWithin(field: string, size: Point, low: number, high: number): Pair {
  return pair(size).map((side) => within(field, side, low, high)) as Pair;
}
