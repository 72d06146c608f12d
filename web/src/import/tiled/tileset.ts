/** Finds the tile that a global id stands for: its picture, its shapes and its properties. */

import type { BodyDef, Shape } from "../../scene.ts";
import type { Files } from "./files.ts";
import { isRaw, Node, quote, type Raw } from "./node.ts";
import { keysOf, propertiesOf, SHAPE_KEYS, solidityOf, type Warn } from "./properties.ts";
import { type Pair, type Placing, placingOf, shapeOf } from "./shapes.ts";

/** The highest bits of a global id. The fourth turns a hexagon, and is ignored on other maps. */
const [FLIP_X, FLIP_Y, FLIP_DIAGONAL, FLAGS] = [1 << 31, 1 << 30, 1 << 29, 0xf << 28];

export interface Flips {
  flipX?: true;
  flipY?: true;
  flipDiagonal?: true;
}

export function flipsOf(globalId: number): Flips {
  const flips: Flips = {};
  if (globalId & FLIP_X) flips.flipX = true;
  if (globalId & FLIP_Y) flips.flipY = true;
  if (globalId & FLIP_DIAGONAL) flips.flipDiagonal = true;
  return flips;
}

export type Picture = { image: string; sheet?: NonNullable<BodyDef["sheet"]>; frame?: number };

export interface Tile {
  set: Tileset;
  id: number;
  node: Node;
  /** Of its picture, in the image's pixels. */
  size: Pair;
  picture: Picture | undefined;
  /** Its own, over those of its tile set. */
  properties: Raw;
}

export class Tileset {
  readonly firstId: number;
  readonly node: Node;
  readonly #isMissing: boolean;
  readonly #tiles = new Map<number, Node>();
  /** Whether some tiles say that they are solid, which implies that the rest are not. */
  readonly #marksSolid: boolean;
  readonly #warn: Warn;

  /** `reference` is the map's or a template's entry, which holds the tile set or names its file. */
  constructor(reference: Node, files: Files, warn: Warn) {
    const source = reference.path("source");
    const node = source ? files.open(source, "tileset") : reference;
    if (!node) warn(`the tile set ${quote(source)} is not in files, so its tiles are plain blocks`);
    this.firstId = reference.whole("firstgid", 1);
    this.node = node ?? reference;
    this.#isMissing = !node;
    this.#warn = warn;
    for (const tile of listTiles(this.node)) this.#tiles.set(tile.whole("id", 0), tile);
    this.#marksSolid = [...this.#tiles.values()].some((tile) => solidityOf(propertiesOf(tile)));
  }

  /** The ids of the tiles that have anything of their own. */
  get describedIds(): number[] {
    return [...this.#tiles.keys()];
  }

  /** `cell` stands in for the size of a tile that is not known. */
  tile(id: number, cell: Pair): Tile | undefined {
    const set = this.node;
    const node = this.#tiles.get(id) ?? new Node({}, `tile ${id} of ${set.what}`, set.file);
    const tile = { set: this, id, node, properties: { ...propertiesOf(set), ...propertiesOf(node) } };
    if (this.#isMissing) return { ...tile, size: cell, picture: undefined };
    const size: Pair = [
      set.whole("tilewidth", 0, cell[0]) || cell[0],
      set.whole("tileheight", 0, cell[1]) || cell[1],
    ];
    if (node.text("image")) return { ...tile, ...ownPicture(node, size) };
    // Tiled counts no tiles in an image that it couldn't find.
    if (id >= (set.whole("tilecount", 0, 0) || Infinity) && !this.#tiles.has(id)) return undefined;
    if (!set.text("image")) {
      const isCollection = [...this.#tiles.values()].some((other) => other.text("image"));
      return isCollection ? undefined : { ...tile, size, picture: undefined };
    }
    const [margin, spacing] = [set.whole("margin", 0, 0), set.whole("spacing", 0, 0)];
    const sheet = { size, ...(margin > 0 && { margin }), ...(spacing > 0 && { spacing }) };
    return { ...tile, size, picture: { image: set.path("image"), sheet, frame: id } };
  }

  /** Whether a tile collides. One with no shapes of its own does so `byDefault`, unless properties say otherwise. */
  isSolid({ node }: Tile, byDefault: boolean): boolean {
    const hasShapes = Boolean(node.child("objectgroup")?.children("objects", "object").length);
    const plain = solidityOf(propertiesOf(this.node)) ?? (byDefault && !this.#marksSolid);
    const own = propertiesOf(node);
    return solidityOf(own) ?? (hasShapes || own.sensor === true || own.oneWay === true || plain);
  }

  /** Its collision shapes from the middle of a picture of this size, with the keys that their properties give. */
  shapes({ node, size, properties }: Tile, drawn: Pair, flips: Flips, place: Placing): Shape[] {
    const inPicture: Placing = ([x, y]) => {
      const centred = [(x / size[0] - 0.5) * drawn[0], (y / size[1] - 0.5) * drawn[1]];
      const [across, down] = flips.flipDiagonal ? centred.reverse() : centred;
      return place([flips.flipX ? -across : across, flips.flipY ? -down : down]);
    };
    return (node.child("objectgroup")?.children("objects", "object") ?? []).flatMap((object) => {
      const inTile = placingOf(object);
      const shape = shapeOf(object, (point) => inPicture(inTile(point)), this.#warn);
      const keys = keysOf({ ...properties, ...propertiesOf(object) }, SHAPE_KEYS, object, this.#warn);
      const name = object.text("name") || object.class || node.class;
      return shape ? [{ ...shape, ...(name && { name }), ...keys }] : [];
    });
  }

  /** How large a tile is drawn in a box, and how far the tile set's offset then moves it. */
  fit({ size }: Tile, box: Pair): { drawn: Pair; offset: Pair } {
    let scale = [box[0] / size[0], box[1] / size[1]];
    if (this.node.text("fillmode") === "preserve-aspect-fit") scale = scale.map(() => Math.min(...scale));
    const offset = this.node.child("tileoffset");
    return {
      drawn: [size[0] * scale[0], size[1] * scale[1]],
      offset: [(offset?.number("x", 0) ?? 0) * scale[0], (offset?.number("y", 0) ?? 0) * scale[1]],
    };
  }
}

/** The tile that a map or a template uses under this id. Warns of what won't look as it does in Tiled. */
export function findTile(
  sets: Tileset[],
  globalId: number,
  cell: Pair,
  user: Node,
  warn: Warn,
): Tile | undefined {
  const id = globalId & ~FLAGS;
  const set = sets.findLast(({ firstId }) => firstId <= id);
  const tile = set?.tile(id - set.firstId, cell);
  if (!tile) warn(`${user.what} uses the tile ${id}, which is in no tile set, so it is left out`);
  if (tile?.node.has("animation")) warn(`${tile.node.what} is animated, but is drawn still`);
  for (const node of tile ? [tile.set.node, tile.node] : []) warnOfTransparentColour(node, warn);
  return tile;
}

export function warnOfTransparentColour(node: Node, warn: Warn): void {
  if (node.text("transparentcolor"))
    warn(
      `${node.what} has a transparent colour, which is drawn as it is. Give its image transparency instead`,
    );
}

/** A tile of a collection has an image to itself, or a part of one. */
function ownPicture(tile: Node, fallback: Pair): Pick<Tile, "size" | "picture"> {
  const whole = [
    tile.whole("imagewidth", 0, 0) || fallback[0],
    tile.whole("imageheight", 0, 0) || fallback[1],
  ];
  const size: Pair = [tile.whole("width", 0, 0) || whole[0], tile.whole("height", 0, 0) || whole[1]];
  const margin: Pair = [tile.whole("x", 0, 0), tile.whole("y", 0, 0)];
  const isPart = margin.some(Boolean) || size[0] !== whole[0] || size[1] !== whole[1];
  return { size, picture: { image: tile.path("image"), ...(isPart && { sheet: { size, margin } }) } };
}

/** Before Tiled 1.2, JSON held tiles under their ids, and their properties apart. */
function listTiles(set: Node): Node[] {
  const { tiles = {}, tileproperties = {} } = set.raw;
  if (!isRaw(tiles) || !isRaw(tileproperties)) return set.children("tiles", "tile");
  const listed = Object.keys({ ...tiles, ...tileproperties }).map((id) => ({
    ...(tiles[id] as Raw),
    id,
    properties: tileproperties[id],
  }));
  return new Node({ tiles: listed }, set.what, set.file).children("tiles", "tile");
}
