import { checkKeys } from "../error.ts";
import { type Angle, type Point, type Vec2, vec2At } from "../geometry.ts";
import type { Body } from "./body.ts";
import type { AnyData } from "./data.ts";
import type { Session } from "./session.ts";

export interface PredictOptions {
  /** How far to look ahead. Default 3. */
  seconds?: number;
  /** As if the body were given this position, velocity or spin now. */
  position?: Point;
  velocity?: Point;
  spin?: Angle;
  /** As if a character were told to jump now. */
  jump?: boolean;
  /** Stops at this many hits. */
  maxHits?: number;
}

export interface Prediction<Data = AnyData> {
  /** The body's position now, after each step, and at each hit. */
  path: Vec2[];
  hits: {
    other: Body<Data>;
    /** Seconds from now. */
    time: number;
    /** Where the body is at that moment. */
    position: Vec2;
    point: Vec2;
    /** Points towards the body. */
    normal: Vec2;
    speed: number;
  }[];
  /** The sensors that it enters. */
  sensors: { sensor: Body<Data>; time: number }[];
}

export interface AimOptions {
  /** The sensor to end in. */
  target: Body;
  /** The line of launch positions to search. By default, where the body is. */
  position?: { from: Point; to: Point };
  /** The line of launch velocities to search. By default, the body's own. */
  velocity?: { from: Point; to: Point };
  /** The longest flight to follow. Default 10. */
  seconds?: number;
  /** The most launches to try. Default 200. */
  tries?: number;
  /** Reaching the target is enough, wherever the body goes next. Default false. */
  onEntry?: boolean;
}

export interface Launch {
  position: Vec2;
  velocity: Vec2;
  /** Seconds until it enters the target. */
  time: number;
}

/** @internal */
export function predict(session: Session, body: Body, options: PredictOptions): Prediction {
  checkKeys(options, ["seconds", "position", "velocity", "spin", "jump", "maxHits"]);
  const bytes = session.encode(options);
  const numbers = session.core.predict(session.keyOf(body, "body"), bytes);
  let at = 3;
  const number = () => numbers[at++];
  const vector = () => ({ x: number(), y: number() });
  return {
    path: Array.from({ length: numbers[0] }, vector),
    hits: Array.from({ length: numbers[1] }, () => ({
      other: session.body(number()),
      time: number(),
      position: vector(),
      point: vector(),
      normal: vector(),
      speed: number(),
    })),
    sensors: Array.from({ length: numbers[2] }, () => ({ sensor: session.body(number()), time: number() })),
  };
}

/** @internal */
export function aim(session: Session, body: Body, options: AimOptions): Launch | undefined {
  checkKeys(options, ["target", "position", "velocity", "seconds", "tries", "onEntry"]);
  const bytes = session.encode(options);
  const launch = session.core.aim(
    session.keyOf(body, "body"),
    session.keyOf(options.target, "target"),
    bytes,
  );
  return launch && { position: vec2At(launch), velocity: vec2At(launch, 2), time: launch[4] };
}
