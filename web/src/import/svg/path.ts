/** Measures path data, to tell what the engine can make of it. */

import simplify from "simplify-js";
import svgpath from "svgpath";
import type { Vec2 } from "../../geometry.ts";
import { MOST_CORNERS, type Pair, SMALLEST_SIZE } from "../numbers.ts";

export type Path = ReturnType<typeof svgpath>;

export interface Subpath {
  /** In absolute coordinates. */
  data: string;
  /** Points along it. */
  points: Vec2[];
}

/** The most points that are taken from one curve. */
const MOST_SAMPLES = 200;
/** How many level lines are tried across a path, in search of its inside. */
const SCAN_LINES = 50;

/** Those that go anywhere. The points follow the curves to within about `tolerance`. */
export function subpathsOf(path: Path, tolerance: number): Subpath[] {
  const texts: string[] = [];
  path
    .abs()
    .unshort()
    .iterate((segment) => {
      if (segment[0] === "M") texts.push("");
      texts[texts.length - 1] += segment.join(" ");
    });
  return texts
    .map((data) => ({ data, points: pointsOf(data, tolerance) }))
    .filter(({ points }) =>
      points.some(({ x, y }) => !(Math.hypot(x - points[0].x, y - points[0].y) < 2 * SMALLEST_SIZE)),
    );
}

function pointsOf(data: string, tolerance: number): Vec2[] {
  const points: Vec2[] = [];
  svgpath(data)
    .unarc()
    .iterate(([command, ...numbers], _, x, y) => {
      if (command === "Z") return void points.push(points[0]);
      const rest = command === "H" ? [numbers[0], y] : command === "V" ? [x, numbers[0]] : numbers;
      const all = [x, y, ...rest] as number[];
      const [xs, ys] = [0, 1].map((axis) => all.filter((_, index) => index % 2 === axis));
      // Wang's bound, from the control points' second differences.
      const bends = xs
        .slice(2)
        .map((_, at) =>
          Math.hypot(xs[at] - 2 * xs[at + 1] + xs[at + 2], ys[at] - 2 * ys[at + 1] + ys[at + 2]),
        );
      const count = Math.min(
        Math.ceil(Math.sqrt((0.75 * Math.max(0, ...bends)) / tolerance)) || 1,
        MOST_SAMPLES,
      );
      for (let step = 1; step <= count; step++)
        points.push({ x: bezier(xs, step / count), y: bezier(ys, step / count) });
    });
  return points;
}

function bezier(controls: number[], t: number): number {
  if (controls.length === 1) return controls[0];
  return bezier(
    controls.slice(1).map((next, index) => controls[index] * (1 - t) + next * t),
    t,
  );
}

/** The least and greatest corner of the box round them. */
export function boundsOf(points: readonly Vec2[]): [Pair, Pair] {
  return [Math.min, Math.max].map((most) =>
    points.reduce<Pair>((far, { x, y }) => [most(far[0], x), most(far[1], y)], [points[0].x, points[0].y]),
  ) as [Pair, Pair];
}

/** Whether filling them paints anything. A straight line is filled by default, and has no inside. */
export function hasInside(subpaths: readonly Subpath[], isEvenOdd: boolean): boolean {
  const edges = subpaths.flatMap(({ points }) =>
    points.map((from, index) => [from, points[(index + 1) % points.length]]),
  );
  const tall = edges.filter(([from, to]) => Math.abs(from.y - to.y) > SMALLEST_SIZE / 10);
  const stride = Math.ceil(tall.length / SCAN_LINES);
  return tall.some(([from, to], index) => {
    if (index % stride !== 0) return false;
    // Off the middle, where a bow tie has its knot.
    const y = from.y + 0.4 * (to.y - from.y);
    const crossings = edges
      .filter(([a, b]) => a.y > y !== b.y > y)
      .map(([a, b]) => [a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y), Math.sign(b.y - a.y)])
      .sort(([a], [b]) => a - b);
    let winding = 0;
    return crossings.some(([x, way], at) => {
      winding += way;
      return (isEvenOdd ? winding % 2 : winding) !== 0 && crossings[at + 1][0] - x > SMALLEST_SIZE;
    });
  });
}

/** Whether their outline would have more corners than the engine fills. */
export function isTooDetailed(subpaths: readonly Subpath[], tolerance: number): boolean {
  const count = (of: (points: Vec2[]) => Vec2[]) =>
    subpaths.reduce((sum, { points }) => sum + of(points).length, 0);
  return (
    count((points) => points) > MOST_CORNERS / 2 &&
    count((points) => simplify(points, 0.8 * tolerance, true)) > MOST_CORNERS
  );
}
