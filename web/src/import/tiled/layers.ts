/** Lists a map's layers from the bottom up, each with what its groups pass down to it. */

import type { BodyDef } from "../../scene.ts";
import type { Files } from "./files.ts";
import type { Node, Raw } from "./node.ts";
import { propertiesOf, solidityOf, type Warn } from "./properties.ts";
import type { Pair } from "./shapes.ts";
import type { Tileset } from "./tileset.ts";

const DEEPEST_GROUP = 64;

/** What all of a map's layers are read with. */
export interface Context {
  map: Node;
  cell: Pair;
  tilesets: Tileset[];
  /** The tile sets of the templates that have been opened, by template. */
  templateSets: Map<string, Tileset[]>;
  files: Files;
  warn: Warn;
  /** Whether a tile with no shapes of its own fills its cell. */
  plainTilesAreSolid: boolean;
  /** The keys of a body that has a picture. */
  look: Pick<BodyDef, "pixelated">;
}

export interface Layer {
  node: Node;
  offset: Pair;
  /** 0 if it is hidden. */
  alpha: number;
  /** Its own, over those of its groups. */
  properties: Raw;
  /** Its name, and those of its groups. */
  names: string[];
  isSolid: boolean;
}

export function layersOf(map: Node, warn: Warn): Layer[] {
  const visit = (parent: Layer): Layer[] =>
    parent.node.children("layers", "layer").flatMap((node) => {
      if (parent.names.length > DEEPEST_GROUP) map.fail(`has groups nested more than ${DEEPEST_GROUP} deep`);
      warnOfEffects(node, warn);
      const own = propertiesOf(node);
      const layer: Layer = {
        node,
        offset: [parent.offset[0] + node.number("offsetx", 0), parent.offset[1] + node.number("offsety", 0)],
        alpha: parent.alpha * alphaOf(node),
        properties: { ...parent.properties, ...own },
        names: [node.text("name"), ...parent.names],
        isSolid: solidityOf(own) ?? parent.isSolid,
      };
      return node.text("type") === "group" ? visit(layer) : [layer];
    });
  return visit({ node: map, offset: [0, 0], alpha: 1, properties: {}, names: [], isSolid: true });
}

/** Of a layer or an object. */
export function alphaOf(node: Node): number {
  return node.flag("visible", true) ? Math.min(Math.max(node.number("opacity", 1), 0), 1) : 0;
}

function warnOfEffects(layer: Node, warn: Warn): void {
  const effects = {
    "a tint": !/^#f+$/i.test(layer.colour("tintcolor") ?? "#fff"),
    parallax: layer.number("parallaxx", 1) !== 1 || layer.number("parallaxy", 1) !== 1,
    "a blend mode": (layer.text("mode") || "normal") !== "normal",
    "a repeating image": layer.flag("repeatx") || layer.flag("repeaty"),
  };
  for (const [effect, isUsed] of Object.entries(effects))
    if (isUsed) warn(`${layer.what} has ${effect}, which is ignored`);
}
