/** Dragging out a velocity, and the other arrows that stand for a vector. */

import { type BodyJson, bodyOf, type Item, isMoving, put } from "../model/scene.ts";
import { DEGREE, distance, heading, minus, type Pair, pairOf, round, tidy, times } from "../model/vectors.ts";
import type { Context, Outcome, Pointer, Tool } from "./tool.ts";

/** A velocity's arrow is as long as the body would go in this time, in seconds. */
export const LAUNCH_TIME = 0.2;
/** An acceleration's arrow has this many pixels to a px/s². */
export const FORCE_LENGTH = 0.04;

/** The vector whose arrow ends at the pointer. Back at its start, there is none. */
export function vectorTo({ at, reach, snap }: Pointer, start: Pair, length: number): Pair | undefined {
  if (distance(at, start) < reach) return undefined;
  // Aiming needs finer steps than placing does.
  const unit = snap.step > 1 ? 10 : 1;
  return times(tidy(times(minus(at, start), 1 / length / unit), 0), unit);
}

export function launchTo({ scene }: Context, item: Item, pointer: Pointer): Outcome {
  const velocity = vectorTo(pointer, pairOf(bodyOf(scene, item)?.position), LAUNCH_TIME);
  return {
    change: (scene) => void put(bodyOf(scene, item) as BodyJson, "velocity", velocity),
    label: velocity
      ? `${round(distance(velocity), 0)} px/s, ${round(heading(velocity) / DEGREE, 0)}°`
      : "At rest",
  };
}

export const launch: Tool = {
  name: "Launch",
  key: "a",
  icon: "M3 18a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M10 14L20 4M13 4h7v7",
  hint: "Drag from a moving body, the way that it should go.",
  begin(context, { at, reach }) {
    const { scene, sketch, selection } = context;
    const item = [...sketch.bodiesAt(at, reach), ...selection].find((each) => {
      const body = bodyOf(scene, each);
      return body && isMoving(body);
    });
    const refuse = () => ({ advice: "Start on a body that moves." });
    if (!item) return { drag: refuse, tap: refuse };
    return { select: [item], drag: (pointer) => launchTo(context, item, pointer) };
  },
};
