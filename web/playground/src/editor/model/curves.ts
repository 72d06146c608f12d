/** From the points of a stroke to an outline or a smooth path. */

import { distance, distanceToSegment, dot, minus, type Pair, plus, tidy, times, unit } from "./vectors.ts";

/** The cosine of the sharpest bend that is smoothed: 100°. A sharper one is a corner. */
const SHARPEST = -0.17;

/** Ramer–Douglas–Peucker: the points that keep the stroke within `tolerance` of itself. */
export function simplify(points: Pair[], tolerance: number): Pair[] {
  if (points.length < 3) return points;
  const [first, last] = [points[0], points[points.length - 1]];
  let [furthest, gap] = [0, tolerance];
  points.forEach((point, index) => {
    const away = distanceToSegment(point, first, last);
    if (away > gap) [furthest, gap] = [index, away];
  });
  if (furthest === 0) return [first, last];
  const before = simplify(points.slice(0, furthest + 1), tolerance);
  return [...before.slice(0, -1), ...simplify(points.slice(furthest), tolerance)];
}

/** SVG path data through the points: cubic curves that share a tangent wherever they meet. */
export function smoothPath(points: Pair[]): string {
  const write = (at: Pair) => tidy(at, 1).join(" ");
  /** The direction at a point, on the side of its neighbour `towards`. */
  const tangent = (index: number, towards: number): Pair => {
    const [at, other] = [points[index], points[2 * index - towards]];
    const out = unit(minus(points[towards], at));
    const into = other ? unit(minus(at, other)) : out;
    return dot(into, out) < SHARPEST ? out : unit(plus(into, out));
  };
  const curves = points.slice(1).map((to, index) => {
    const reach = distance(points[index], to) / 3;
    const leaving = plus(points[index], times(tangent(index, index + 1), reach));
    const arriving = plus(to, times(tangent(index + 1, index), reach));
    return `C${write(leaving)} ${write(arriving)} ${write(to)}`;
  });
  return `M${write(points[0])} ${curves.join(" ")}`;
}
