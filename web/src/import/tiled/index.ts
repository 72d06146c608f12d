/** Turns a map that Tiled has saved, as XML or JSON, into a scene. */

import { checkKeys, invalid } from "../../error.ts";
import type { BodyDef, Scene } from "../../scene.ts";
import { Files, parse } from "./files.ts";
import { type Context, type Layer, layersOf } from "./layers.ts";
import { type Node, quote } from "./node.ts";
import { bodyOf, instancesOf } from "./objects.ts";
import { BODY_KEYS, keysOf, type NameOf, propertiesOf } from "./properties.ts";
import type { Pair } from "./shapes.ts";
import { Kinds, tileLayerOf } from "./tile-layer.ts";
import { Tileset, warnOfTransparentColour } from "./tileset.ts";

export interface TiledOptions {
  /** The text of each tile set and template that is in a file of its own, under its name. */
  files?: Readonly<Record<string, string>>;
  /** Told of each thing that is left out or ignored. The default is `console.warn`. */
  onWarning?: (message: string) => void;
  /** The names of the layers and groups that collide. By default, all do. */
  solid?: readonly string[];
  /** Whether a tile with no collision shapes fills its cell. Default `true`. */
  fillCells?: boolean;
  /** Whether images are drawn as pixel art. Default `true`. */
  pixelated?: boolean;
}

/** The largest side of a scene's view, in px. */
const LARGEST_VIEW = 1e6;
/** In characters. A name or a tag takes 1,000 bytes. */
const LONGEST_NAME = 200;

/** Each tile layer becomes a tile map, and each object a body. Positions are Tiled's own. */
export function fromTiled(text: string, options: TiledOptions = {}): Scene {
  const context = open(text, options);
  const { map, cell, warn } = context;
  const layers = layersOf(map, warn);
  if (options.solid) chooseSolid(layers, options.solid);
  const instances = new Map(layers.map((layer) => [layer, instancesOf(layer, context)]));
  const objects = [...instances.values()].flat().map(({ node }) => node);
  const pictures = layers.map(({ node }) => node).filter((node) => node.text("type") !== "objectgroup");
  const names = nameAll(objects, pictures);
  const byId = new Map(objects.map((node) => [node.number("id", -1), names.get(node)]));
  const nameOf: NameOf = (id) => byId.get(id);

  const kinds = new Kinds(context);
  const isInfinite = map.flag("infinite");
  const nominal = ["width", "height"].map(
    (side, axis) => map.whole(side, 0, isInfinite ? 0 : undefined) * cell[axis],
  );
  const filled = [0, 0];
  const bodies = layers.flatMap((layer): BodyDef[] => {
    const { node } = layer;
    const type = node.text("type");
    if (type === "objectgroup") {
      const own = instances.get(layer) ?? [];
      return own.map((each) => ({ name: names.get(each.node), ...bodyOf(each, layer, context, nameOf) }));
    }
    const finish = (body: BodyDef, more?: object) => [
      {
        name: names.get(node),
        ...layerBody(layer, body, { ...propertiesOf(node, nameOf), ...more }, context),
      },
    ];
    if (type === "tilelayer") {
      const { body, tiles, bounds } = tileLayerOf(layer, context, kinds);
      if (isInfinite && bounds[0].some((side) => side < 0))
        warn(`${node.what} begins at ${bounds[0].join(", ")}, so only a camera shows all of it`);
      for (const axis of [0, 1]) filled[axis] = Math.max(filled[axis], bounds[1][axis]);
      return finish(body, { tiles });
    }
    if (type !== "imagelayer") warn(`${node.what} has the unknown type ${quote(type)}, so it is left out`);
    const body = type === "imagelayer" && imageLayerOf(layer, context);
    return body ? finish(body) : [];
  });
  for (const body of bodies) body.tags &&= body.tags.map(shorten);

  const side = (axis: number) =>
    Math.min((isInfinite && filled[axis]) || nominal[axis] || cell[axis], LARGEST_VIEW);
  const [background, data] = [map.colour("backgroundcolor"), propertiesOf(map, nameOf)];
  return {
    size: [side(0), side(1)],
    ...(background && { background }),
    ...(Object.keys(data).length > 0 && { data }),
    bodies,
  };
}

function open(text: string, options: TiledOptions): Context {
  if (typeof text !== "string") throw invalid("text", "must be the text of a Tiled map, as a string");
  checkKeys(options, ["files", "onWarning", "solid", "fillCells", "pixelated"]);
  const {
    onWarning = (message) => console.warn(`Hazumi: ${message}`),
    fillCells = true,
    pixelated = true,
  } = options;
  if (typeof onWarning !== "function") throw invalid("onWarning", "must be a function");
  for (const [key, value] of Object.entries({ fillCells, pixelated }))
    if (typeof value !== "boolean") throw invalid(key, "must be true or false");
  const told = new Set<string>();
  const warn = (message: string) => {
    if (!told.has(message)) onWarning(message);
    told.add(message);
  };

  const files = new Files(options.files ?? {});
  const map = parse(text, "map", "");
  const orientation = map.text("orientation") || "orthogonal";
  if (orientation !== "orthogonal")
    map.fail(`is ${quote(orientation)}, but only an orthogonal map can be read`);
  const cell: Pair = [map.whole("tilewidth", 1), map.whole("tileheight", 1)];
  const tilesets = map
    .children("tilesets", "tile set")
    .map((reference) => new Tileset(reference, files, warn));
  tilesets.sort((a, b) => a.firstId - b.firstId);
  return {
    map,
    cell,
    tilesets,
    templateSets: new Map(),
    files,
    warn,
    plainTilesAreSolid: fillCells,
    look: pixelated ? { pixelated } : {},
  };
}

function chooseSolid(layers: Layer[], solid: readonly string[]): void {
  if (!Array.isArray(solid)) throw invalid("solid", "must be a list of the names of layers");
  const known = new Set(layers.flatMap(({ names }) => names));
  const unknown = solid.findIndex((name) => !known.has(name));
  if (unknown >= 0)
    throw invalid(
      `solid[${unknown}]`,
      `is ${quote(solid[unknown])}, but the layers are ${quote([...known])}`,
    );
  for (const layer of layers) layer.isSolid = layer.names.some((name) => solid.includes(name));
}

function shorten(name: string): string {
  return [...name].slice(0, LONGEST_NAME).join("");
}

/** Tiled's names may be missing or repeated, and a scene's may not. The oldest object keeps its name. */
function nameAll(objects: Node[], layers: Node[]): Map<Node, string> {
  const [names, taken] = [new Map<Node, string>(), new Set(["pointer"])];
  const nodes = [...[...objects].sort((a, b) => a.number("id", 0) - b.number("id", 0)), ...layers];
  const take = (node: Node, name: string) => {
    if (names.has(node) || !name || taken.has(name) || /^#\d+$/.test(name)) return;
    names.set(node, name);
    taken.add(name);
  };
  for (const node of nodes) take(node, shorten(node.text("name")));
  nodes.forEach((node, index) => {
    const own = shorten(node.text("name")) || (index < objects.length ? "" : "layer");
    const name = [own, node.number("id", index + 1)].filter((part) => part !== "").join("-");
    for (let tries = 1; !names.has(node); tries++) take(node, tries > 1 ? `${name}-${tries}` : name);
  });
  return names;
}

/** The keys that tile layers and image layers have in common. */
function layerBody(layer: Layer, body: BodyDef, data: object, { warn }: Context): BodyDef {
  const { node, alpha } = layer;
  const keys = keysOf(layer.properties, BODY_KEYS, node, warn);
  if (keys.type === "dynamic") {
    warn(`${node.what} can't be dynamic, so it is fixed`);
    keys.type = "fixed";
  }
  const tags = [...new Set([node.text("class"), ...layer.names])].filter(Boolean);
  return { type: "fixed", ...body, ...(alpha < 1 && { alpha }), ...keys, tags, data };
}

function imageLayerOf({ node, offset }: Layer, { warn, look }: Context): BodyDef | undefined {
  if (!node.text("image")) return undefined;
  const imageSize: Pair = [node.whole("imagewidth", 0, 0), node.whole("imageheight", 0, 0)];
  if (!imageSize.every(Boolean)) {
    warn(
      `${node.what} doesn't give its image's size, so it is left out. Save the map as XML, or with a later Tiled`,
    );
    return undefined;
  }
  warnOfTransparentColour(node, warn);
  const [x, y] = [offset[0] + node.number("x", 0), offset[1] + node.number("y", 0)];
  return {
    position: [x + imageSize[0] / 2, y + imageSize[1] / 2],
    image: node.path("image"),
    imageSize,
    ...look,
  };
}
