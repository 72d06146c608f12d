/** Keeps elements within the container, when the layout or a resize has left them outside it. */

import type { Vec2 } from "../geometry.ts";
import type { Body } from "../world/body.ts";
import type { World } from "../world/world.ts";

/** In px. A body that is deeper in a wall than this was not pressed there. */
const DEEP = 1;

/** The sides that have a wall. */
export function wallsOf(world: World): Set<string> {
  return new Set(world.bodies("wall").flatMap(({ tags }) => tags));
}

/** The distance between the walls along each axis, which is endless unless there are both. */
export function spanOf(walls: Set<string>, size: Vec2): Vec2 {
  return {
    x: walls.has("left") && walls.has("right") ? size.x : Infinity,
    y: walls.has("top") && walls.has("bottom") ? size.y : Infinity,
  };
}

/** Moves a body the shortest way out of the walls. A wall would take seconds to push it out. */
export function bringInside(body: Body, walls: Set<string>, size: Vec2): void {
  const { min, max } = body.bounds;
  const shift = (axis: "x" | "y", start: string, end: string) => {
    const least = walls.has(start) ? -min[axis] : -Infinity;
    const most = walls.has(end) ? size[axis] - max[axis] : Infinity;
    // One that doesn't fit goes in the middle.
    return least > most ? (least + most) / 2 : Math.min(Math.max(0, least), most);
  };
  const [x, y] = [shift("x", "left", "right"), shift("y", "top", "bottom")];
  if (Math.hypot(x, y) > DEEP) body.position = [body.x + x, body.y + y];
}
