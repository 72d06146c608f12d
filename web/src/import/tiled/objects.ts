/** The objects of an object layer as bodies. */

import type { BodyDef, Shape } from "../../scene.ts";
import { alphaOf, type Context, type Layer } from "./layers.ts";
import { Node, quote, type Raw } from "./node.ts";
import { BODY_KEYS, keysOf, type NameOf, propertiesOf, solidityOf } from "./properties.ts";
import { angleOf, middleOf, type Pair, placingOf, shapeOf, tidy } from "./shapes.ts";
import { findTile, flipsOf, type Tile, Tileset } from "./tileset.ts";

/** Tiled's colour for the objects of a layer that has none. */
const GREY = "#a0a0a4";

/** An object, with what its template and its tile give it. */
export interface Instance {
  node: Node;
  /** Where its properties come from, the strongest last. */
  sources: Node[];
  tile: Tile | undefined;
}

/** In the order that they are drawn. */
export function instancesOf(layer: Layer, context: Context): Instance[] {
  const instances = layer.node.children("objects", "object").map((own) => instanceOf(own, context));
  if (layer.node.text("draworder") === "index") return instances;
  return instances.sort((a, b) => a.node.number("y", 0) - b.node.number("y", 0));
}

function instanceOf(own: Node, { files, tilesets, templateSets, cell, warn }: Context): Instance {
  const path = own.path("template");
  const file = path ? files.open(path, "template") : undefined;
  if (path && !file)
    warn(`the template ${quote(path)} is not in files, so its objects have only their own keys`);
  const base = file?.child("object");
  // An outline of its own replaces the template's, of whatever sort.
  const outlines = ["polygon", "polyline", "ellipse", "capsule", "point"];
  const inherited = Object.entries(base?.raw ?? {}).filter(
    ([key]) => !(outlines.includes(key) && outlines.some((other) => own.has(other))),
  );
  const node = new Node({ ...Object.fromEntries(inherited), ...own.raw }, own.what, own.file);
  // A template numbers its tile by its own tile set.
  const set = own.has("gid") ? undefined : file?.child("tileset");
  if (set && !templateSets.has(path)) templateSets.set(path, [new Tileset(set, files, warn)]);
  const sets = (set && templateSets.get(path)) ?? tilesets;
  const id = node.whole("gid", 0, 0);
  return {
    node,
    sources: base ? [base, own] : [own],
    tile: id ? findTile(sets, id, cell, own, warn) : undefined,
  };
}

export function bodyOf(
  { node, sources, tile }: Instance,
  layer: Layer,
  context: Context,
  nameOf: NameOf,
): BodyDef {
  const own: Raw = Object.fromEntries(
    sources.flatMap((source) => Object.entries(propertiesOf(source, nameOf))),
  );
  const data: Raw = { ...tile?.properties, ...own };
  const properties = { ...layer.properties, ...data };
  const { middle, shapes, look } = tile
    ? tileObject(node, tile, own, context)
    : plainObject(node, layer, context);
  const [x, y] = placingOf(node)(middle);
  const isSolid = solidityOf(own) ?? layer.isSolid;
  const alpha = layer.alpha * alphaOf(node);
  const tags = new Set([node.text("name"), node.class || tile?.node.class, ...layer.names]);
  const sided = shapes.map((shape) => (properties.oneWay === true ? { ...shape, oneWay: true } : shape));
  return {
    type: "fixed",
    position: tidy([x + layer.offset[0], y + layer.offset[1]]),
    ...(angleOf(node) !== 0 && { angle: angleOf(node) }),
    ...(sided.length === 1 ? { shape: sided[0] } : sided.length > 1 && { shapes: sided }),
    ...(!isSolid && shapes.length > 0 && { sensor: true }),
    ...look,
    ...(alpha < 1 && { alpha }),
    ...keysOf(properties, BODY_KEYS, node, context.warn),
    tags: [...tags].filter((tag): tag is string => Boolean(tag)),
    ...(Object.keys(data).length > 0 && { data }),
  };
}

interface Parts {
  /** The body's position, in the object's own frame. */
  middle: Pair;
  shapes: Shape[];
  look: BodyDef;
}

/** It is drawn as Tiled shows it: an outline, faintly filled. */
function plainObject(node: Node, layer: Layer, { warn }: Context): Parts {
  const middle = middleOf(node);
  const shape = node.has("gid") ? undefined : shapeOf(node, ([x, y]) => [x - middle[0], y - middle[1]], warn);
  const stroke = (layer.node.colour("color") ?? GREY).slice(0, 7);
  return { middle, shapes: shape ? [shape] : [], look: shape ? { fill: `${stroke}40`, stroke } : {} };
}

function tileObject(node: Node, tile: Tile, own: Raw, context: Context): Parts {
  const { set } = tile;
  const box: Pair = [node.number("width", 0) || tile.size[0], node.number("height", 0) || tile.size[1]];
  const { drawn, offset } = set.fit(tile, box);
  const given = set.node.text("objectalignment");
  const alignment = !given || given === "unspecified" ? "bottomleft" : given;
  const side = (low: string, high: string) =>
    (Number(alignment.includes(low)) - Number(alignment.includes(high))) / 2;
  const middle: Pair = [
    box[0] * side("left", "right") + offset[0],
    box[1] * side("top", "bottom") + offset[1],
  ];

  const { flipDiagonal: _, ...flips } = flipsOf(node.number("gid"));
  const imageSize = tidy([Math.abs(drawn[0]), Math.abs(drawn[1])]);
  const look = tile.picture ? { ...tile.picture, imageSize, ...flips, ...context.look } : {};
  // Anything that the object says of how it collides outweighs its tile's being decoration.
  const collides = solidityOf(own) !== undefined || "sensor" in own || own.type === "dynamic";
  if (!collides && !set.isSolid(tile, context.plainTilesAreSolid)) return { middle, shapes: [], look };
  // The tile's properties go to the body, where the object's can replace them.
  const shapes = set.shapes({ ...tile, properties: {} }, drawn, flips, (point) => point);
  return { middle, shapes: shapes.length > 0 ? shapes : [{ type: "box", size: imageSize }], look };
}
