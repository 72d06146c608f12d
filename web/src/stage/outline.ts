/** A body's shapes as canvas paths, in its own frame. */

import type { Vec2 } from "../geometry.ts";
import type { Shape } from "../scene.ts";
import type { Core } from "../wasm/runtime.ts";
import type { Paint } from "./scenery.ts";

const TURN = 2 * Math.PI;

export interface Outline {
  /** Every solid shape winds clockwise, so that where they overlap they are filled once. */
  solid?: Path2D;
  thin?: Path2D;
  /** Endless lines, which are cut to the view as they are drawn. */
  planes: (Vec2 & { angle: number })[];
}

type Numbers = readonly number[];

/** `shapes` are as the engine reads them back: points are arrays, and angles are radians. */
export function outlineOf(core: Core, shapes: readonly Shape[], planeLength?: number): Outline {
  const outline: Outline = { planes: [] };
  for (const shape of shapes) {
    const [x, y] = (shape.position ?? [0, 0]) as Numbers;
    const angle = (shape.angle ?? 0) as number;
    const [scaleX, scaleY] = (shape.scale ?? [1, 1]) as Numbers;
    if (shape.type === "plane" && planeLength === undefined) {
      outline.planes.push({ x, y, angle });
      continue;
    }
    const kind = ["circle", "box", "capsule", "polygon"].includes(shape.type) ? "solid" : "thin";
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    // A mirrored path would wind the other way, so a solid shape's points are mirrored instead.
    const mirror = kind === "solid" ? [Math.sign(scaleX), Math.sign(scaleY)] : [1, 1];
    const [across, down] = [scaleX * mirror[0], scaleY * mirror[1]];
    // The engine's own reading of path data is drawn: a browser stops at slips that the engine lets pass.
    const path =
      shape.type === "path"
        ? strokesOf(core.pathStrokes(shape.data))
        : pathOf(shape, mirror, (planeLength ?? 0) / Math.abs(across));
    const place = { a: cos * across, b: sin * across, c: -sin * down, d: cos * down, e: x, f: y };
    addOutline(outline, { [kind]: path }, place);
  }
  return outline;
}

export function addOutline(to: Outline, added: Partial<Outline>, place: DOMMatrix2DInit): void {
  for (const kind of ["solid", "thin"] as const) {
    if (!added[kind]) continue;
    to[kind] ??= new Path2D();
    to[kind].addPath(added[kind], place);
  }
}

/** Sets the context's colours too. */
export function paintOutline(
  context: CanvasRenderingContext2D,
  { solid, thin }: Outline,
  paint: Paint,
): void {
  context.fillStyle = paint.fill;
  if (solid && paint.fill) context.fill(solid);
  for (const [path, colour] of [
    [solid, paint.outline],
    [thin, paint.line],
  ] as const) {
    context.strokeStyle = colour;
    if (path && colour) context.stroke(path);
  }
}

function pathOf(shape: Shape, mirror: Numbers, planeLength: number): Path2D {
  const mirrored = (points: readonly unknown[]) =>
    (points as Numbers[]).map(([x, y]) => [x * mirror[0], y * mirror[1]]);
  const path = new Path2D();
  const through = (points: readonly unknown[]) => {
    for (const [x, y] of points as Numbers[]) path.lineTo(x, y);
  };
  switch (shape.type) {
    case "circle":
      path.arc(0, 0, shape.radius, 0, TURN);
      break;
    case "arc": {
      const start = (shape.start ?? 0) as number;
      const span = ((shape.end ?? start + TURN) as number) - start;
      // The engine takes ends that miss a full turn by a rounding error for a whole circle.
      traceArc(path, 0, 0, shape.radius, start, Math.abs(span) >= TURN - 1e-9 ? TURN : (span + TURN) % TURN);
      break;
    }
    case "line":
      through([shape.from, shape.to]);
      break;
    case "plane":
      path.moveTo(0, 0);
      path.lineTo(planeLength, 0);
      break;
    case "chain":
      through(shape.points);
      if (shape.closed) path.closePath();
      break;
    case "box": {
      const [width, height] = shape.size as Numbers;
      if (shape.rounding) path.roundRect(-width / 2, -height / 2, width, height, shape.rounding);
      else path.rect(-width / 2, -height / 2, width, height);
      break;
    }
    case "capsule": {
      const [[fromX, fromY], [toX, toY]] = mirrored([shape.from, shape.to]);
      const side = Math.atan2(toY - fromY, toX - fromX) + TURN / 4;
      path.arc(fromX, fromY, shape.radius, side, side + TURN / 2);
      path.arc(toX, toY, shape.radius, side + TURN / 2, side + TURN);
      path.closePath();
      break;
    }
    case "polygon": {
      const corners = clockwise(mirrored(shape.points));
      if (shape.rounding) grow(path, corners, shape.rounding);
      else through(corners);
      path.closePath();
      break;
    }
  }
  return path;
}

/** The numbers are as `path_strokes` in `drawing.rs` lays them out. */
function strokesOf(numbers: Float64Array): Path2D {
  const path = new Path2D();
  for (let at = 0; at < numbers.length; at += 5) {
    const [x, y, a, b, radius] = numbers.subarray(at, at + 5);
    if (radius > 0) {
      traceArc(path, x, y, radius, a, b - a);
    } else {
      path.moveTo(x, y);
      path.lineTo(a, b);
    }
  }
  return path;
}

/** As cubic curves of at most 45°. `Path2D.arc` works in 32 bits, which misplaces an arc that is nearly flat. */
function traceArc(path: Path2D, x: number, y: number, radius: number, start: number, sweep: number): void {
  const pieces = Math.ceil(sweep / (TURN / 8));
  const handle = (4 / 3) * Math.tan(sweep / pieces / 4);
  const point = (piece: number, along: number): [number, number] => {
    const angle = start + (sweep * piece) / pieces;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [x + radius * (cos - along * sin), y + radius * (sin + along * cos)];
  };
  path.moveTo(...point(0, 0));
  for (let piece = 1; piece <= pieces; piece++)
    path.bezierCurveTo(...point(piece - 1, handle), ...point(piece, -handle), ...point(piece, 0));
}

function clockwise(points: readonly Numbers[]): Numbers[] {
  const after = (index: number) => points[(index + 1) % points.length];
  const area = points.reduce((sum, [x, y], index) => sum + x * after(index)[1] - y * after(index)[0], 0);
  const distinct = points.filter(([x, y], index) => x !== after(index)[0] || y !== after(index)[1]);
  return area < 0 ? distinct.reverse() : distinct;
}

/** Traces the outline moved outwards by `radius`: round at convex corners, sharp at concave ones. */
function grow(path: Path2D, corners: readonly Numbers[], radius: number): void {
  corners.forEach(([x, y], index) => {
    const [fromX, fromY] = corners.at(index - 1) as Numbers;
    const [toX, toY] = corners[(index + 1) % corners.length];
    const normal = Math.atan2(fromX - x, y - fromY);
    const [inX, inY, outX, outY] = [x - fromX, y - fromY, toX - x, toY - y];
    const turn = Math.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
    const mitre = radius / Math.cos(turn / 2);
    if (turn >= 0) {
      path.arc(x, y, radius, normal, normal + turn);
    } else if (radius * Math.tan(-turn / 2) <= Math.min(Math.hypot(inX, inY), Math.hypot(outX, outY))) {
      path.lineTo(x + mitre * Math.cos(normal + turn / 2), y + mitre * Math.sin(normal + turn / 2));
    } else {
      // The two sides meet beyond their ends. Going by way of the corner keeps the fill right.
      path.lineTo(x + radius * Math.cos(normal), y + radius * Math.sin(normal));
      path.lineTo(x, y);
      path.lineTo(x + radius * Math.cos(normal + turn), y + radius * Math.sin(normal + turn));
    }
  });
}
