/** Snapping to the grid, to the corners of other bodies, and to round angles. */

import { cornersOfBody } from "../model/corners.ts";
import { bodyOf, type Item, idOf, itemsOf, type SceneJson } from "../model/scene.ts";
import { DEGREE, distance, type Pair, round, tidy } from "../model/vectors.ts";

/** The grid's lines are at least this far apart, in CSS pixels. */
const CLOSEST_LINES = 5;
/** A corner draws the pointer from this far, in CSS pixels. */
const PULL = 8;

/** In scene pixels: 1, 2, 10, 20, 100 and so on. `scale` is CSS pixels to a scene pixel. */
export function gridStep(scale: number): number {
  const least = Math.max(1, CLOSEST_LINES / scale);
  const power = 10 ** Math.floor(Math.log10(least));
  return [power, 2 * power].find((step) => step >= least) ?? 10 * power;
}

const cornerLists = new WeakMap<SceneJson, { id: string; at: Pair }[]>();

export class Snapping {
  /** When it is off, numbers are still cut to what the zoom can show. */
  readonly step: number;
  readonly #scene: SceneJson;
  readonly #scale: number;
  readonly #isOn: boolean;

  constructor(scene: SceneJson, scale: number, isOn: boolean) {
    [this.#scene, this.#scale, this.#isOn] = [scene, scale, isOn];
    this.step = isOn ? gridStep(scale) : scale > 2 ? 0.1 : 1;
  }

  length(length: number): number {
    return round(Math.round(length / this.step) * this.step);
  }

  angle(angle: number): number {
    const step = (this.#isOn ? 5 : 0.5) * DEGREE;
    return Math.round(angle / step) * step;
  }

  grid([x, y]: Pair): Pair {
    return [this.length(x), this.length(y)];
  }

  /** The nearest corner of any body but these, if one is close. */
  corner(to: Pair, except: Item[] = []): Pair | undefined {
    if (!this.#isOn) return undefined;
    const scene = this.#scene;
    const corners =
      cornerLists.get(scene) ??
      itemsOf(scene).flatMap((item) =>
        cornersOfBody(bodyOf(scene, item) ?? {}).map((at) => ({ id: idOf(item), at })),
      );
    cornerLists.set(scene, corners);
    const skipped = new Set(except.map(idOf));
    const near = corners.filter(({ id, at }) => distance(at, to) * this.#scale < PULL && !skipped.has(id));
    const nearest = near.sort((a, b) => distance(a.at, to) - distance(b.at, to)).at(0);
    return nearest && tidy(nearest.at);
  }

  point(at: Pair, except?: Item[]): Pair {
    return this.corner(at, except) ?? this.grid(at);
  }
}
