/** A tile layer as a tile map, with one kind for each tile and each way that it is flipped. */

import type { BodyDef, Shape } from "../../scene.ts";
import { type Cells, cellsOf } from "./cells.ts";
import type { Context, Layer } from "./layers.ts";
import { quote, type Raw } from "./node.ts";
import { keysOf, propertiesOf, SHAPE_KEYS } from "./properties.ts";
import { type Pair, tidy } from "./shapes.ts";
import { findTile, flipsOf, type Picture, type Tile } from "./tileset.ts";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** Gives each global id a character, which is the same on all of a map's layers. */
export class Kinds {
  /** The ids of the tiles whose `kind` property chooses their character. */
  readonly chosen: number[] = [];
  readonly #characters = new Map<number, string>();
  readonly #taken = new Set([" "]);
  #count = 0;

  constructor({ tilesets, cell, warn }: Context) {
    for (const set of tilesets) {
      for (const id of set.describedIds) {
        const node = set.tile(id, cell)?.node;
        const kind = node && propertiesOf(node).kind;
        if (typeof kind !== "string" || [...kind].length !== 1) continue;
        if (this.#taken.has(kind)) warn(`${node?.what} can't have the kind ${quote(kind)}, which is taken`);
        else this.chosen.push(this.#assign(set.firstId + id, kind));
      }
    }
  }

  of(globalId: number): string {
    while (!this.#characters.has(globalId)) {
      // After the letters come the blocks of ideographs, which are long and all printable.
      const past = this.#count - LETTERS.length;
      const next =
        LETTERS[this.#count++] ?? String.fromCodePoint(past < 0x5000 ? 0x4e00 + past : 0x1b000 + past);
      if (!this.#taken.has(next)) this.#assign(globalId, next);
    }
    return this.#characters.get(globalId) as string;
  }

  #assign(globalId: number, character: string): number {
    this.#characters.set(globalId, character);
    this.#taken.add(character);
    return globalId;
  }
}

export interface TileLayer {
  body: BodyDef;
  /** What `data.tiles` says of each kind. */
  tiles: Raw;
  /** The least and the greatest corner of its tiles, in px. */
  bounds: [Pair, Pair];
}

/** As many as the engine takes, less the built-in ones. */
const MOST_KINDS = 65_530;

export function tileLayerOf(layer: Layer, context: Context, characters: Kinds): TileLayer {
  const { cell, map, warn } = context;
  const cells = cellsOf(layer.node, map.flag("infinite"));
  const used = new Set(cells.ids);
  for (const id of characters.chosen) used.add(id);
  used.delete(0);
  if (used.size > MOST_KINDS) layer.node.fail(`uses ${used.size} different tiles, but may use ${MOST_KINDS}`);

  const keys = new Map<number, string>();
  const [kinds, tileLooks, tiles]: Raw[] = [{}, {}, {}];
  let main: Picture | undefined;
  for (const id of [...used].sort((a, b) => a - b)) {
    const tile = findTile(context.tilesets, id, cell, layer.node, warn);
    if (!tile) continue;
    const key = characters.of(id);
    const { shapes, look } = kindOf(tile, id, layer, context);
    keys.set(id, key);
    kinds[key] = shapes.length === 1 ? shapes[0] : shapes;
    tiles[key] = { id: tile.id, ...(tile.node.class && { class: tile.node.class }), ...tile.properties };
    if (!tile.picture) continue;
    // The first tile set is the body's own, so most kinds need only a frame.
    if (tile.picture.frame !== undefined) main ??= { image: tile.picture.image, sheet: tile.picture.sheet };
    const { frame, ...source } = tile.picture;
    const isMain = JSON.stringify(source) === JSON.stringify(main);
    tileLooks[key] =
      isMain && Object.keys(look).length === 0
        ? (frame ?? 0)
        : { ...(isMain ? { frame: frame ?? 0 } : tile.picture), ...look };
  }

  const corner = (column: number, row: number): Pair =>
    tidy([layer.offset[0] + (cells.left + column) * cell[0], layer.offset[1] + (cells.top + row) * cell[1]]);
  const { rows, extent } = rowsOf(cells, keys);
  const body = {
    position: corner(0, 0),
    shape: { type: "tiles", size: cell, rows, kinds },
    ...main,
    ...(Object.keys(tileLooks).length > 0 && { tileLooks, ...context.look }),
  } as BodyDef;
  return { body, tiles, bounds: [corner(extent[0], extent[1]), corner(extent[2], extent[3])] };
}

/** A picture of another size than the cell stands on the cell's bottom left corner. */
function kindOf(
  tile: Tile,
  id: number,
  layer: Layer,
  context: Context,
): { shapes: Partial<Shape>[]; look: Raw } {
  const { cell, map, warn } = context;
  const { set } = tile;
  const flips = flipsOf(id);
  const box = set.node.text("tilerendersize") === "grid" ? cell : tile.size;
  const { drawn, offset } = set.fit(tile, box);
  const turned = ([x, y]: Pair): Pair => (flips.flipDiagonal ? [y, x] : [x, y]);
  const [[width, height], imageSize] = [turned(box), tidy(turned(drawn))];
  const middle = tidy([(width - cell[0]) / 2 + offset[0], (cell[1] - height) / 2 + offset[1]]);

  const look: Raw = { ...flips };
  if (imageSize[0] !== cell[0] || imageSize[1] !== cell[1]) look.imageSize = imageSize;
  if (middle.some(Boolean)) look.imagePosition = middle;
  const order = map.text("renderorder") || "right-down";
  if (order !== "right-down" && (width > cell[0] || height > cell[1]))
    warn(`the map has the render order ${quote(order)}, but its tiles overlap in the order "right-down"`);

  if (!layer.isSolid || !set.isSolid(tile, context.plainTilesAreSolid)) return { shapes: [], look };
  const shapes = set.shapes(tile, drawn, flips, ([x, y]) => [x + middle[0], y + middle[1]]);
  const name = tile.node.class;
  const keys = () => keysOf(tile.properties, SHAPE_KEYS, tile.node, warn);
  const whole = (): Shape => ({ type: "box", size: cell, ...(name && { name }), ...keys() });
  const ofLayer = layer.properties.oneWay === true && { oneWay: true };
  return {
    shapes: (shapes.length > 0 ? shapes : [whole()]).map((shape) => ({ ...ofLayer, ...shape })),
    look,
  };
}

/** Also the columns and rows that hold any tile: left, top, right and bottom. */
function rowsOf(
  { columns, rows, ids }: Cells,
  keys: Map<number, string>,
): { rows: string[]; extent: number[] } {
  const extent = [Infinity, Infinity, -Infinity, -Infinity];
  const texts = Array.from({ length: rows }, (_, row) => {
    const own = Array.from(ids.subarray(row * columns, (row + 1) * columns), (id) => keys.get(id) ?? " ");
    const first = own.findIndex((key) => key !== " ");
    if (first >= 0) {
      [extent[0], extent[1]] = [Math.min(extent[0], first), Math.min(extent[1], row)];
      [extent[2], extent[3]] = [Math.max(extent[2], own.findLastIndex((key) => key !== " ") + 1), row + 1];
    }
    return own.join("");
  });
  return { rows: texts, extent };
}
