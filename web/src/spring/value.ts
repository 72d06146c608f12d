/** What a spring can animate, and the checks on it. Inside, a number is a point on the x axis. */

export interface Vec2 {
  x: number;
  y: number;
}
export type Point = Vec2 | readonly [number, number];
/** Radians, or a string such as `"15deg"`. */
export type Angle = number | `${number}${"deg" | "rad" | "turn"}`;

/** What is read from a spring that was made with a `T`. */
export type Output<T> = T extends Point ? Vec2 : number;
/** What may be given to it. */
export type Input<T> = T extends Point ? Point : Angle;

export type Pair = [number, number];

export const TAU = 2 * Math.PI;
const LARGEST = 1e30;
const RADIANS_PER = { deg: TAU / 360, rad: 1, turn: TAU };

export function check(field: string, value: unknown, low = -LARGEST, high = LARGEST): number {
  if (typeof value === "number" && value >= low && value <= high) return value;
  const given = typeof value === "string" ? `"${value}"` : value;
  throw new RangeError(`${field} must be a number from ${low} to ${high}, not ${given}`);
}

export function toPair(field: string, value: unknown, isPoint: boolean, isAngle = false): Pair {
  if (isPoint) {
    const [x, y] = Array.isArray(value) ? value : [(value as Vec2)?.x, (value as Vec2)?.y];
    return [check(`${field}.x`, x), check(`${field}.y`, y)];
  }
  const text = isAngle && typeof value === "string" && /^(.+)(deg|rad|turn)$/.exec(value);
  return [check(field, text ? Number(text[1]) * RADIANS_PER[text[2] as "deg"] : value), 0];
}

export function fromPair<T>([x, y]: Pair, isPoint: boolean): Output<T> {
  return (isPoint ? { x, y } : x) as Output<T>;
}
