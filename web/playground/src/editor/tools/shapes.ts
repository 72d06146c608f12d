/** The tools that draw a body. */

import { simplify, smoothPath } from "../model/curves.ts";
import { add, addPlayer } from "../model/items.ts";
import type { BodyJson, Change, SceneJson, ShapeJson } from "../model/scene.ts";
import {
  boxAround,
  DEGREE,
  distance,
  heading,
  middle,
  minus,
  type Pair,
  plus,
  round,
  tidy,
  turn,
} from "../model/vectors.ts";
import type { Context, Gesture, Outcome, Pointer, Tool } from "./tool.ts";

export const COLOURS = ["#e8482b", "#f4b53f", "#2fa98c", "#3f7fe8", "#8b5cf6", "#ec6aa8"];
/** Of fixed bodies. It shows on light and on dark. */
export const GROUND = "#5d6494";
/** How closely a freehand stroke is followed, in CSS pixels. */
const [CURVE_TOLERANCE, OUTLINE_TOLERANCE] = [3.5, 4];

const MOVING: [string, string] = ["dynamic", "Moving"];
const FIXED: [string, string] = ["fixed", "Fixed"];

function solid(type: string, position: Pair, shape: ShapeJson, more: BodyJson = {}): Change {
  return (scene: SceneJson) => {
    if (type === "fixed") return add(scene, "bodies", { type, position, shape, fill: GROUND });
    const before = scene.bodies?.filter((body) => body.type !== "fixed").length ?? 0;
    return add(scene, "bodies", { position, shape, ...more, fill: COLOURS[before % COLOURS.length] });
  };
}

function thin(position: Pair, shape: ShapeJson): Change {
  return (scene) => add(scene, "bodies", { type: "fixed", position, shape, stroke: GROUND, lineWidth: 3 });
}

const from = (origin: Pair, points: Pair[]) => points.map((point) => tidy(minus(point, origin)));

/** From one corner to the other; with Shift, a square. A drag along a line of the grid makes a plank. */
export function boxBetween(start: Pair, pointer: Pointer): { position: Pair; size: Pair } {
  let span = minus(pointer.snap.point(pointer.at), start);
  const side = Math.max(...span.map(Math.abs));
  if (pointer.shift) span = span.map((each) => (each < 0 ? -side : side)) as Pair;
  const size = tidy(span).map((each) => Math.abs(each) || pointer.snap.step) as Pair;
  return { position: tidy(middle(start, plus(start, span))), size };
}

/** Gathers a stroke, and gives the few points that make its shape. */
function freehand(
  { scale }: Context,
  press: Pointer,
  tolerance: number,
  make: (points: Pair[]) => Outcome,
): Gesture {
  const stroke = [press.at];
  const digits = scale > 2 ? 1 : 0;
  return {
    drag({ at, snap }) {
      stroke.push(at);
      const points = simplify(stroke, tolerance / scale).map((point) => tidy(point, digits));
      for (const end of [0, points.length - 1]) points[end] = snap.corner(points[end]) ?? points[end];
      return { ...make(points), guide: stroke };
    },
  };
}

function chain(points: Pair[], isClosed: boolean): Outcome {
  if (points.length < 2 || distance(points[0], points[1]) === 0) return {};
  const local = from(points[0], points);
  const last = minus(points[points.length - 1], points[points.length - 2]);
  const shape =
    points.length === 2
      ? { type: "line", from: local[0], to: local[1] }
      : { type: "chain", points: local, closed: isClosed || undefined };
  return {
    change: thin(points[0], shape),
    label: `${round(distance(last), 0)} px, ${round(heading(last) / DEGREE, 0)}°`,
  };
}

export const line: Tool = {
  name: "Line",
  key: "l",
  icon: "M3 7l18 10",
  hint: "Drag out a ramp, or tap each corner of a chain.",
  begin(_, press) {
    const start = press.snap.point(press.at);
    return {
      drag({ at, snap, shift }) {
        const angle = Math.round(heading(minus(at, start)) / (15 * DEGREE)) * 15 * DEGREE;
        const end = shift ? plus(start, turn([snap.length(distance(at, start)), 0], angle)) : snap.point(at);
        return chain([start, end], false);
      },
    };
  },
  through: (_, points, isClosed) => chain(points, isClosed),
};

function smooth(points: Pair[]): Outcome {
  if (points.length < 2 || distance(points[0], points[1]) === 0) return {};
  return { change: thin(points[0], { type: "path", data: smoothPath(from(points[0], points)) }) };
}

export const curve: Tool = {
  name: "Curve",
  key: "c",
  icon: "M3 5c1 9 4 14 8 14s4-9 10-9",
  hint: "Draw a track freehand, or tap the points that it goes through.",
  begin: (context, press) => freehand(context, press, CURVE_TOLERANCE, smooth),
  through: (_, points, isClosed) => smooth(isClosed ? [...points, points[0]] : points),
};

function disc(option: string, position: Pair, shape: ShapeJson): Change {
  if (option === "player") return (scene) => addPlayer(scene, { position, shape, image: "cat" });
  if (option !== "stream") return solid(option, position, shape, { bounce: 0.5 });
  // The spread keeps them from landing on each other in a column.
  const emitter = { rate: 5, recycle: true, spread: [4, 0], fills: COLOURS.slice(0, 3) };
  return (scene) => add(scene, "emitters", { body: { position, shape, bounce: 0.3 }, ...emitter });
}

export const ball: Tool = {
  name: "Ball",
  key: "b",
  icon: "M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
  hint: "Tap for a ball, or drag from its centre to its edge.",
  hints: {
    stream: "Tap where the balls should pour from.",
    player: "Tap for a cat. Arrow keys walk, and Space jumps.",
  },
  options: () => [MOVING, FIXED, ["stream", "Stream"], ["player", "Player"]],
  begin({ option }, press) {
    const centre = press.snap.point(press.at);
    const make = (radius: number): Outcome => ({
      change: disc(option, centre, { type: "circle", radius }),
      label: `radius ${radius}`,
    });
    return {
      // Half steps, so that its width is whole ones.
      drag: ({ at, snap }) => make(Math.max(snap.length(2 * distance(at, centre)), snap.step) / 2),
      tap: () => make(option === "stream" ? 5 : 15),
    };
  },
};

export const box: Tool = {
  name: "Box",
  key: "r",
  icon: "M4 6h16v12H4z",
  hint: "Tap for a crate, or drag from corner to corner.",
  options: () => [MOVING, FIXED],
  begin({ option }, press) {
    const start = press.snap.point(press.at);
    const make = (position: Pair, size: Pair): Outcome => ({
      change: solid(option, position, { type: "box", size }),
      label: size.join(" × "),
    });
    return {
      drag(pointer) {
        const { position, size } = boxBetween(start, pointer);
        return make(position, size);
      },
      tap: () => make(start, [40, 40]),
    };
  },
};

function outline(type: string, points: Pair[]): Outcome {
  if (points.length < 3) return { advice: "A polygon needs three corners." };
  const { min, max } = boxAround(points);
  const centre = tidy(middle(min, max), 0);
  return { change: solid(type, centre, { type: "polygon", points: from(centre, points) }) };
}

export const polygon: Tool = {
  name: "Polygon",
  key: "p",
  icon: "M11 3l10 7-4 11-6-5-7 2z",
  hint: "Tap each corner, or draw an outline freehand.",
  options: () => [MOVING, FIXED],
  begin: (context, press) =>
    freehand(context, press, OUTLINE_TOLERANCE, (points) => {
      // A stroke that comes back to its start seldom stops right on it.
      const overshoots = distance(points[0], points[points.length - 1]) < 2 * press.reach;
      return outline(context.option, overshoots ? points.slice(0, -1) : points);
    }),
  through: ({ option }, points) => outline(option, points),
};
