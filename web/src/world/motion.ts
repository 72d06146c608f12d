/** Games set a body's motion every frame, so that crosses as plain numbers, with nothing encoded. */

import type { Vec2 } from "../geometry.ts";
import type { Motion } from "../scene.ts";
import type { Core } from "../wasm/runtime.ts";

/** Makes the changes if they are all to the motion and all finite numbers. The scene reader takes any others. */
export function sendMotion(core: Core, key: number, changes: Motion): boolean {
  // NaN leaves a part as it is.
  let x = Number.NaN;
  let y = x;
  let angle = x;
  let vx = x;
  let vy = x;
  let spin = x;
  let count = 0;
  for (const name in changes) {
    if (name === "position") {
      x = coordinate(changes.position, 0);
      y = coordinate(changes.position, 1);
      if (Number.isNaN(x + y)) return false;
    } else if (name === "velocity") {
      vx = coordinate(changes.velocity, 0);
      vy = coordinate(changes.velocity, 1);
      if (Number.isNaN(vx + vy)) return false;
    } else if (name === "angle" && Number.isFinite(changes.angle)) {
      angle = changes.angle as number;
    } else if (name === "spin" && Number.isFinite(changes.spin)) {
      spin = changes.spin as number;
    } else {
      return false;
    }
    count++;
  }
  if (count > 0) core.setMotion(key, x, y, angle, vx, vy, spin);
  return count > 0;
}

/** NaN unless `point` is a point, and this coordinate is finite. */
function coordinate(point: unknown, axis: 0 | 1): number {
  const vector = point as Vec2 | undefined;
  const value = Array.isArray(point) ? point.length === 2 && point[axis] : axis ? vector?.y : vector?.x;
  return Number.isFinite(value) ? value : Number.NaN;
}
