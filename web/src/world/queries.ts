import { checkKeys } from "../error.ts";
import { type Point, type Vec2, vec2At } from "../geometry.ts";
import type { Body } from "./body.ts";
import type { AnyData } from "./data.ts";
import type { Session } from "./session.ts";
import { readSurface, type Surface } from "./touches.ts";

/** Which bodies a query can find. */
export interface Filter {
  /** Only those in one of these layers. */
  mask?: number;
  /** Only those with this tag. */
  tag?: string;
  /** Sensors too. Default false. */
  sensors?: boolean;
  /** Never this one. */
  exclude?: Body;
}

export interface CastHit<Data = AnyData> extends Surface<Data> {
  /** How far the ray or shape went. */
  distance: number;
}

export interface Contact<Data = AnyData> {
  a: Body<Data>;
  b: Body<Data>;
  point: Vec2;
  /** Points from `a` to `b`. */
  normal: Vec2;
}

/** A blast, and which bodies it can push. */
export interface Explosion extends Filter {
  position: Point;
  /** It fades evenly to nothing at this distance. */
  radius: number;
  /** What it gives a light body at its centre, in px/s. Negative pulls. */
  speed: number;
}

const FILTER_KEYS = ["mask", "tag", "sensors", "exclude"];

/** The engine tells one query from another by its keys, so a missing argument must still be sent. */
function encode(
  session: Session,
  query: Record<string, unknown>,
  filter: Filter,
  more: string[],
): Uint8Array {
  checkKeys(filter, [...FILTER_KEYS, ...more]);
  const all: Record<string, unknown> = { ...filter };
  for (const [key, value] of Object.entries(query)) all[key] = value ?? null;
  return session.encode(all);
}

/** @internal */
export function overlap(session: Session, query: Record<string, unknown>, filter: Filter): Body[] {
  const bytes = encode(session, query, filter, []);
  return Array.from(session.core.overlap(bytes), session.body);
}

/** @internal */
export function cast(session: Session, query: Record<string, unknown>, filter: Filter): CastHit | undefined {
  const bytes = encode(session, query, filter, "shape" in query ? ["angle"] : []);
  const hit = session.core.cast(bytes);
  return hit && Object.assign(readSurface(session, hit), { distance: hit[5] });
}

/** @internal */
export function contacts(session: Session): Contact[] {
  const numbers = session.core.contacts();
  return Array.from({ length: numbers.length / 6 }, (_, index) => {
    const at = 6 * index;
    const [a, b] = [session.body(numbers[at]), session.body(numbers[at + 1])];
    return { a, b, point: vec2At(numbers, at + 2), normal: vec2At(numbers, at + 4) };
  });
}

/** @internal */
export function explode(session: Session, blast: Explosion): { body: Body; impulse: Vec2 }[] {
  const bytes = encode(session, {}, blast, ["position", "radius", "speed"]);
  const numbers = session.core.explode(bytes);
  session.touch();
  return Array.from({ length: numbers.length / 3 }, (_, index) => ({
    body: session.body(numbers[3 * index]),
    impulse: vec2At(numbers, 3 * index + 1),
  }));
}
