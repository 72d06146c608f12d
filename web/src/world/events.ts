/** Turns the engine's report of a step into events. */

import { type Vec2, vec2At } from "../geometry.ts";
import type { Body } from "./body.ts";
import type { AnyData } from "./data.ts";
import type { Joint } from "./link.ts";
import type { Session } from "./session.ts";

interface Pair<Data> {
  a: Body<Data>;
  b: Body<Data>;
}

export interface Hit<Data = AnyData> extends Pair<Data> {
  /** Seconds into the step. */
  time: number;
  point: Vec2;
  /** Points from `a` to `b`. */
  normal: Vec2;
  /** How fast the two were closing, in px/s. */
  speed: number;
  impulse: number;
}

interface Crossing<Data> {
  sensor: Body<Data>;
  body: Body<Data>;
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
  contactBegin: Pair<Data>;
  contactEnd: Pair<Data>;
  sensorEnter: Crossing<Data>;
  sensorExit: Crossing<Data>;
}

type LoneEvents<Data> = Record<"sleep" | "wake" | "leftView" | "vanished", { body: Body<Data> }>;

export interface WorldEvents<Data = AnyData> extends PairEvents<Data>, LoneEvents<Data> {
  jointBroken: { joint: Joint<Data> };
  beforeStep: Step;
  afterStep: Step;
}

/** A body's own events. In those about two bodies, `other` is the one that isn't listening. */
export type BodyEvents<Data = AnyData> = LoneEvents<Data> & {
  [Type in keyof PairEvents<Data>]: PairEvents<Data>[Type] & { other: Body<Data> };
};

// The order is that of `Record` in `report.rs`.
const PAIR_EVENTS = ["hit", "contactBegin", "contactEnd", "sensorEnter", "sensorExit"] as const;
export const BODY_EVENTS = [...PAIR_EVENTS, "sleep", "wake", "leftView", "vanished"] as const;
export const ENGINE_EVENTS = [...BODY_EVENTS, "jointBroken"] as const;
export const WORLD_EVENTS = [...ENGINE_EVENTS, "beforeStep", "afterStep"] as const;
const [ADDED, REMOVED] = [ENGINE_EVENTS.length, ENGINE_EVENTS.length + 1];

interface Pending {
  type: (typeof ENGINE_EVENTS)[number];
  event: object;
  bodies: Body[];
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
  for (const { type, event, bodies } of pending) {
    const isCurrent = () => session.epoch === epoch && bodies.every((body) => body.exists || gone.has(body));
    world.emit(type, event as never, errors, isCurrent);
    if (type === "jointBroken") continue;
    bodies.forEach((body, side) => {
      if (body.handlers(type).length === 0) return;
      const own = bodies.length === 2 ? { ...event, other: bodies[1 - side] } : event;
      body.emit(type, own as never, errors, isCurrent);
    });
  }
}

function readEvent(session: Session, type: Pending["type"], report: Float64Array, at: number): Pending {
  if (type === "jointBroken") return { type, event: { joint: session.joint(report[at]) }, bodies: [] };
  const a = session.body(report[at]);
  if (!(PAIR_EVENTS as readonly string[]).includes(type)) return { type, event: { body: a }, bodies: [a] };
  const b = session.body(report[at + 1]);
  const time = report[at + 2];
  let event: object = { a, b };
  if (type === "hit") {
    const [point, normal] = [vec2At(report, at + 3), vec2At(report, at + 5)];
    event = { a, b, time, point, normal, speed: report[at + 7], impulse: report[at + 8] };
  } else if (type === "sensorEnter" || type === "sensorExit") {
    event = { sensor: a, body: b, time };
  }
  return { type, event, bodies: [a, b] };
}
