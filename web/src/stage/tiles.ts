/**
 * Draws the cells of a tile map that are in view. Shapes drawn one by one would show the background along their
 * joins, so those of a colour are one path, and pictures are laid on whole pixels of one canvas. Both are kept
 * until the cells in view change.
 */

import type { Core } from "../wasm/runtime.ts";
import { type ImageLook, paintImage } from "./image.ts";
import type { Images } from "./images.ts";
import { addOutline, type DrawnShape, type Outline, outlineOf } from "./outline.ts";
import type { Target } from "./painter.ts";
import { cssColour, type Drawn, type Paint } from "./scenery.ts";

/** The view is rounded out to about this many canvas pixels, so that scrolling seldom redraws it. */
const CHUNK = 64;
/** The most cells by which a tile is followed beyond its own. */
const WIDEST_OVERHANG = 64;
/** Canvas pixels along a side of the pictures' canvas. */
const LARGEST_CANVAS = 8192;

type TileImage = ImageLook & { imageSize: number[] };

interface Kind {
  outline: Outline | undefined;
  /** Whether a row of such cells, of one colour, can be drawn as one. */
  isFull: boolean;
  paint: Paint;
  image?: TileImage;
}

type Cell = DrawnShape & { size: number[]; position?: number[]; angle?: number; scale?: number[] };

interface View {
  name: string;
  cells: Float64Array;
  outlines: Map<Paint, Outline>;
  pictures?: OffscreenCanvas;
}

export interface TileMap {
  key: number;
  /** A cell's size, and the map's place on its body. */
  cell: Cell;
  /** Of columns and rows. */
  counts: number[];
  /** By code point. */
  kinds: Map<number | undefined, Kind>;
  images: TileImage[];
  /** How many cells beyond its own a tile may be drawn. */
  overhang: number;
}

export function tileMapOf(key: number, drawn: Drawn, paint: Paint): TileMap {
  const { size } = drawn.shapes[0] as Cell;
  const kinds = new Map<number | undefined, Kind>();
  const paints = new Map<number | null, Paint>([[null, paint]]);
  const images: TileImage[] = [];
  let overhang = 1;
  for (const [character, shapes, isFull, reach, rgba] of drawn.kinds ?? []) {
    const look = drawn.tileLooks?.[character];
    const fill = cssColour(rgba ?? 0);
    if (!paints.has(rgba)) paints.set(rgba, { ...paint, fill, line: paint.lineWidth ? fill : "" });
    const outline = outlineOf(shapes);
    // One that is not drawn would still be copied to every cell.
    if (!paint.outline) outline.outline = undefined;
    const kind: Kind = {
      outline: shapes.length > 0 ? outline : undefined,
      isFull: isFull && !paint.outline,
      paint: paints.get(rgba) as Paint,
    };
    if (look?.image || (drawn.image && look?.frame !== undefined)) {
      const sheet = look.image ? undefined : (drawn.sheet ?? { size });
      kind.image = {
        image: drawn.image as string,
        imageSize: size,
        sheet,
        pixelated: drawn.pixelated,
        ...look,
      };
      images.push(kind.image);
    }
    overhang = Math.min(Math.max(overhang, Math.ceil(reach)), WIDEST_OVERHANG);
    kinds.set(character.codePointAt(0), kind);
  }
  return { key, cell: drawn.shapes[0] as Cell, counts: drawn.counts as number[], kinds, images, overhang };
}

/** The context is in the body's frame. It is left changed. */
export function paintTiles({ context, images }: Target, core: Core, map: TileMap): void {
  const { size, position = [0, 0], angle = 0, scale = [1, 1] } = map.cell;
  const [width, height] = [size[0] * scale[0], size[1] * scale[1]];
  context.translate(position[0], position[1]);
  context.rotate(angle);
  const toCanvas = context.getTransform().scale(width, height);
  const pixels = [Math.hypot(toCanvas.a, toCanvas.b), Math.hypot(toCanvas.c, toCanvas.d)];
  // Of cells under a pixel in size, one stands for its neighbours.
  const stride = Math.ceil(1 / Math.sqrt(pixels[0] * pixels[1]));
  const toCells = toCanvas.inverse();
  const corners = [0, context.canvas.width].flatMap((x) =>
    [0, context.canvas.height].map((y) => toCells.transformPoint({ x, y })),
  );
  const [[left, columns, across], [top, rows, down]] = (["x", "y"] as const).map((name, axis) => {
    const chunk = Math.ceil(CHUNK / pixels[axis]);
    const ends = corners.map((corner) => corner[name] / chunk);
    const start = Math.max(chunk * Math.floor(Math.min(...ends)), 0) - map.overhang;
    const end = Math.min(chunk * Math.ceil(Math.max(...ends)), map.counts[axis]) + map.overhang;
    const first = Math.floor(start / stride);
    return [first * stride, Math.ceil(end / stride) - first, Math.ceil(pixels[axis] * stride)];
  });
  if (!(columns > 0 && rows > 0)) return;

  const cells = core.drawnCells(map.key, left, top, columns, rows, stride);
  const name = [left, top, columns, rows, stride, across, down].join();
  let view = images.copies.get(map) as View | undefined;
  if (view?.name !== name || view.cells.some((cell, at) => cell !== cells[at])) {
    view = { name, cells, outlines: new Map() };
    images.copies.set(map, view);
    traceShapes(view, map, columns, scale[0] * stride, scale[1] * stride);
    layPictures(view, map, images, [columns, rows], [across, down]);
  }

  context.translate(left * width, top * height);
  for (const [paint, outline] of view.outlines) {
    for (const kind of ["fill", "outline", "line"] as const) {
      context.fillStyle = context.strokeStyle = paint[kind];
      if (paint[kind] && outline[kind]) context[kind === "fill" ? kind : "stroke"](outline[kind]);
    }
  }
  if (!view.pictures) return;
  context.scale(width * stride, height * stride);
  context.imageSmoothingEnabled &&= !map.images[0].pixelated;
  context.drawImage(view.pictures, 0, 0, columns, rows);
}

/** The scale goes into the paths, so that lines keep their width. */
function traceShapes({ cells, outlines }: View, map: TileMap, columns: number, x: number, y: number): void {
  const [width, height] = map.cell.size;
  for (let at = 0, run = 1; at < cells.length; at += run, run = 1) {
    const kind = map.kinds.get(cells[at]);
    if (!kind?.outline) continue;
    for (; kind.isFull && (at + run) % columns; run++) {
      const next = map.kinds.get(cells[at + run]);
      if (!next?.isFull || next.paint !== kind.paint) break;
    }
    if (!outlines.has(kind.paint)) outlines.set(kind.paint, { planes: [] });
    const e = ((at % columns) + run / 2) * width * x;
    const f = (Math.floor(at / columns) + 0.5) * height * y;
    addOutline(outlines.get(kind.paint) as Outline, kind.outline, { a: x * run, d: y, e, f });
  }
}

/** A cell gets as many pixels as it is `shown` with, or as its sharpest picture has if that is fewer. */
function layPictures(view: View, map: TileMap, images: Images, counts: number[], shown: number[]): void {
  const { size } = map.cell;
  const [across, down] = [0, 1].map((axis) => {
    let own = 1;
    for (const look of map.images) {
      const picture = images.frame(look);
      const pixels =
        typeof picture === "string"
          ? Infinity
          : picture[axis ^ Number(look.flipDiagonal) ? "height" : "width"];
      own = Math.max(own, (pixels * size[axis]) / look.imageSize[axis] || 0);
    }
    return Math.ceil(Math.min(own, shown[axis], LARGEST_CANVAS / counts[axis]));
  });
  let context: CanvasRenderingContext2D | undefined;
  view.cells.forEach((cell, at) => {
    const look = map.kinds.get(cell)?.image;
    if (!look) return;
    view.pictures ??= new OffscreenCanvas(counts[0] * across, counts[1] * down);
    context ??= view.pictures.getContext("2d") as unknown as CanvasRenderingContext2D;
    const [x, y] = [(at % counts[0]) + 0.5, Math.floor(at / counts[0]) + 0.5];
    context.setTransform(across / size[0], 0, 0, down / size[1], x * across, y * down);
    paintImage(context, images, look);
  });
}
