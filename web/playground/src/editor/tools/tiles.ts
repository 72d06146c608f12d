/** The tool that paints a map of tiles. */

import { add } from "../model/items.ts";
import { type BodyJson, bodyOf, type Item, itemsOf, onlyShape, type SceneJson } from "../model/scene.ts";
import { cellAt, cellsBetween, isTiles, paint } from "../model/tiles.ts";
import { boxAround, contains, type Pair } from "../model/vectors.ts";
import { GROUND } from "./shapes.ts";
import type { Outcome, Pointer, Tool } from "./tool.ts";

/** The side of a new map's cells, in px. */
const CELL = 40;
/** In cells. Seen from far enough away, one stroke would ask for more of them than memory holds. */
const FURTHEST = 300;
const BRUSHES: [string, string][] = [
  ["#", "Solid"],
  ["/", "Up"],
  ["\\", "Down"],
  ["-", "One-way"],
  [" ", "Erase"],
];

/** The selected map, or else the scene's last. */
function mapOf(scene: SceneJson, selection: Item[]): Item | undefined {
  const isMap = (item: Item) => item.list === "bodies" && isTiles(bodyOf(scene, item));
  return selection.find(isMap) ?? itemsOf(scene).findLast(isMap);
}

function newMap([x, y]: Pair): BodyJson {
  const position = [x, y].map((each) => Math.floor(each / CELL) * CELL);
  return {
    type: "fixed",
    position,
    shape: { type: "tiles", size: [CELL, CELL], rows: [] },
    fill: GROUND,
    lineWidth: 3,
  };
}

/** The map that a press here would paint. */
export function mapToPaint(scene: SceneJson, selection: Item[], at: Pair): BodyJson {
  const item = mapOf(scene, selection);
  return (item && bodyOf(scene, item)) ?? newMap(at);
}

export const tiles: Tool = {
  name: "Tiles",
  key: "t",
  icon: "M3 12h18v9H3zM12 21V3h9v9",
  hint: "Tap or drag to paint cells. The map grows to take them.",
  options(scene, selection) {
    const map = mapToPaint(scene, selection, [0, 0]);
    const own = Object.keys({ ...onlyShape(map)?.kinds, ...(map.tileLooks as object) });
    const others = own.filter((kind) => !BRUSHES.some(([brush]) => brush === kind));
    return [...BRUSHES, ...others.map((kind): [string, string] => [kind, kind])];
  },
  begin({ scene, selection, option }, press) {
    const [item, map] = [mapOf(scene, selection), mapToPaint(scene, selection, press.at)];
    const cells = [cellAt(map, press.at)];
    const rows = onlyShape(map)?.rows ?? [];
    const extent = boxAround([[0, 0], ...rows.map((row, index): Pair => [row.length, index])]);
    const drag = ({ at }: Pointer): Outcome => {
      if (!item && option === " ") return { advice: "There are no tiles to erase." };
      const cell = cellAt(map, at);
      if (!contains(extent, cell, FURTHEST) || !contains(extent, cells[0], FURTHEST)) {
        return { advice: `A stroke reaches at most ${FURTHEST} cells beyond the map. Zoom in.` };
      }
      cells.push(...cellsBetween(cells[cells.length - 1], cell).slice(1));
      return {
        change(scene) {
          const chosen = item ? [item] : add(scene, "bodies", structuredClone(map));
          paint(bodyOf(scene, chosen[0]) as BodyJson, cells, option);
          return chosen;
        },
      };
    };
    return { drag, tap: drag };
  },
};
