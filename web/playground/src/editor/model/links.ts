/** Springs and joints, from the two places where a drag began and ended. */

import { type Member, nameOf } from "./names.ts";
import { type LinkJson, put, type SceneJson } from "./scene.ts";
import { PINS } from "./transform.ts";
import { distance, type Frame, minus, type Pair, round, tidy, toFrame, turn, unit } from "./vectors.ts";

/** A point of the scene, and the body that it is on, if any. */
export interface End {
  at: Pair;
  on?: { body: Member; frame: Frame; isDynamic: boolean; radius?: number };
}

/** Joints that act on two bodies' angles, and have no anchors. */
export const TURNING = ["gear", "angularSpring"];
/** How far above the higher of its ends a new pulley's wheels are, in px. */
const PULLEY_HEIGHT = 100;

function anchorOf({ at, on }: End): Pair | undefined {
  const anchor = on && tidy(toFrame(on.frame, at));
  return anchor && distance(anchor) > 0 ? anchor : undefined;
}

export function attach(scene: SceneJson, link: LinkJson, side: "a" | "b", end: End): undefined {
  put(link, side, end.on ? nameOf(scene, end.on.body) : tidy(end.at));
  if (!TURNING.includes(link.type ?? "")) put(link, side === "a" ? "anchorA" : "anchorB", anchorOf(end));
}

/** Moves the pivot of a hinge or its like, and leaves the bodies that it joins. */
export function pivot(link: LinkJson, at: Pair, a: Frame, b?: Frame): undefined {
  if (!b) link.b = tidy(at);
  else if (link.anchorB) link.anchorB = tidy(toFrame(b, at));
  const anchor = tidy(toFrame(a, at));
  // A hinge to a point finds its own anchor.
  const isImplied = !b && link.type === "hinge" && !link.anchorA;
  if (!isImplied && (link.anchorA || distance(anchor) > 0)) link.anchorA = anchor;
}

/** `type` is a joint's, or `"spring"`. `from` is on a body. */
export function makeLink(scene: SceneJson, type: string, from: End, to: End): LinkJson {
  const link = (type === "spring" ? { a: "", b: "" } : { type, a: "", b: "" }) as LinkJson;
  if (PINS.includes(type) && from.on) {
    link.a = nameOf(scene, from.on.body);
    link.b = to.on ? nameOf(scene, to.on.body) : tidy(to.at);
    const slides = type === "slider" || type === "wheel";
    pivot(link, slides ? from.on.frame.position : to.at, from.on.frame, to.on?.frame);
    const axis = unit(turn(minus(to.at, from.at), -(to.on?.frame.angle ?? 0)));
    if (type === "slider" && distance(axis) > 0) link.axis = tidy(axis, 3);
    return link;
  }
  attach(scene, link, "a", from);
  attach(scene, link, "b", to);
  if (type === "spring") {
    // Slacker than the default, which would hardly be seen to move.
    Object.assign(link, { length: round(distance(from.at, to.at), 0), frequency: 1, dampingRatio: 0.1 });
  } else if (type === "gear") {
    // Wheels in mesh turn opposite ways, and the smaller faster.
    link.ratio = from.on?.radius && to.on?.radius ? round(-to.on.radius / from.on.radius, 3) : -1;
  } else if (type === "pulley") {
    const top = Math.min(from.at[1], to.at[1]) - PULLEY_HEIGHT;
    link.over = [tidy([from.at[0], top]), tidy([to.at[0], top])];
  }
  return link;
}
