/** Checks the types of arguments that cross as plain numbers. The engine checks their ranges. */

import { invalid } from "../error.ts";
import type { Point, Vec2 } from "../geometry.ts";

/** WebAssembly would take null, true or "" for a number. */
export function number(value: number, field: string): number {
  if (typeof value !== "number") throw wrongType(field, "a number", value);
  return value;
}

export function text(value: string, field: string): string {
  if (typeof value !== "string") throw wrongType(field, "a string", value);
  return value;
}

export function point(value: Point, field: string): [number, number] {
  const either = value as (Partial<Vec2> & ArrayLike<unknown>) | undefined;
  const x = either?.x ?? either?.[0];
  const y = either?.y ?? either?.[1];
  if (typeof x === "number" && typeof y === "number") return [x, y];
  const wanted = "a point, [x, y] or { x, y }";
  if (typeof value !== "object" || (x === undefined && y === undefined))
    throw wrongType(field, wanted, value);
  throw invalid(field, `must hold two numbers, not ${describe(x)} and ${describe(y)}`);
}

function wrongType(field: string, wanted: string, value: unknown): Error {
  return invalid(field, `must be ${wanted}, not ${describe(value)}`);
}

/** In the words that the scene reader uses. */
function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object" && value !== null) return "an object";
  return ["function", "symbol", "bigint"].includes(typeof value) ? `a ${typeof value}` : String(value);
}
