/** Draws what the engine sees, over the scene. */

import type { World } from "../world/world.ts";
import { outlineOf } from "./outline.ts";
import type { Target } from "./painter.ts";
import { Scenery } from "./scenery.ts";

export interface DebugOptions {
  /** A red dot and normal at each contact. */
  contacts?: boolean;
  /** A green line to where each body is heading in a tenth of a second, and a spoke on each ball. */
  velocities?: boolean;
  /** A veil over each sleeping body. */
  sleep?: boolean;
  /** An orange box round each body. */
  bounds?: boolean;
  /** A purple outline round each sensor shape of a solid body. */
  sensors?: boolean;
  /** A purple ring at each field's range, and arrows the way that it pushes. */
  fields?: boolean;
}

const USUAL: DebugOptions = { contacts: true, velocities: true, sleep: true, sensors: true, fields: true };
const VELOCITY_SECONDS = 0.1;
/** The length of a field's arrow, in CSS pixels. */
const ARROW = 24;

/** @internal `pixel` is the size of a CSS pixel in the scene, so that marks keep their size at any zoom. */
export function paintDebug(
  { context }: Target,
  world: World,
  debug: true | DebugOptions,
  pixel: number,
): void {
  const show = debug === true ? USUAL : debug;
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
    [unseen(world, show, pixel), "#9333ea"],
  ] as const) {
    context.strokeStyle = colour;
    context.stroke(path);
  }
  context.fillStyle = "#dc2626";
  context.fill(dots);
  context.restore();
}

/** Sensor shapes and fields. */
function unseen({ session }: World, show: DebugOptions, pixel: number): Path2D {
  const path = new Path2D();
  for (const { key, drawn } of Scenery.of(session).order) {
    const sensors = show.sensors && drawn?.shapes.filter((shape) => shape.sensor && !drawn.kinds);
    const field = show.fields && drawn?.field;
    if (!field && !(sensors && sensors.length > 0)) continue;
    const body = session.body(key);
    const { x, y, angle } = body.pose();
    const place = (turn: number) => new DOMMatrix().translate(x, y).rotate((turn * 180) / Math.PI);
    const { outline, line } = outlineOf(sensors || []);
    for (const own of [outline, line]) if (own) path.addPath(own, place(angle));
    if (!field) continue;

    const { acceleration, flow, attraction, range } = field;
    if (range && !body.isSensor) {
      path.moveTo(x + range, y);
      path.arc(x, y, range, 0, 2 * Math.PI);
    }
    const arrow = new Path2D("M0 0H1m-.3-.2L1 0l-.3.2");
    const point = (turn: number, start: number, sign = 1) =>
      path.addPath(
        arrow,
        place(turn)
          .scale(ARROW * pixel)
          .translate(start)
          .scale(sign),
      );
    for (const push of [acceleration, flow]) if (push) point(Math.atan2(push[1], push[0]), 0);
    if (attraction)
      for (const side of [1, 3, 5, 7])
        point((side * Math.PI) / 4, attraction > 0 ? 2 : 1, -Math.sign(attraction));
  }
  return path;
}
