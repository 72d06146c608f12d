/** A checked scene as gestures see it: plain JSON, edited in place, with the keys that they know of. */

import type { Angle, Point } from "hazumi";

interface Keys {
  [key: string]: unknown;
}

export interface ShapeJson extends Keys {
  type: string;
  position?: Point;
  angle?: Angle;
  radius?: number;
  rounding?: number;
  size?: Point;
  scale?: Point | number;
  from?: Point;
  to?: Point;
  points?: Point[];
  holes?: Point[][];
  data?: string;
  rows?: string[];
  kinds?: Keys;
}

export interface BodyJson extends Keys {
  name?: string;
  type?: string;
  position?: Point;
  angle?: Angle;
  velocity?: Point;
  shape?: ShapeJson;
  shapes?: ShapeJson[];
  imageSize?: Point;
  z?: number;
  field?: { acceleration?: Point; flow?: Point; range?: number } & Keys;
}

export interface LinkJson extends Keys {
  name?: string;
  type?: string;
  a: string;
  b: string | Point;
  anchorA?: Point;
  anchorB?: Point;
  /** A pulley's two wheels. */
  over?: Point[];
}

/** A grid or an emitter. */
export interface RepeatJson extends Keys {
  body: BodyJson;
  columns?: number;
  rows?: number;
  spacing?: Point;
  stagger?: boolean;
}

export interface SceneJson extends Keys {
  size?: Point;
  bodies?: BodyJson[];
  grids?: RepeatJson[];
  emitters?: RepeatJson[];
  springs?: LinkJson[];
  joints?: LinkJson[];
  controls?: ({ body?: string; joint?: string } & Keys)[];
}

export const LISTS = ["bodies", "grids", "emitters", "springs", "joints"] as const;
export type List = (typeof LISTS)[number];

/** What can be selected: an entry of one of the scene's lists. */
export interface Item {
  list: List;
  index: number;
}

/** Edits a scene in place. It may return what to select afterwards. */
export type Change = (scene: SceneJson) => Item[] | undefined;

/** Keys that are written first, in this order. */
const LEADING = ["name", "type", "position", "angle", "velocity"];
const THIN = ["line", "chain", "arc", "path", "plane"];

export const isSame = (a: Item, b: Item): boolean => a.list === b.list && a.index === b.index;
export const idOf = ({ list, index }: Item): string => `${list}/${index}`;
export const isMoving = (body: BodyJson): boolean => body.type !== "fixed";
export const isThin = (shape: ShapeJson): boolean => THIN.includes(shape.type) && !shape.solid;

export function itemsOf(scene: SceneJson): Item[] {
  return LISTS.flatMap((list) => (scene[list] ?? []).map((_, index) => ({ list, index })));
}

export function entryOf(scene: SceneJson, { list, index }: Item): Keys {
  return scene[list]?.[index] as Keys;
}

/** The body itself, or the one that a grid or an emitter repeats. */
export function bodyOf(scene: SceneJson, { list, index }: Item): BodyJson | undefined {
  if (list === "bodies") return scene.bodies?.[index];
  return list === "grids" || list === "emitters" ? scene[list]?.[index]?.body : undefined;
}

export function linkOf(scene: SceneJson, { list, index }: Item): LinkJson | undefined {
  return list === "springs" || list === "joints" ? scene[list]?.[index] : undefined;
}

export function linksOf(scene: SceneJson): LinkJson[] {
  return [...(scene.springs ?? []), ...(scene.joints ?? [])];
}

export function shapesOf({ shape, shapes }: BodyJson): ShapeJson[] {
  return shapes ?? (shape ? [shape] : []);
}

/** The body's shape, if it has just one. */
export function onlyShape(body: BodyJson | undefined): ShapeJson | undefined {
  return body && shapesOf(body).length === 1 ? shapesOf(body)[0] : undefined;
}

export function gridCount({ columns, rows, stagger }: RepeatJson): number {
  return (columns ?? 1) * (rows ?? 1) - (stagger ? Math.floor((rows ?? 1) / 2) : 0);
}

/** Sets a key, or with `undefined` removes it. A new one goes where the built-in scenes have it. */
export function put(target: Keys, key: string, value: unknown): void {
  const rank = LEADING.indexOf(key);
  const later = rank < 0 || key in target ? [] : Object.entries(target);
  if (value === undefined) delete target[key];
  else target[key] = value;
  for (const [other, its] of later) {
    if (LEADING.slice(0, rank).includes(other)) continue;
    delete target[other];
    target[other] = its;
  }
}
