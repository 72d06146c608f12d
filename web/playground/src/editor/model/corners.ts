/** The points of a shape that can be dragged one by one. */

import { type BodyJson, onlyShape, type ShapeJson } from "./scene.ts";
import { putPoint } from "./transform.ts";
import { frameOf, fromFrame, minus, type Pair, pairOf, plus, round, stretch, toFrame } from "./vectors.ts";

interface PathPoint {
  at: Pair;
  /** Of its two numbers in the path's data. */
  offsets: [from: number, to: number][];
  /** For a control point, the index of the corner that it goes with; for a corner, its own. */
  corner: number;
}

/** From a point of the body's one shape to the scene, and back. */
export function shapeSpace(body: BodyJson) {
  const shape = onlyShape(body) as ShapeJson;
  const [outer, inner, scale] = [frameOf(body), frameOf(shape), pairOf(shape.scale, [1, 1])];
  return {
    toScene: (at: Pair) => fromFrame(outer, fromFrame(inner, stretch(at, scale))),
    toShape: (at: Pair) => stretch(toFrame(inner, toFrame(outer, at)), [1 / scale[0], 1 / scale[1]]),
  };
}

/** In the scene's coordinates. */
export function cornersOfBody(body: BodyJson): Pair[] {
  const shape = onlyShape(body);
  if (!shape) return [];
  const corners = pathPoints(shape.data ?? "").filter(({ corner }, index) => corner === index);
  const points = shape.points ?? (shape.from ? [shape.from, shape.to] : corners.map(({ at }) => at));
  const { toScene } = shapeSpace(body);
  return points.map((point) => toScene(pairOf(point)));
}

export function moveCorner(body: BodyJson, index: number, to: Pair): undefined {
  const shape = onlyShape(body) as ShapeJson;
  const at = shapeSpace(body).toShape(to);
  if (shape.points) shape.points[index] = [round(at[0]), round(at[1])];
  else if (shape.from) putPoint(shape, index === 0 ? "from" : "to", at);
  else shape.data = withCornerAt(shape.data ?? "", index, at);
}

/** Only for absolute lines and cubic curves, as the curve tool writes; other data has no corners to drag. */
function pathPoints(data: string): PathPoint[] {
  if (/[^MLCZ\d\s,.-]/.test(data)) return [];
  const points: PathPoint[] = [];
  for (const { 1: command, 2: rest, index: start } of data.matchAll(/([MLC])([^MLCZ]*)/g)) {
    const numbers = [...rest.matchAll(/-?(\d+\.?\d*|\.\d+)/g)];
    for (let at = 0; at + 1 < numbers.length; at += 2) {
      const pair = numbers.slice(at, at + 2);
      points.push({
        at: [Number(pair[0][0]), Number(pair[1][0])],
        offsets: pair.map(({ 0: number, index }) => [start + 1 + index, start + 1 + index + number.length]),
        corner: points.length + (command === "C" ? [-1, 1, 0][(at / 2) % 3] : 0),
      });
    }
  }
  return points;
}

function withCornerAt(data: string, index: number, to: Pair): string {
  const points = pathPoints(data);
  const moved = points.filter(({ corner }, at) => corner === at)[index];
  const by = minus(to, moved.at);
  let text = data;
  for (const { at, offsets } of points.filter(({ corner }) => corner === moved.corner).reverse()) {
    for (const axis of [1, 0]) {
      const [before, after] = [text.slice(0, offsets[axis][0]), text.slice(offsets[axis][1])];
      // A sign or a point may be all that parted it from its neighbour.
      const [lead, trail] = [/[\d.]$/.test(before) ? " " : "", after.startsWith(".") ? " " : ""];
      text = before + lead + round(plus(at, by)[axis]) + trail + after;
    }
  }
  return text;
}
