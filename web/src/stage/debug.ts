/** Draws what the engine sees, over the scene. */

import type { World } from "../world/world.ts";
import type { Target } from "./painter.ts";

export interface DebugOptions {
  /** A red dot and normal at each contact. */
  contacts?: boolean;
  /** A green line to where each body is heading in a tenth of a second, and a spoke on each ball. */
  velocities?: boolean;
  /** A veil over each sleeping body. */
  sleep?: boolean;
  /** An orange box round each body. */
  bounds?: boolean;
}

const VELOCITY_SECONDS = 0.1;

/** @internal `pixel` is the size of a CSS pixel in the scene, so that marks keep their size at any zoom. */
export function paintDebug(
  { context }: Target,
  world: World,
  debug: true | DebugOptions,
  pixel: number,
): void {
  const show = debug === true ? { contacts: true, velocities: true, sleep: true } : debug;
  const [veils, boxes, arrows, dots, normals] = Array.from({ length: 5 }, () => new Path2D());
  for (const body of world.bodies()) {
    const { min, max } = body.bounds;
    const { x, y, angle } = body.pose();
    const { radius } = body;
    const moves = body.type !== "fixed";
    if (show.bounds) boxes.rect(min.x, min.y, max.x - min.x, max.y - min.y);
    if (show.sleep && moves && body.isAsleep) {
      veils.roundRect(min.x, min.y, max.x - min.x, max.y - min.y, radius ?? 0);
    }
    if (show.velocities && moves) {
      arrows.moveTo(x + body.vx * VELOCITY_SECONDS, y + body.vy * VELOCITY_SECONDS);
      arrows.lineTo(x, y);
      if (radius) boxes.moveTo(x, y);
      if (radius) boxes.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    }
  }
  for (const { point, normal } of show.contacts ? world.contacts() : []) {
    dots.moveTo(point.x, point.y);
    dots.arc(point.x, point.y, 2.5 * pixel, 0, 2 * Math.PI);
    normals.moveTo(point.x, point.y);
    normals.lineTo(point.x + 10 * pixel * normal.x, point.y + 10 * pixel * normal.y);
  }
  context.save();
  context.lineWidth = 1.5 * pixel;
  context.fillStyle = "#94a3b8b0";
  context.fill(veils);
  for (const [path, colour] of [
    [boxes, "#f97316"],
    [arrows, "#16a34a"],
    [normals, "#dc2626"],
  ] as const) {
    context.strokeStyle = colour;
    context.stroke(path);
  }
  context.fillStyle = "#dc2626";
  context.fill(dots);
  context.restore();
}
