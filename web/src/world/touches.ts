/** Reads what the engine says of a touch. `gameplay.rs` writes the numbers. */

import { type Vec2, vec2At } from "../geometry.ts";
import type { Body } from "./body.ts";
import type { AnyData } from "./data.ts";
import type { Session } from "./session.ts";

/** One of a body's shapes: its `name`, or else its place among them. */
export type ShapeName = string | number;

/** A cell of a tile map. */
export interface Cell {
  column: number;
  row: number;
}

/** A place on a body. */
export interface Surface<Data = AnyData> {
  body: Body<Data>;
  shape: ShapeName;
  /** If the body is a tile map. */
  cell?: Cell;
  point: Vec2;
  /** Points out of the body. */
  normal: Vec2;
}

/** Something that a body touches, as that body feels it. */
export interface BodyContact<Data = AnyData> {
  other: Body<Data>;
  point: Vec2;
  /** Points at this body, so ground gives (0, -1). */
  normal: Vec2;
  /** The steady force along the normal. */
  force: number;
  shape: ShapeName;
  otherShape: ShapeName;
  /** If either body is a tile map. */
  cell?: Cell;
}

/** The numbers in one touch. */
const LENGTH = 10;

/** @internal Adds the cell whose column and row are at this place, if there is one. */
export function withCell<Touch extends object>(touch: Touch, numbers: Float64Array, at: number): Touch {
  return numbers[at] < 0 ? touch : Object.assign(touch, { cell: { column: numbers[at], row: numbers[at + 1] } });
}

/** @internal */
export function readSurface(session: Session, numbers: Float64Array, at = 0): Surface {
  const body = session.body(numbers[at]);
  const [point, normal] = [vec2At(numbers, at + 1), vec2At(numbers, at + 3)];
  return withCell({ body, shape: body.shapeName(numbers[at + 6]), point, normal }, numbers, at + 8);
}

/** @internal */
export function readContacts(own: Body, numbers: Float64Array): BodyContact[] {
  return Array.from({ length: numbers.length / LENGTH }, (_, index) => {
    const at = LENGTH * index;
    const { body, shape, ...place } = readSurface(own.session, numbers, at);
    return { other: body, ...place, force: numbers[at + 5], shape: own.shapeName(numbers[at + 7]), otherShape: shape };
  });
}
