/** The shape of an object: on an object layer, or among a tile's collision shapes. */

import type { Shape } from "../../scene.ts";
import type { Node } from "./node.ts";
import type { Warn } from "./properties.ts";

export type Pair = [x: number, y: number];
/** An affine map of points. */
export type Placing = (point: Pair) => Pair;

/** The least size that the engine takes, in px. */
const SMALLEST = 0.01;
/** Corners in each quarter of a round outline that has been sheared. */
const FACETS = 8;

/** Drops the rounding errors of sines and sums, and the sign of 0. */
export function tidy([x, y]: Pair): Pair {
  return [Math.round(x * 1e9) / 1e9 + 0, Math.round(y * 1e9) / 1e9 + 0];
}

function lengthOf([x, y]: Pair): number {
  return Math.hypot(x, y);
}

export function angleOf(object: Node): number {
  return (object.number("rotation", 0) * Math.PI) / 180;
}

/** From the object's own frame to that of its layer or tile. It turns about its `x` and `y`. */
export function placingOf(object: Node): Placing {
  const [left, top] = [object.number("x", 0), object.number("y", 0)];
  const [cos, sin] = [Math.cos(angleOf(object)), Math.sin(angleOf(object))];
  return ([x, y]) => [left + x * cos - y * sin, top + x * sin + y * cos];
}

/** The middle of a box or an ellipse, in its own frame; the origin of anything else. */
export function middleOf(object: Node): Pair {
  const hasPoints = object.has("polygon") || object.has("polyline") || object.flag("point");
  return hasPoints ? [0, 0] : [object.number("width", 0) / 2, object.number("height", 0) / 2];
}

/** Nothing for a point or a text. `place` takes the object's own frame to the shape's. */
export function shapeOf(object: Node, place: Placing, warn: Warn): Shape | undefined {
  if (object.has("text")) warn(`${object.what} is a text, which is not drawn`);
  if (object.has("text") || object.flag("point")) return undefined;
  const list = ["polygon", "polyline"].find((key) => object.has(key));
  if (!list) return boxOrEllipse(object, place);
  const points = object.children(list, "point").map((at) => tidy(place([at.number("x"), at.number("y")])));
  const shape = through(points, list === "polygon");
  if (!shape) warn(`${object.what} has no two points apart, so it has no shape`);
  return shape;
}

/** A polygon whose points lie on one line becomes a chain. */
function through(points: Pair[], isClosed: boolean): Shape | undefined {
  const offsets = points.map(([x, y]): Pair => [x - points[0][0], y - points[0][1]]);
  const [x, y] = offsets.reduce((far, to) => (lengthOf(to) > lengthOf(far) ? to : far), [0, 0]);
  const length = lengthOf([x, y]);
  if (length < SMALLEST) return undefined;
  const hasArea = offsets.some((to) => Math.abs(x * to[1] - y * to[0]) >= SMALLEST * length);
  if (isClosed && hasArea) return { type: "polygon", points };
  // Left to right, so that a one-way chain is solid from above however it was drawn or flipped.
  return { type: "chain", points: offsets[offsets.length - 1][0] < 0 ? points.reverse() : points };
}

function boxOrEllipse(object: Node, place: Placing): Shape | undefined {
  const [x, y] = middleOf(object);
  const position = tidy(place([x, y]));
  const from = (point: Pair) => tidy([point[0] - position[0], point[1] - position[1]]);
  // Half of each side, with the more level one first, so that the shape's top is the side that faces up.
  const [across, down] = [from(place([2 * x, y])), from(place([x, 2 * y]))].sort(
    (a, b) => Math.abs(a[1] * b[0]) - Math.abs(b[1] * a[0]),
  );
  const [width, height] = tidy([2 * lengthOf(across), 2 * lengthOf(down)]);
  if (Math.min(width, height) < 2 * SMALLEST)
    return through([tidy(place([0, 0])), tidy(place([2 * x, 2 * y]))], false);

  const [isEllipse, isCapsule] = [object.flag("ellipse"), object.flag("capsule")];
  const isSheared = Math.abs(across[0] * down[0] + across[1] * down[1]) > 1e-6 * width * height;
  const [stretchX, stretchY] = [lengthOf(from(place([x + 1, y]))), lengthOf(from(place([x, y + 1])))];
  if (isSheared || (isCapsule && Math.abs(stretchX - stretchY) > 1e-6)) {
    const radius = isCapsule ? Math.min(x, y) : 0;
    const outline = roundedBox([x, y], isEllipse ? [x, y] : [radius, radius]);
    return { type: "polygon", points: outline.map((point) => tidy(place(point))) };
  }
  const angle = Math.atan(across[1] / across[0]);
  const pose = { ...(position.some(Boolean) && { position }), ...(angle ? { angle } : {}) };
  if (isCapsule)
    return { type: "box", size: [width, height], rounding: Math.min(width, height) / 2, ...pose };
  if (!isEllipse) return { type: "box", size: [width, height], ...pose };
  return {
    type: "circle",
    radius: width / 2,
    ...(width !== height && { scale: [1, height / width] }),
    ...pose,
  };
}

/** Round a box whose top left corner is the origin. */
function roundedBox([x, y]: Pair, [radiusX, radiusY]: Pair): Pair[] {
  return [0, 1, 2, 3].flatMap((quarter) => {
    const [signX, signY] = [quarter % 3 ? -1 : 1, quarter < 2 ? 1 : -1];
    return Array.from({ length: radiusX ? FACETS + 1 : 1 }, (_, step): Pair => {
      const angle = ((quarter + step / FACETS) * Math.PI) / 2;
      return [
        x + signX * (x - radiusX) + radiusX * Math.cos(angle),
        y + signY * (y - radiusY) + radiusY * Math.sin(angle),
      ];
    });
  });
}
