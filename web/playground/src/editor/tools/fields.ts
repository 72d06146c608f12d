/** The tool that draws a region of wind, water or attraction. */

import { add } from "../model/items.ts";
import type { ShapeJson } from "../model/scene.ts";
import { distance, type Pair } from "../model/vectors.ts";
import { boxBetween } from "./shapes.ts";
import type { Outcome, Tool } from "./tool.ts";

/** Each is strong enough to lift a new ball against the default gravity. */
const KINDS: Record<string, { field: object; fill: string }> = {
  Wind: { field: { acceleration: [0, -1500] }, fill: "#2fa98c" },
  Water: { field: { density: 2, drag: 3 }, fill: "#3f7fe8" },
  Magnet: { field: { attraction: 2000, falloff: 0 }, fill: "#8b5cf6" },
};

export const field: Tool = {
  name: "Field",
  key: "f",
  icon: "M3 8h11a2.5 2.5 0 1 0-2.5-3M3 12h15a3 3 0 1 1-3 3.5M3 16h7",
  hint: "Drag out the region that it acts in.",
  options: () => Object.keys(KINDS).map((kind) => [kind, kind]),
  begin({ option }, press) {
    const start = press.snap.point(press.at);
    const make = (position: Pair, shape: ShapeJson, label: string): Outcome => ({
      change: (scene) =>
        add(scene, "bodies", { type: "fixed", position, sensor: true, shape, ...KINDS[option], alpha: 0.3 }),
      label,
    });
    const disc = (radius: number) => make(start, { type: "circle", radius }, `radius ${radius}`);
    const region = (position: Pair, size: Pair) => make(position, { type: "box", size }, size.join(" × "));
    return {
      drag(pointer) {
        const { at, snap } = pointer;
        if (option === "Magnet") return disc(Math.max(snap.length(distance(at, start)), snap.step));
        const { position, size } = boxBetween(start, pointer);
        return region(position, size);
      },
      tap: () => (option === "Magnet" ? disc(80) : region(start, [120, 120])),
    };
  },
};
