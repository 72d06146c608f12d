/** Pan and zoom. The stage covers the whole board, so that what lies beyond the scene's edges can be seen. */

import type { Stage } from "hazumi";
import { minus, type Pair, pairOf, plus, times } from "../model/vectors.ts";

/** In CSS pixels to a scene pixel. */
const [LEAST_SCALE, MOST_SCALE] = [0.0002, 64];
/** The room round a scene that is shown whole, in CSS pixels. */
const MARGIN = 10;

export class Viewport {
  /** CSS pixels to a scene pixel. */
  scale = 1;
  /** Of the board, in CSS pixels. */
  size: Pair = [1, 1];
  /** The point of the scene in the middle of the board. */
  centre: Pair = [0, 0];
  readonly #stage: Stage;
  readonly #changed: () => void;
  /** Until the user moves it, the view keeps the whole scene in sight. */
  #isFitted = true;

  constructor(stage: Stage, changed: () => void) {
    this.#stage = stage;
    this.#changed = changed;
  }

  get sceneSize(): Pair {
    return pairOf(this.#stage.world.size);
  }

  toScene(at: Pair): Pair {
    return plus(this.centre, times(minus(at, times(this.size, 0.5)), 1 / this.scale));
  }

  toBoard(at: Pair): Pair {
    return plus(times(minus(at, this.centre), this.scale), times(this.size, 0.5));
  }

  /** Call it whenever the board or the scene has a new size. */
  update(size: Pair = this.size): void {
    const [scene, { camera }] = [this.sceneSize, this.#stage];
    this.size = [Math.max(size[0], 3 * MARGIN), Math.max(size[1], 3 * MARGIN)];
    if (this.#isFitted) {
      this.centre = times(scene, 0.5);
      this.scale = Math.min(...this.size.map((side, axis) => (side - 2 * MARGIN) / scene[axis]));
    }
    const cover = Math.max(...this.size.map((side, axis) => side / scene[axis]));
    // The camera's own limits.
    camera.zoom = Math.min(1e4, Math.max(1e-4, this.scale / cover));
    this.scale = camera.zoom * cover;
    [camera.x, camera.y] = this.centre;
  }

  fit(): void {
    this.#isFitted = true;
    this.update();
    this.#changed();
  }

  /** Zooms about a point of the board, and then carries that point to another. */
  move(from: Pair, to: Pair, factor = 1): void {
    const held = this.toScene(from);
    this.scale = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, this.scale * factor));
    this.centre = plus(this.centre, minus(held, this.toScene(to)));
    this.#isFitted = false;
    this.update();
    this.#changed();
  }

  zoom(factor: number): void {
    this.move(times(this.size, 0.5), times(this.size, 0.5), factor);
  }
}
