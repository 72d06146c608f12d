/** Draws one world: trails, then springs and joints, then bodies. */

import type { Bounds } from "../geometry.ts";
import type { Core } from "../wasm/runtime.ts";
import type { Session } from "../world/session.ts";
import { type Crowd, SMALLEST_CROWD } from "./crowd.ts";
import { paintImage } from "./image.ts";
import type { Images } from "./images.ts";
import { cssColour, type Paint, Scenery, type Sprite } from "./scenery.ts";
import { paintTiles } from "./tiles.ts";

const TURN = 2 * Math.PI;

/** A context that is set to scene coordinates, and the part of the scene that it shows. */
export interface Target {
  context: CanvasRenderingContext2D;
  view: Bounds;
  images: Images;
  crowd: Crowd;
}

export function paintWorld(
  target: Target,
  session: Session,
  alpha = 1,
  only?: (key: number) => boolean,
): void {
  const { context } = target;
  const scenery = Scenery.of(session);
  const { blend } = session.world;
  const chosen = (sprites: readonly Sprite[]) => (only ? sprites.filter(({ key }) => only(key)) : sprites);
  const [sprites, trailed] = [chosen(scenery.order), chosen(scenery.trailed)];
  const poses = scenery.poses(blend);
  context.save();
  context.lineCap = context.lineJoin = "round";
  for (const sprite of trailed) paintTrail(context, sprite, scenery.trails.get(sprite.key), poses, alpha);
  paintLinks(target, session.core.linkLines(blend), alpha, only);
  paintBodies(target, session.core, sprites, poses, alpha);
  context.restore();
}

function paintTrail(
  context: CanvasRenderingContext2D,
  { paint, at }: Sprite,
  trail: readonly number[],
  poses: Float64Array,
  alpha: number,
): void {
  if (trail.length === 0 || !paint.trail) return;
  context.beginPath();
  // The newest point is ahead of where the body is drawn.
  for (let point = 0; point < trail.length - 2; point += 2) {
    if (!Number.isNaN(trail[point])) context.lineTo(trail[point], trail[point + 1]);
    else if (point + 4 < trail.length) context.moveTo(trail[point + 2], trail[point + 3]);
    else context.moveTo(poses[at], poses[at + 1]);
  }
  if (!Number.isNaN(trail.at(-1))) context.lineTo(poses[at], poses[at + 1]);
  context.globalAlpha = alpha * paint.alpha;
  context.lineWidth = paint.lineWidth;
  context.strokeStyle = paint.trail;
  context.stroke();
}

/** A line is eight numbers: its two ends, colour, width, alpha, and the key of its first body. */
function paintLinks(
  { context, view: { min, max } }: Target,
  lines: Float64Array,
  alpha: number,
  only?: (key: number) => boolean,
): void {
  const samePaint = (a: number, b: number) =>
    lines[a + 4] === lines[b + 4] && lines[a + 5] === lines[b + 5] && lines[a + 6] === lines[b + 6];
  for (let first = 0, at = 0; first < lines.length; first = at) {
    const width = lines[first + 5];
    context.beginPath();
    for (; at < lines.length && samePaint(first, at); at += 8) {
      const [ax, ay, bx, by] = [lines[at], lines[at + 1], lines[at + 2], lines[at + 3]];
      if (Math.max(ax, bx) + width < min.x || Math.min(ax, bx) - width > max.x) continue;
      if (Math.max(ay, by) + width < min.y || Math.min(ay, by) - width > max.y) continue;
      if (only && !only(lines[at + 7])) continue;
      context.moveTo(ax, ay);
      context.lineTo(bx, by);
    }
    context.strokeStyle = cssColour(lines[first + 4]);
    context.lineWidth = width;
    context.globalAlpha = alpha * lines[first + 6];
    context.stroke();
  }
}

function paintBodies(
  target: Target,
  core: Core,
  sprites: readonly Sprite[],
  poses: Float64Array,
  alpha: number,
): void {
  const { min, max } = target.view;
  const visible = sprites.filter(({ at, reach }) => {
    const x = poses[at];
    const y = poses[at + 1];
    return x + reach >= min.x && x - reach <= max.x && y + reach >= min.y && y - reach <= max.y;
  });
  let drawn = 0;
  for (let start = 0, end = 0; start < visible.length; start = end + 1) {
    for (end = start; end < visible.length && visible[end].radius > 0 && visible[end].paint.suitsCrowd; )
      end++;
    if (end - start < SMALLEST_CROWD) continue;
    paintEach(target, core, visible.slice(drawn, start), poses, alpha);
    drawn = target.crowd.paint(target.context, visible.slice(start, end), poses, alpha) ? end : start;
  }
  paintEach(target, core, visible.slice(drawn), poses, alpha);
}

/** Sets the context's style only where it changes from one sprite to the next. */
function paintEach(
  target: Target,
  core: Core,
  sprites: readonly Sprite[],
  poses: Float64Array,
  alpha: number,
): void {
  const { context } = target;
  const { a, b, c, d, e, f } = context.getTransform();
  let paint: Paint | undefined;
  let isInBodyFrame = false;
  for (const sprite of sprites) {
    const { at, radius } = sprite;
    const x = poses[at];
    const y = poses[at + 1];
    if (sprite.paint !== paint) {
      paint = sprite.paint;
      if (paint.fill) context.fillStyle = paint.fill;
      if (paint.outline) context.strokeStyle = paint.outline;
      context.lineWidth = paint.lineWidth;
      context.globalAlpha = alpha * paint.alpha;
    }
    if (radius > 0) {
      if (isInBodyFrame) context.setTransform(a, b, c, d, e, f);
      isInBodyFrame = false;
      context.beginPath();
      context.arc(x, y, radius, 0, TURN);
      if (paint.fill) context.fill();
      if (paint.outline) context.stroke();
      continue;
    }
    const [cos, sin] = [Math.cos(poses[at + 2]), Math.sin(poses[at + 2])];
    const [across, down] = [a * x + c * y + e, b * x + d * y + f];
    context.setTransform(
      a * cos + c * sin,
      b * cos + d * sin,
      c * cos - a * sin,
      d * cos - b * sin,
      across,
      down,
    );
    isInBodyFrame = true;
    if (paintShapes(target, sprite, x, y, cos, sin)) paint = undefined;
    if (sprite.tiles) {
      context.save();
      paintTiles(target, core, sprite.tiles);
      context.restore();
    }
    if (sprite.image) paintImage(context, target.images, sprite.image);
  }
  context.setTransform(a, b, c, d, e, f);
}

/** Returns whether it changed the stroke's colour. */
function paintShapes(
  { context, view }: Target,
  sprite: Sprite,
  x: number,
  y: number,
  cos: number,
  sin: number,
) {
  const { paint, outline } = sprite;
  if (outline?.fill && paint.fill) context.fill(outline.fill);
  if (outline?.outline && paint.outline) context.stroke(outline.outline);
  if (!outline || !paint.line || !(outline.line || outline.planes.length > 0)) return false;
  context.strokeStyle = paint.line;
  if (outline.line) context.stroke(outline.line);
  for (const plane of outline.planes) {
    // The stretch that passes the view: a view's diagonal each way from the point nearest its centre.
    const [dx, dy] = [(view.min.x + view.max.x) / 2 - x, (view.min.y + view.max.y) / 2 - y];
    const [alongX, alongY] = [Math.cos(plane.angle), Math.sin(plane.angle)];
    const nearest = (dx * cos + dy * sin - plane.x) * alongX + (dy * cos - dx * sin - plane.y) * alongY;
    const half = Math.hypot(view.max.x - view.min.x, view.max.y - view.min.y);
    context.beginPath();
    for (const end of [nearest - half, nearest + half])
      context.lineTo(plane.x + end * alongX, plane.y + end * alongY);
    context.stroke();
  }
  return true;
}
