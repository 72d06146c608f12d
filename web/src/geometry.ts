/** Units everywhere: pixels, seconds and radians, with y pointing down. */

/** A point or vector, as the library returns it. */
export interface Vec2 {
  x: number;
  y: number;
}

/** A point or vector, as the library accepts it: `[x, y]` or `{ x, y }`. */
export type Point = readonly number[] | Readonly<Vec2>;

/** Radians, clockwise on screen, or a string such as `"15deg"` or `"0.25turn"`. */
export type Angle = number | `${number}${"deg" | "rad" | "turn"}`;

/** A box whose sides follow the axes. */
export interface Bounds {
  min: Vec2;
  max: Vec2;
}

/** Where a body is, and how far it has turned. */
export interface Pose extends Vec2 {
  angle: number;
}

/** @internal Anything else becomes NaN. */
export function pair(point: Point): [number, number] {
  const either = point as (Partial<Vec2> & ArrayLike<unknown>) | undefined;
  return [strict(either?.x ?? either?.[0]), strict(either?.y ?? either?.[1])];
}

function strict(value: unknown): number {
  return typeof value === "number" ? value : Number.NaN;
}

/** @internal */
export function vec2At(numbers: ArrayLike<number>, at = 0): Vec2 {
  return { x: numbers[at], y: numbers[at + 1] };
}
