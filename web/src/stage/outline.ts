/** A body's shapes as canvas paths, in its own frame. */

import type { Vec2 } from "../geometry.ts";
import type { Shape } from "../scene.ts";

const TURN = 2 * Math.PI;

/** Its paths are named for the colours of `Paint` that they are drawn in. */
export interface Outline {
  /** Every solid shape winds clockwise, so that where they overlap they are filled once. */
  fill?: Path2D;
  outline?: Path2D;
  line?: Path2D;
  /** Endless lines, which are cut to the view as they are drawn. */
  planes: (Vec2 & { angle: number })[];
}

type Numbers = readonly number[];

/** As `Look::drawn_value` gives it: points are arrays, and angles are radians. */
export type DrawnShape = Shape & { pieces: Numbers[][]; strokes: Numbers[] };

export function outlineOf(shapes: readonly DrawnShape[], planeLength?: number): Outline {
  const outline: Outline = { planes: [] };
  for (const shape of shapes) {
    const [e, f] = (shape.position ?? [0, 0]) as Numbers;
    const angle = (shape.angle ?? 0) as number;
    if (shape.type === "plane" && planeLength === undefined) {
      outline.planes.push({ x: e, y: f, angle });
      continue;
    }
    const [x, y] = (shape.scale ?? [1, 1]) as Numbers;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const place = (x: number, y: number) => ({ a: cos * x, b: sin * x, c: -sin * y, d: cos * y, e, f });
    const hasPieces = shape.pieces.length > 0;
    const isSolid = hasPieces || ["circle", "box", "capsule", "polygon"].includes(shape.type);
    const path = pathOf(shape, [1, 1], (planeLength ?? 0) / Math.abs(x));
    addOutline(outline, isSolid ? { outline: path } : { line: path }, place(x, y));
    if (!isSolid) continue;
    // A mirrored path would wind the other way, so its points are mirrored instead.
    const mirror = [Math.sign(x), Math.sign(y)];
    const fill = hasPieces ? new Path2D() : x < 0 || y < 0 ? pathOf(shape, mirror, 0) : path;
    for (const piece of shape.pieces)
      fill.addPath(ringOf(piece, mirror, (shape as { rounding?: number }).rounding));
    addOutline(outline, { fill }, place(Math.abs(x), Math.abs(y)));
  }
  return outline;
}

export function addOutline(to: Outline, added: Partial<Outline>, place: DOMMatrix2DInit): void {
  for (const kind of ["fill", "outline", "line"] as const) {
    if (!added[kind]) continue;
    to[kind] ??= new Path2D();
    to[kind].addPath(added[kind], place);
  }
}

function pathOf(shape: DrawnShape, mirror: Numbers, planeLength: number): Path2D {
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
      const [[fromX, fromY], [toX, toY]] = mirrored([shape.from, shape.to], mirror);
      const side = Math.atan2(toY - fromY, toX - fromX) + TURN / 4;
      path.arc(fromX, fromY, shape.radius, side, side + TURN / 2);
      path.arc(toX, toY, shape.radius, side + TURN / 2, side + TURN);
      path.closePath();
      break;
    }
    case "polygon":
      [shape.points, ...(shape.holes ?? [])].forEach((ring, index) => {
        path.addPath(ringOf(ring as Numbers[], mirror, shape.rounding, index > 0));
      });
      break;
  }
  // The engine's own reading of path data is drawn: a browser stops at slips that the engine lets pass.
  for (const [x, y, a, b, radius] of shape.strokes) {
    if (radius > 0) {
      traceArc(path, x, y, radius, a, b - a);
    } else {
      path.moveTo(x, y);
      path.lineTo(a, b);
    }
  }
  return path;
}

function mirrored(points: readonly unknown[], mirror: Numbers): Numbers[] {
  return (points as Numbers[]).map(([x, y]) => [x * mirror[0], y * mirror[1]]);
}

function ringOf(points: Numbers[], mirror: Numbers, rounding?: number | null, isHole?: boolean): Path2D {
  const path = new Path2D();
  const corners = clockwise(mirrored(points, mirror));
  if (isHole) corners.reverse();
  if (rounding) grow(path, corners, rounding);
  else for (const [x, y] of corners) path.lineTo(x, y);
  path.closePath();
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
