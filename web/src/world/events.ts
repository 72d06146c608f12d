/** Turns the engine's report of a step into events. */

import { type Vec2, vec2At } from "../geometry.ts";
import type { Body } from "./body.ts";
import type { AnyData } from "./data.ts";
import type { Joint } from "./link.ts";
import type { Session } from "./session.ts";
import { type Cell, type ShapeName, withCell } from "./touches.ts";

interface Pair<Data> {
  a: Body<Data>;
  b: Body<Data>;
  shapeA: ShapeName;
  shapeB: ShapeName;
  /** If either body is a tile map. */
  cell?: Cell;
}

interface Touch<Data> extends Pair<Data> {
  /** Points from `a` to `b`; in a body's own event, at that body. */
  normal: Vec2;
}

export interface Hit<Data = AnyData> extends Touch<Data> {
  /** Seconds into the step. */
  time: number;
  point: Vec2;
  /** How fast the two were closing, in px/s. */
  speed: number;
  impulse: number;
}

interface Crossing<Data> {
  sensor: Body<Data>;
  body: Body<Data>;
  sensorShape: ShapeName;
  bodyShape: ShapeName;
  /** If either body is a tile map. */
  cell?: Cell;
  /** Seconds into the step. */
  time: number;
}

interface Step {
  /** Steps taken so far. */
  step: number;
  /** Seconds simulated so far. */
  time: number;
  /** The length of a step, in seconds. */
  dt: number;
}

interface PairEvents<Data> {
  hit: Hit<Data>;
  contactBegin: Touch<Data>;
  contactEnd: Pair<Data>;
  sensorEnter: Crossing<Data>;
  sensorExit: Crossing<Data>;
}

interface LoneEvents<Data> extends Record<"sleep" | "wake" | "leftView", { body: Body<Data> }> {
  vanished: { body: Body<Data>; position: Vec2 };
}

export interface WorldEvents<Data = AnyData> extends PairEvents<Data>, LoneEvents<Data> {
  jointBroken: { joint: Joint<Data> };
  beforeStep: Step;
  afterStep: Step;
}

/** A body's own events. In those about two bodies, `other` is the one that isn't listening. */
export type BodyEvents<Data = AnyData> = LoneEvents<Data> & {
  [Type in keyof PairEvents<Data>]: PairEvents<Data>[Type] & {
    other: Body<Data>;
    shape: ShapeName;
    otherShape: ShapeName;
  };
};

// The order is that of `Record` in `report.rs`.
const PAIR_EVENTS = ["hit", "contactBegin", "contactEnd", "sensorEnter", "sensorExit"] as const;
export const BODY_EVENTS = [...PAIR_EVENTS, "sleep", "wake", "leftView", "vanished"] as const;
export const ENGINE_EVENTS = [...BODY_EVENTS, "jointBroken"] as const;
export const WORLD_EVENTS = [...ENGINE_EVENTS, "beforeStep", "afterStep"] as const;
const [ADDED, REMOVED] = [ENGINE_EVENTS.length, ENGINE_EVENTS.length + 1];

interface Pending {
  type: (typeof ENGINE_EVENTS)[number];
  event: { normal?: Vec2; [key: string]: unknown };
  bodies: Body[];
  shapes?: ShapeName[];
}

/** @internal Brings the handles up to date with the last step, then calls the handlers. */
export function deliverReport(session: Session, errors: unknown[]): void {
  const report = session.core.report();
  const pending: Pending[] = [];
  /** The step itself removed these, so its events may name them. */
  const gone = new Set<Body | undefined>();
  // A record is its kind, a count, and that many numbers. Changes to the world come after the events.
  for (let at = 0; at < report.length; at += 2 + report[at + 1]) {
    const [kind, key] = [report[at], report[at + 2]];
    if (kind < ADDED) {
      pending.push(readEvent(session, ENGINE_EVENTS[kind], report, at + 2));
    } else if (kind === ADDED) {
      if (session.isListening) session.body(key);
      session.edited(key);
    } else if (kind === REMOVED) {
      gone.add(session.bodies.get(key));
      session.forget(key);
    } else {
      session.observer?.teleported(key);
    }
  }

  const { epoch, world } = session;
  for (const { type, event, bodies, shapes } of pending) {
    const isCurrent = () => session.epoch === epoch && bodies.every((body) => body.exists || gone.has(body));
    world.emit(type, event as never, errors, isCurrent);
    if (type === "jointBroken") continue;
    bodies.forEach((body, side) => {
      if (body.handlers(type).length === 0) return;
      const own = shapes
        ? { ...event, other: bodies[1 - side], shape: shapes[side], otherShape: shapes[1 - side] }
        : event;
      if (event.normal && side === 0) own.normal = { x: 0 - event.normal.x, y: 0 - event.normal.y };
      body.emit(type, own as never, errors, isCurrent);
    });
  }
}

function readEvent(session: Session, type: Pending["type"], report: Float64Array, at: number): Pending {
  if (type === "jointBroken") return { type, event: { joint: session.joint(report[at]) }, bodies: [] };
  const a = session.body(report[at]);
  if (type === "vanished") return { type, event: { body: a, position: vec2At(report, at + 1) }, bodies: [a] };
  if (!(PAIR_EVENTS as readonly string[]).includes(type)) return { type, event: { body: a }, bodies: [a] };
  const b = session.body(report[at + 1]);
  const shapes = [a.shapeName(report[at + 2]), b.shapeName(report[at + 3])];
  const rest = at + 6;
  const event: Pending["event"] = type.startsWith("sensor")
    ? { sensor: a, body: b, sensorShape: shapes[0], bodyShape: shapes[1], time: report[rest] }
    : { a, b, shapeA: shapes[0], shapeB: shapes[1] };
  if (type === "hit" || type === "contactBegin") event.normal = vec2At(report, rest);
  if (type === "hit") {
    const [time, point] = [report[rest + 2], vec2At(report, rest + 3)];
    Object.assign(event, { time, point, speed: report[rest + 5], impulse: report[rest + 6] });
  }
  return { type, event: withCell(event, report, at + 4), bodies: [a, b], shapes };
}
