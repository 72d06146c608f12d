/** The shape of a border box with rounded corners, centred on the origin. */

import type { Vec2 } from "../geometry.ts";
import type { Shape } from "../scene.ts";
import type { Box } from "./layout.ts";

/** How far a polygon may lie inside an elliptical corner, in px. */
const TOLERANCE = 0.25;
/** Lengths closer than this are equal, in px: layout works in 64ths of a pixel. */
const SAME = 1 / 32;

/** Squeezed to fit `span`, since a body that is jammed in two walls creeps, and never sleeps. */
export function shapeWithin(box: Box, span: Vec2): Shape {
  const scale = [Math.min(1, span.x / box.size.x), Math.min(1, span.y / box.size.y)];
  return { ...shapeOf(box), ...(Math.min(...scale) < 1 && { scale }) };
}

function shapeOf({ size, radii }: Box): Shape {
  const rounding = Math.min(radii[0].x, size.x / 2, size.y / 2);
  const isRounding = (length: number) => Math.abs(length - rounding) < SAME;
  if (!radii.every(({ x, y }) => isRounding(x) && isRounding(y))) return polygonOf({ size, radii });
  if (isRounding(size.x / 2) && isRounding(size.y / 2)) return { type: "circle", radius: rounding };
  return { type: "box", size: [size.x, size.y], rounding };
}

function polygonOf({ size, radii }: Pick<Box, "size" | "radii">): Shape {
  const points = radii.flatMap(({ x, y }, corner) => {
    const centreX = (corner % 3 ? 1 : -1) * (size.x / 2 - x);
    const centreY = (corner > 1 ? 1 : -1) * (size.y / 2 - y);
    // A chord over the angle θ lies within r θ² / 8 of its arc.
    const chords = Math.ceil(Math.PI / 2 / Math.sqrt((8 * TOLERANCE) / Math.max(x, y)));
    return Array.from({ length: chords + 1 }, (_, index) => {
      const angle = (Math.PI / 2) * (corner + 2 + (index && index / chords));
      return [centreX + x * Math.cos(angle), centreY + y * Math.sin(angle)];
    });
  });
  // Two corners that meet share a point.
  const isNew = ([x, y]: number[], index: number) => {
    const [nextX, nextY] = points[(index + 1) % points.length];
    return Math.hypot(nextX - x, nextY - y) > SAME;
  };
  return { type: "polygon", points: points.filter(isNew) };
}
