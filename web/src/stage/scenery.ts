/** What a world looks like, in drawing order. It is read from the engine once, and again only on a change. */

import { Field, Kind } from "../wasm/runtime.ts";
import { decode } from "../wasm/wire.ts";
import { indexOf, type Observer, type Session } from "../world/session.ts";
import type { ImageLook } from "./image.ts";
import { type DrawnShape, type Outline, outlineOf } from "./outline.ts";
import { type TileMap, tileMapOf } from "./tiles.ts";
import { Trails } from "./trails.ts";

/** Shared by all bodies that look alike. An empty colour draws nothing. */
export interface Paint {
  fill: string;
  outline: string;
  line: string;
  trail: string;
  lineWidth: number;
  alpha: number;
  /** The first two colours as `ImageData` holds them. */
  fillPixel: number;
  outlinePixel: number;
  /** Whether a ball can be drawn as one disc, or one over another. */
  suitsCrowd: boolean;
}

/** As `Look::drawn_value` gives it. */
export interface Drawn extends Partial<ImageLook> {
  shapes: DrawnShape[];
  planeLength?: number;
  field?: { acceleration?: number[]; flow?: number[]; attraction?: number; range?: number };
  counts?: number[];
  kinds?: [character: string, shapes: DrawnShape[], isFull: boolean, fill: number | null][];
  tileLooks?: Record<string, Partial<ImageLook>>;
}

export interface Sprite {
  key: number;
  /** Where its x, y and angle are in `Scenery.poses`. */
  at: number;
  z: number;
  paint: Paint;
  /** Above 0 for a plain ball, which needs no outline. */
  radius: number;
  /** How far from its position anything is drawn. */
  reach: number;
  /** A moving ball that collides with its like, and so hardly overlaps them. */
  isLoose: boolean;
  /** A plain ball has none of these. */
  drawn: Drawn | undefined;
  outline: Outline | undefined;
  tiles: TileMap | undefined;
  image: ImageLook | undefined;
  trailSeconds: number;
}

/** Shorter runs of balls gain little from batching, and may be the overlapping parts of one figure. */
const SHORTEST_RUN = 32;

export function cssColour(rgba: number): string {
  return rgba % 256 === 0 ? "" : `#${rgba.toString(16).padStart(8, "0")}`;
}

function pixelOf(rgba: number): number {
  return (rgba >>> 24) | ((rgba >>> 8) & 0xff00) | ((rgba & 0xff00) << 8) | (rgba << 24);
}

export class Scenery implements Observer {
  readonly trails = new Trails();
  /** Whether any trail has length, and so has yet to shrink away. */
  hasVisibleTrail = false;
  readonly #session: Session;
  readonly #sprites = new Map<number, Sprite>();
  readonly #paints = new Map<string, Paint>();
  #order: Sprite[] | undefined;
  #trailed: Sprite[] = [];
  #poses = new Float64Array(0);

  /** Stages that show the same world share its scenery. */
  static of(session: Session): Scenery {
    session.observer ??= new Scenery(session);
    return session.observer as Scenery;
  }

  private constructor(session: Session) {
    this.#session = session;
  }

  /** By `z`, then age; but long runs of loose balls are grouped by paint, so that they draw in batches. */
  get order(): readonly Sprite[] {
    this.#order ??= this.#sort();
    return this.#order;
  }

  /** The sprites that leave a trail. */
  get trailed(): readonly Sprite[] {
    this.#order ??= this.#sort();
    return this.#trailed;
  }

  poses(blend: number): Float64Array {
    const { core } = this.#session;
    const length = 3 * core.slotCount;
    if (length > this.#poses.length) this.#poses = new Float64Array(Math.ceil(length * 1.25));
    core.drawnPoses(blend, this.#poses);
    return this.#poses;
  }

  edited(key: number, changes?: object): void {
    // An animation changes these at every step, and they alter nothing else.
    const image = this.#sprites.get(key)?.image;
    const isFrame = ([name, value]: [string, unknown]) => /^(frame|flip)/.test(name) && value !== undefined;
    if (image && changes && Object.entries(changes).every(isFrame)) {
      Object.assign(image, changes);
      return;
    }
    this.#sprites.delete(key);
    this.#order = undefined;
  }

  teleported(key: number): void {
    this.trails.cut(key);
  }

  reset(): void {
    this.#sprites.clear();
    this.trails.clear();
    this.#order = undefined;
  }

  saved(snapshot: object): void {
    this.trails.save(snapshot);
  }

  restored(snapshot: object): void {
    this.hasVisibleTrail = this.trails.restore(snapshot);
  }

  stepped(): void {
    const { core } = this.#session;
    this.hasVisibleTrail = false;
    for (const { key, trailSeconds } of this.trailed) {
      const [x, y] = [core.read(key, Field.X), core.read(key, Field.Y)];
      this.trails.extend(key, x, y, Math.round(trailSeconds * core.stepRate) + 1);
      this.hasVisibleTrail ||= this.trails.get(key).some((value, at) => value !== (at % 2 ? y : x));
    }
  }

  #sort(): Sprite[] {
    // Colours that change every frame would otherwise pile up here.
    if (this.#paints.size > 1024 + 2 * this.#sprites.size) this.#paints.clear();
    const keys = this.#session.core.list(Kind.Body);
    const order = Array.from(keys, (key) => this.#sprites.get(key) ?? this.#read(key))
      .filter((sprite) => sprite !== undefined)
      .sort((a, b) => a.z - b.z);
    for (let start = 0, end = 0; start < order.length; start = Math.max(end, start + 1)) {
      for (end = start; order[end]?.isLoose && order[end].z === order[start].z; ) end++;
      if (end - start >= SHORTEST_RUN) groupByPaint(order, start, end);
    }
    this.#trailed = order.filter((sprite) => sprite.trailSeconds > 0);
    this.trails.keepOnly((key) => Boolean(this.#sprites.get(key)?.trailSeconds));
    return order;
  }

  /** The numbers are as `appearance` in `drawing.rs` lays them out. A disabled body has no sprite. */
  #read(key: number): Sprite | undefined {
    const { core } = this.#session;
    const numbers = core.appearance(key);
    if (numbers.length === 0) return undefined;
    const [lineWidth, , z, trailSeconds, radius, isLoose, reach] = numbers.subarray(4);
    const sprite: Sprite = {
      key,
      at: 3 * indexOf(key),
      z,
      paint: this.#paint(numbers.subarray(0, 6)),
      radius,
      reach: reach + lineWidth,
      isLoose: isLoose === 1,
      drawn: undefined,
      outline: undefined,
      tiles: undefined,
      image: undefined,
      trailSeconds,
    };
    if (radius === 0) {
      const drawn = decode<Drawn>(core.drawn(key));
      sprite.drawn = drawn;
      const shapes = drawn.shapes.filter((shape) => !shape.sensor);
      if (drawn.kinds) sprite.tiles = tileMapOf(key, drawn, sprite.paint);
      else sprite.outline = outlineOf(shapes, drawn.planeLength);
      if (drawn.kinds || shapes.some(({ type }) => type === "plane")) sprite.reach = Infinity;
      if (drawn.image && !drawn.tileLooks) {
        const [left = 0, top = 0, width = 0, height = 0] = numbers.subarray(11);
        const [x, y] = drawn.imagePosition ?? [0, 0];
        const imagePosition = [x + left + width / 2, y + top + height / 2];
        const imageSize = numbers.length > 11 ? [width, height] : undefined;
        sprite.image = { ...(drawn as ImageLook), imagePosition, imageSize };
        const corner = imageSize ? Math.hypot(...imagePosition) + Math.hypot(width, height) : Infinity;
        sprite.reach = Math.max(sprite.reach, corner);
      }
    }
    this.#sprites.set(key, sprite);
    return sprite;
  }

  #paint(numbers: Float64Array): Paint {
    const name = numbers.join();
    let paint = this.#paints.get(name);
    if (!paint) {
      const [fill, outline, line, trail] = Array.from(numbers.subarray(0, 4), cssColour);
      const lineWidth = numbers[4];
      // A canvas ignores a line width of 0, and would draw with the one before.
      const strokes = lineWidth > 0 ? { outline, line, trail } : { outline: "", line: "", trail: "" };
      const [fillPixel, outlinePixel] = Array.from(numbers.subarray(0, 2), pixelOf);
      const alpha = numbers[5];
      const isOpaque = (fillPixel & outlinePixel) >>> 24 === 255 && alpha === 1;
      const suitsCrowd = !strokes.outline || isOpaque;
      paint = { fill, ...strokes, lineWidth, alpha, fillPixel, outlinePixel, suitsCrowd };
      this.#paints.set(name, paint);
    }
    return paint;
  }
}

function groupByPaint(order: Sprite[], start: number, end: number): void {
  const groups = new Map<Paint, Sprite[]>();
  for (const sprite of order.slice(start, end)) {
    if (!groups.get(sprite.paint)?.push(sprite)) groups.set(sprite.paint, [sprite]);
  }
  let at = start;
  for (const group of groups.values()) for (const sprite of group) order[at++] = sprite;
}
