/** The grips round a selection, and what dragging each one does. */

import type { Outline } from "../board/sketch.ts";
import { cornersOfBody, moveCorner } from "../model/corners.ts";
import { attach, pivot, TURNING } from "../model/links.ts";
import { resolver } from "../model/names.ts";
import {
  type BodyJson,
  bodyOf,
  type Item,
  isMoving,
  type LinkJson,
  linkOf,
  onlyShape,
  shapesOf,
} from "../model/scene.ts";
import { canStretch, PINS, resize, rotate } from "../model/transform.ts";
import {
  DEGREE,
  distance,
  dot,
  fromFrame,
  heading,
  middle,
  minus,
  type Pair,
  pairOf,
  plus,
  round,
  stretch,
  tidy,
  times,
  turn,
} from "../model/vectors.ts";
import { FORCE_LENGTH, LAUNCH_TIME, launchTo, vectorTo } from "./launch.ts";
import { endAt } from "./links.ts";
import type { Context, Outcome, Pointer } from "./tool.ts";

export interface Handle {
  kind: "resize" | "turn" | "corner" | "insert" | "launch" | "force" | "end";
  at: Pair;
  /** Where the line that leads to it starts. */
  stem?: Pair;
  drag(pointer: Pointer, press: Pointer): Outcome;
}

/** In CSS pixels: the gap between a body and its frame, and from there to the grips on stems. */
const [GAP, WIDE_GAP, STEM] = [5, 14, 26];
/** A shape is edited as a whole if it has more corners, or until a zoom parts them by this many CSS pixels. */
const [MOST_CORNERS, CLOSEST_CORNERS] = [200, 20];
const SIDES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y): Pair => [x, y])).filter((it) => distance(it));

/** The frame that is drawn round the selection, or undefined if its corners say it all. */
export function frameAround(context: Context): Outline | undefined {
  const { scene, sketch, selection, scale } = context;
  if (!selection.some((item) => bodyOf(scene, item))) return undefined;
  const corners = editableCorners(context);
  if (corners.length === 2 && onlyShape(bodyOf(scene, selection[0]))?.type === "line") return undefined;
  const outline = sketch.outlineAround(selection);
  const gap = pairOf((corners.length > 0 ? WIDE_GAP : GAP) / scale);
  return { ...outline, min: minus(outline.min, gap), max: plus(outline.max, gap) };
}

function editableCorners({ scene, selection: [item, other], scale }: Context): Pair[] {
  const corners = other || item.list === "grids" ? [] : cornersOfBody(bodyOf(scene, item) ?? {});
  if (corners.length <= 2) return corners;
  const length = corners.slice(1).reduce((sum, at, index) => sum + distance(at, corners[index]), 0);
  return corners.length <= MOST_CORNERS && (length * scale) / (corners.length - 1) >= CLOSEST_CORNERS
    ? corners
    : [];
}

export function handlesOf(context: Context): Handle[] {
  const { scene, selection } = context;
  const [item, other] = selection;
  if (!item) return [];
  const [body, link] = other ? [] : [bodyOf(scene, item), linkOf(scene, item)];
  if (link) return linkHandles(context, item, link);
  if (!selection.some((each) => bodyOf(scene, each))) return [];
  const own = body ? [...cornerHandles(context, item, body), ...arrowHandles(context, item, body)] : [];
  const isPlainBall = onlyShape(body)?.type === "circle" && !body?.image;
  return [...resizeHandles(context, body), ...(isPlainBall ? [] : [turnHandle(context)]), ...own];
}

function pointOn(outline: Outline, side: Pair): Pair {
  const { min, max } = outline;
  return fromFrame(outline, plus(middle(min, max), stretch(minus(max, min), times(side, 0.5))));
}

function resizeHandles(context: Context, body: BodyJson | undefined): Handle[] {
  const { sketch, selection } = context;
  const [frame, outline] = [frameAround(context), sketch.outlineAround(selection)];
  const shapes = body && shapesOf(body);
  if (!frame || shapes?.some(({ type }) => type === "plane") || (shapes?.length === 0 && !body?.image))
    return [];
  const size = minus(outline.max, outline.min);
  const isSingle = body && selection[0].list !== "grids";
  const stretches = isSingle && shapes?.length !== 0 && canStretch(body);
  // A ball grows about its centre, so that only its radius changes.
  const isCentred = isSingle && onlyShape(body)?.type === "circle";
  // On a thin body, the corners would crowd the ends.
  const isThin =
    stretches && Math.min(...size) * context.scale < STEM && Math.max(...size) * context.scale > STEM;
  const sides = SIDES.filter(
    (side) => (side.includes(0) ? stretches : !isThin) && distance(stretch(side, size)) > 0,
  );
  return sides.map((side) => ({
    kind: "resize",
    at: pointOn(frame, side),
    drag({ at, snap, shift }, press) {
      const reach = stretch(side, size);
      const pulled = plus(reach, times(turn(minus(at, press.at), -outline.angle), isCentred ? 2 : 1));
      const factor = (length: number, wanted: number) => Math.max(snap.length(wanted), snap.step) / length;
      const [longest, along] = [Math.max(...size), dot(pulled, reach) / dot(reach, reach)];
      const by =
        stretches && !shift
          ? (size.map((length, axis) =>
              reach[axis] ? factor(length, pulled[axis] * side[axis]) : 1,
            ) as Pair)
          : pairOf(factor(longest, longest * along));
      const anchor = { position: pointOn(outline, times(side, isCentred ? 0 : -1)), angle: outline.angle };
      return {
        change(scene) {
          const resized = bodyOf(scene, selection[0]);
          if (resized && shapes?.length === 0) resized.imageSize ??= size;
          return resize(scene, selection, by, anchor);
        },
        label: tidy(stretch(size, by), 0).join(" × "),
      };
    },
  }));
}

function turnHandle(context: Context): Handle {
  const { sketch, selection, scale } = context;
  const outline = sketch.outlineAround(selection);
  const [centre, frame] = [pointOn(outline, [0, 0]), frameAround(context)];
  const [from, to] = frame ? [] : editableCorners(context);
  const stem = frame ? pointOn(frame, [0, -1]) : centre;
  const angle = frame ? frame.angle : heading(minus(to, from));
  return {
    kind: "turn",
    at: plus(stem, turn([0, -STEM / scale], angle)),
    stem,
    drag({ at, snap }, press) {
      const wanted = snap.angle(angle + heading(minus(at, centre)) - heading(minus(press.at, centre)));
      return {
        change: (scene) => rotate(scene, selection, wanted - angle, centre),
        label: `${round(heading(turn([1, 0], wanted)) / DEGREE, 1)}°`,
      };
    },
  };
}

function cornerHandles(context: Context, item: Item, body: BodyJson): Handle[] {
  const { selection, scale } = context;
  const [corners, shape] = [editableCorners(context), onlyShape(body)];
  const isClosed = shape?.type === "polygon" || Boolean(shape?.closed);
  const neighbour = (index: number) => corners[isClosed ? (index + corners.length) % corners.length : index];
  const handle = (kind: "corner" | "insert", at: Pair, index: number): Handle => ({
    kind,
    at,
    drag(pointer) {
      const to = pointer.snap.point(pointer.at, selection);
      const canGo = kind === "corner" && shape?.points && corners.length > (isClosed ? 3 : 2);
      const isMerged =
        canGo &&
        [neighbour(index - 1), neighbour(index + 1)].some(
          (it) => it && distance(it, pointer.at) < pointer.reach,
        );
      return {
        change(scene) {
          const edited = bodyOf(scene, item) as BodyJson;
          if (isMerged) return void onlyShape(edited)?.points?.splice(index, 1);
          if (kind === "insert") onlyShape(edited)?.points?.splice(index, 0, [0, 0]);
          return moveCorner(edited, index, to);
        },
        label: isMerged ? "Remove this corner" : to.join(", "),
      };
    },
  });
  return corners.flatMap((at, index) => {
    const next = shape?.points && neighbour(index + 1);
    const hasRoom = next && distance(at, next) * scale > 3 * STEM;
    return [handle("corner", at, index), ...(hasRoom ? [handle("insert", middle(at, next), index + 1)] : [])];
  });
}

function arrowHandles(context: Context, item: Item, body: BodyJson): Handle[] {
  const [position, velocity] = [pairOf(body.position), pairOf(body.velocity)];
  const handles: Handle[] = [];
  if (isMoving(body)) {
    const frame = frameAround(context) ?? context.sketch.outline(item);
    const stem = distance(velocity) > 0 ? undefined : pointOn(frame, [1, 0]);
    handles.push({
      kind: "launch",
      at: stem
        ? plus(stem, turn([STEM / context.scale, 0], frame.angle))
        : plus(position, times(velocity, LAUNCH_TIME)),
      stem,
      drag: (pointer) => launchTo(context, item, pointer),
    });
  }
  if (body.field?.acceleration) {
    handles.push({
      kind: "force",
      at: plus(position, times(pairOf(body.field.acceleration), FORCE_LENGTH)),
      drag(pointer) {
        const acceleration = vectorTo(pointer, position, FORCE_LENGTH) ?? [0, 0];
        return {
          change: (scene) => void Object.assign(bodyOf(scene, item)?.field ?? {}, { acceleration }),
          label: `${round(distance(acceleration), 0)} px/s²`,
        };
      },
    });
  }
  return handles;
}

function linkHandles(context: Context, item: Item, link: LinkJson): Handle[] {
  const { scene, sketch } = context;
  const [find, ends] = [resolver(scene), sketch.ends(item)];
  const [a, b] = [find(link.a), find(link.b)];
  const edited = (scene: Context["scene"]) => linkOf(scene, item) as LinkJson;
  if (TURNING.includes(link.type ?? "")) return [];
  if (PINS.includes(link.type ?? "")) {
    if (!a || (!b && typeof link.b === "string")) return [];
    const frames = [sketch.frame(a), b && sketch.frame(b)] as const;
    const drag = ({ at, snap }: Pointer): Outcome => ({
      change: (scene) => pivot(edited(scene), snap.point(at), ...frames),
    });
    return [{ kind: "end", at: ends[0], drag }];
  }
  const handles = (["a", "b"] as const).map(
    (side, index): Handle => ({
      kind: "end",
      at: ends[index],
      drag(pointer) {
        const end = endAt(context, pointer, index === 0 ? b : a);
        if (side === "a" && !end.on) return { advice: "This end must be on a body." };
        return { change: (scene) => attach(scene, edited(scene), side, end) };
      },
    }),
  );
  const wheels = (link.over ?? []).map(
    (wheel, index): Handle => ({
      kind: "end",
      at: pairOf(wheel),
      drag: ({ at, snap }) => ({
        change: (scene) => void edited(scene).over?.splice(index, 1, snap.point(at)),
      }),
    }),
  );
  return [...handles, ...wheels];
}

/** The nearest in reach. In a small body they would leave nothing to move it by, so its middle counts too. */
export function handleAt(context: Context, { at, reach }: Pointer): Handle | undefined {
  const away = (handle: Handle) => distance(handle.at, at);
  const nearest = handlesOf(context)
    .sort((a, b) => away(a) - away(b))
    .at(0);
  if (!nearest || away(nearest) > reach) return undefined;
  if (nearest.kind === "end" || nearest.kind === "insert") return nearest;
  return away(nearest) <= distance(at, centreOf(context)) ? nearest : undefined;
}

export function centreOf({ sketch, selection }: Pick<Context, "sketch" | "selection">): Pair {
  return pointOn(sketch.outlineAround(selection), [0, 0]);
}
