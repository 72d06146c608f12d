/** The tools that join bodies. */

import { add } from "../model/items.ts";
import { type End, makeLink, TURNING } from "../model/links.ts";
import type { Member } from "../model/names.ts";
import { bodyOf, idOf } from "../model/scene.ts";
import { PINS } from "../model/transform.ts";
import { distance } from "../model/vectors.ts";
import type { Context, Gesture, Outcome, Pointer, Tool } from "./tool.ts";

const JOINTS = ["Hinge", "Rod", "Rope", "Weld", "Slider", "Wheel", "Gear", "Pulley"];

/** On the topmost body that isn't `other`. Near its position, an end goes right to it. */
export function endAt({ scene, sketch }: Context, { at, reach, snap }: Pointer, other?: Member): End {
  const body = sketch.bodiesAt(at, reach / 2).find((each) => {
    const isOther = other && idOf(other) === idOf(each) && other.member === each.member;
    return !isOther && each.list !== "emitters" && !bodyOf(scene, each)?.sensor;
  });
  const on = body && sketch.end(body);
  const isCentral = on && distance(at, on.frame.position) < reach;
  return { at: isCentral ? on.frame.position : snap.point(at), on };
}

function join(context: Context, press: Pointer, type: string): Gesture {
  const start = endAt(context, press);
  const make = (end: End): Outcome => {
    const guide = [start.at, end.at];
    const [from, to] = start.on?.isDynamic ? [start, end] : [end, start];
    if (!from.on?.isDynamic) return { guide, advice: "Start or end on a body that moves." };
    if (type === "gear" || type === "pulley") {
      if (!to.on) return { guide, advice: `A ${type} joins two bodies.` };
    } else if (!PINS.includes(type) && !TURNING.includes(type) && distance(from.at, to.at) === 0) {
      return { advice: "Drag from a body to another, or to a point." };
    }
    const list = type === "spring" ? "springs" : "joints";
    return { guide, change: (scene) => add(scene, list, makeLink(scene, type, from, to)) };
  };
  return {
    drag: (pointer) => make(endAt(context, pointer, start.on?.body)),
    tap: () => make({ at: start.at, on: endAt(context, press, start.on?.body).on }),
  };
}

export const spring: Tool = {
  name: "Spring",
  key: "s",
  icon: "M2 12h3l2-6 3.5 12 3-12 3.5 12 2-6h3",
  hint: "Drag from a body to another, or to a point.",
  begin: (context, press) => join(context, press, "spring"),
};

export const joint: Tool = {
  name: "Joint",
  key: "j",
  icon: "M9 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M10 11l-6 9M14 11l6 9",
  hint: "Drag from a body to another, or to a point.",
  hints: {
    hinge: "Tap a body to pin it, or drag from it to its pivot.",
    weld: "Tap where two bodies overlap, or drag between them.",
    slider: "Drag from a body, the way that it may slide.",
    wheel: "Drag from the wheel to its vehicle.",
    gear: "Drag from one hinged body to another.",
    pulley: "Drag from one weight to the other.",
  },
  options: () => JOINTS.map((name) => [name.toLowerCase(), name]),
  begin: (context, press) => join(context, press, context.option),
};
