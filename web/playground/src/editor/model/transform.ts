/** Moving, turning and resizing, written as the keys that a person would change. */

import type { Angle, Point } from "hazumi";
import { resolver } from "./names.ts";
import {
  type BodyJson,
  bodyOf,
  type Item,
  idOf,
  type LinkJson,
  linkOf,
  linksOf,
  put,
  type SceneJson,
  type ShapeJson,
  shapesOf,
} from "./scene.ts";
import {
  DEGREE,
  distance,
  type Frame,
  fromFrame,
  minus,
  type Pair,
  pairOf,
  plus,
  radiansOf,
  round,
  stretch,
  tidy,
  toFrame,
  turn,
} from "./vectors.ts";

/** Joints whose point is on the body, and so goes where the body goes. */
export const PINS = ["hinge", "weld", "slider", "wheel"];

/** Leaves a coordinate that hasn't changed as it is written, however many digits it has. */
export function putPoint(target: Record<string, unknown>, key: string, to: Pair): void {
  const from = pairOf(target[key] as Point);
  const next = from.map((old, axis) => (Math.abs(old - to[axis]) < 1e-9 ? old : round(to[axis]))) as Pair;
  if (distance(from, next) > 0) put(target, key, next);
}

/** In the unit that it was written in; a new angle is in degrees. */
export function putAngle(target: { angle?: Angle }, radians: number): void {
  const wrapped = radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI));
  const written = target.angle ?? "deg";
  if (typeof written === "number" && written !== 0) target.angle = round(wrapped, 4);
  else if (/turn/.test(String(written))) target.angle = `${round(wrapped / (2 * Math.PI), 4)}turn`;
  else if (/rad/.test(String(written))) target.angle = `${round(wrapped, 4)}rad`;
  else if (target.angle || round(wrapped / DEGREE)) put(target, "angle", `${round(wrapped / DEGREE)}deg`);
}

/** Takes the items' places through a map, with the points that their bodies are pinned to. */
function carry(scene: SceneJson, items: Item[], map: (at: Pair) => Pair): void {
  const [find, chosen] = [resolver(scene), new Set(items.map(idOf))];
  const chosenLinks = new Set(items.map((item) => linkOf(scene, item)));
  for (const item of items) {
    const body = bodyOf(scene, item);
    if (body) putPoint(body, "position", map(pairOf(body.position)));
  }
  for (const link of linksOf(scene)) {
    const a = find(link.a);
    const isCarried = chosenLinks.has(link) || (a && chosen.has(idOf(a)) && PINS.includes(link.type ?? ""));
    if (!isCarried) continue;
    if (typeof link.b !== "string") putPoint(link, "b", map(pairOf(link.b)));
    if (link.over) link.over = link.over.map((point) => tidy(map(pairOf(point))));
  }
}

export function move(scene: SceneJson, items: Item[], by: Pair): undefined {
  carry(scene, items, (at) => plus(at, by));
}

export function rotate(scene: SceneJson, items: Item[], angle: number, centre: Pair): undefined {
  if (angle === 0) return;
  // A grid's rows stay level, so its bodies turn where they are.
  const carried = items.filter(({ list }) => list !== "grids");
  carry(scene, carried, (at) => plus(centre, turn(minus(at, centre), angle)));
  for (const item of items) {
    const body = bodyOf(scene, item);
    if (body) putAngle(body, radiansOf(body.angle) + angle);
  }
}

/** Whether a body can be made wider without being made taller. */
export function canStretch(body: BodyJson): boolean {
  const isRound = ({ type }: ShapeJson) => ["circle", "arc", "capsule", "tiles"].includes(type);
  return shapesOf(body).every((shape) => !isRound(shape) && radiansOf(shape.angle) === 0);
}

/** Scales along the axes of `anchor`, about its position. Unequal factors are for one body, in its own axes. */
export function resize(scene: SceneJson, items: Item[], by: Pair, anchor: Frame): undefined {
  carry(scene, items, (at) => fromFrame(anchor, stretch(toFrame(anchor, at), by)));
  const [find, chosen] = [resolver(scene), new Set(items.map(idOf))];
  const scale = (target: Record<string, unknown>, key: string) => {
    if (target[key]) putPoint(target, key, stretch(pairOf(target[key] as Point), by));
  };
  for (const item of items) {
    const [body, link] = [bodyOf(scene, item), linkOf(scene, item)];
    if (typeof link?.length === "number") link.length = round(link.length * by[0]);
    if (!body) continue;
    for (const shape of shapesOf(body)) scaleShape(shape, by);
    scale(body, "imageSize");
    scale(body, "imagePosition");
    if (item.list === "grids") scale(scene.grids?.[item.index] ?? {}, "spacing");
  }
  const isOnChosen = (link: LinkJson, end: "a" | "b") => {
    const body = find(link[end]);
    return body && chosen.has(idOf(body));
  };
  for (const link of linksOf(scene)) {
    if (isOnChosen(link, "a")) scale(link, "anchorA");
    if (isOnChosen(link, "b")) scale(link, "anchorB");
  }
}

function scaleShape(shape: ShapeJson, by: Pair): void {
  putPoint(shape, "position", stretch(pairOf(shape.position), by));
  if (shape.type === "path" || shape.kinds) {
    // One number says it, where every number of the path or of the kinds would have to change.
    const [x, y] = stretch(pairOf(shape.scale, [1, 1]), by).map((each) => Number(each.toPrecision(4)));
    put(shape, "scale", x !== y ? [x, y] : x === 1 ? undefined : x);
    return;
  }
  const scaled = (point: Point) => tidy(stretch(pairOf(point), by));
  for (const key of ["from", "to", "size"] as const) {
    if (shape[key]) putPoint(shape, key, stretch(pairOf(shape[key]), by));
  }
  if (shape.radius) shape.radius = round(shape.radius * by[0]);
  if (shape.rounding) shape.rounding = round(shape.rounding * Math.min(...by));
  if (shape.points) shape.points = shape.points.map(scaled);
  if (shape.holes) shape.holes = shape.holes.map((hole) => hole.map(scaled));
}
