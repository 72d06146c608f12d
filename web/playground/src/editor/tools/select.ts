/** The tool that selects and moves, and works the selection's handles. */

import { cornersOfBody } from "../model/corners.ts";
import { bodyOf, type Item, isSame, onlyShape } from "../model/scene.ts";
import { move } from "../model/transform.ts";
import { boxAround, cornersOf, minus, type Pair, pairOf, plus, radiansOf, tidy } from "../model/vectors.ts";
import { handleAt } from "./handles.ts";
import type { Context, Gesture, Pointer, Tool } from "./tool.ts";

const has = (items: Item[], item: Item) => items.some((each) => isSame(each, item));

function marquee({ sketch, selection }: Context, press: Pointer): Gesture {
  const kept = press.shift ? selection : [];
  return {
    select: kept,
    drag({ at }) {
      const box = boxAround([press.at, at]);
      return { select: [...kept, ...sketch.itemsIn(box)], guide: [...cornersOf(box), box.min] };
    },
  };
}

function carry({ scene, sketch, selection }: Context, press: Pointer, under: Item[]): Gesture {
  // What is selected can be dragged even from under something else, though a tap takes the top one.
  const [top] = under;
  const held = under.find((item) => has(selection, item) && !bodyOf(scene, item)?.sensor) ?? top;
  const items = has(selection, held) ? selection : press.shift ? [...selection, held] : [held];
  const body = bodyOf(scene, held);
  const origin = body ? pairOf(body.position) : sketch.ends(held)[1];
  const ends = body
    ? cornersOfBody(body).filter((_, index, all) => index === 0 || index === all.length - 1)
    : [];
  // A level box or a ball lines up by its centre or by an edge, whichever is nearer a line.
  const hasEdges = body && !radiansOf(body.angle) && ["box", "circle"].includes(onlyShape(body)?.type ?? "");
  const marks = [origin, ...(hasEdges ? sketch.corners(held) : [])];
  return {
    select: items,
    drag({ at, snap, shift }) {
      const pulled = minus(at, press.at);
      const meetings = ends.flatMap((end): Pair[] => {
        const corner = snap.corner(plus(end, pulled), items);
        return corner ? [minus(corner, end)] : [];
      });
      const onGrid = pulled.map((by, axis) => {
        const moves = marks.map((mark) => snap.length(mark[axis] + by) - mark[axis]);
        return moves.sort((a, b) => Math.abs(a - by) - Math.abs(b - by))[0];
      });
      const by = meetings[0] ?? (onGrid as Pair);
      if (shift) by[Math.abs(pulled[0]) > Math.abs(pulled[1]) ? 1 : 0] = 0;
      return { change: (scene) => move(scene, items, by), label: tidy(plus(origin, by), 1).join(", ") };
    },
    tap() {
      if (!press.shift) return { select: [top] };
      return {
        select: has(selection, top) ? selection.filter((it) => !isSame(it, top)) : [...selection, top],
      };
    },
  };
}

export const select: Tool = {
  name: "Select",
  key: "v",
  icon: "M5 3l14 9-6.5 1.5L9 20z",
  hint: "Drag a body to move it, or drag round several. Handles resize, turn and launch.",
  begin(context, press) {
    const handle = handleAt(context, press);
    if (handle) return { drag: (pointer) => handle.drag(pointer, press) };
    const under = context.sketch.itemsAt(press.at, press.reach);
    return under.length > 0 ? carry(context, press, under) : marquee(context, press);
  },
};

/** It begins no gesture: the board moves the view. */
export const pan: Tool = {
  name: "Pan",
  key: "h",
  icon: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  hint: "Drag to look around. Scroll or pinch to zoom.",
};
