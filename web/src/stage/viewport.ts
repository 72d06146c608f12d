/** How the scene, through the camera, maps to the canvas's pixels and to the page. */

import type { Bounds, Vec2 } from "../geometry.ts";
import type { World } from "../world/world.ts";
import type { Camera } from "./camera.ts";
import type { StageOptions } from "./options.ts";
import { project } from "./placement.ts";
import type { Surface } from "./surface.ts";

export class Viewport {
  /** Measuring the page is slow, so it is done only after a change. */
  isStale = true;
  /** CSS pixels to a scene pixel, at zoom 1. */
  scale = 1;
  readonly #surface: Surface;
  readonly #camera: Camera;
  #sceneSize: Vec2 = { x: 0, y: 0 };
  /** The size that this canvas would give a scene that has none. */
  #ownSize: Vec2 | undefined;
  /** As much of the scene's size as the canvas shows. */
  #shown: Vec2 = { x: 0, y: 0 };

  constructor(surface: Surface, camera: Camera) {
    this.#surface = surface;
    this.#camera = camera;
  }

  /** Returns whether the picture must be drawn again. */
  update(world: World, { pixelRatio, fit }: StageOptions): boolean {
    const surface = this.#surface;
    const { canvas } = surface;
    const isResized =
      !surface.element && (canvas.width !== surface.size.x || canvas.height !== surface.size.y);
    if (!this.isStale && !isResized && isSame(world.size, this.#sceneSize)) return false;

    const own = world.session.sizedByStage ? undefined : world.size;
    surface.measure(own, pixelRatio);
    const given = surface.declaredSize ?? surface.size;
    const size = own ?? { x: Math.max(1, given.x), y: Math.max(1, given.y) };
    // Of two stages on one world, the one that last changed its size has its way.
    if (!own && (!world.size || !isSame(size, this.#ownSize))) {
      world.set({ size });
      world.session.sizedByStage = true;
    }
    this.#ownSize = size;
    this.#sceneSize = world.size ?? size;

    const [{ x, y }, scene] = [surface.size, this.#sceneSize];
    this.scale = (fit === "cover" ? Math.max : Math.min)(x / scene.x, y / scene.y) || 1;
    this.#shown = { x: Math.min(scene.x, x / this.scale), y: Math.min(scene.y, y / this.scale) };
    this.#camera.frame(scene, this.#shown);
    this.isStale = false;
    return true;
  }

  /** What the camera shows before it is moved. */
  get homeView(): Bounds {
    const [scene, shown] = [this.#sceneSize, this.#shown];
    const corner = (side: number) => ({
      x: (scene.x + side * shown.x) / 2,
      y: (scene.y + side * shown.y) / 2,
    });
    return { min: corner(-1), max: corner(1) };
  }

  /** The width of the bars at each side, and above and below, in whole canvas pixels. */
  get bars(): Vec2 {
    const { width, height } = this.#surface.canvas;
    const { x, y } = this.#pixelScale;
    return {
      x: Math.round((width - this.#shown.x * x) / 2),
      y: Math.round((height - this.#shown.y * y) / 2),
    };
  }

  /** Sets a context to scene coordinates, with this view at the centre. */
  lookAt(context: CanvasRenderingContext2D, { min, max }: Bounds, zoom: number): void {
    const { width, height } = this.#surface.canvas;
    const [x, y] = [this.#pixelScale.x * zoom, this.#pixelScale.y * zoom];
    context.setTransform(x, 0, 0, y, (width - x * (min.x + max.x)) / 2, (height - y * (min.y + max.y)) / 2);
  }

  toScene(client: Vec2): Vec2 {
    const [{ placement, size }, { x, y, zoom }] = [this.#surface, this.#camera];
    const [at, scale] = [project(placement.inverse(), client), this.scale * zoom];
    return { x: x + (at.x - size.x / 2) / scale, y: y + (at.y - size.y / 2) / scale };
  }

  toClient(point: Vec2): Vec2 {
    const [{ placement, size }, { x, y, zoom }] = [this.#surface, this.#camera];
    const scale = this.scale * zoom;
    return project(placement, {
      x: size.x / 2 + (point.x - x) * scale,
      y: size.y / 2 + (point.y - y) * scale,
    });
  }

  /** Canvas pixels to a scene pixel, at zoom 1. */
  get #pixelScale(): Vec2 {
    const { canvas, size } = this.#surface;
    return { x: (this.scale * canvas.width) / size.x, y: (this.scale * canvas.height) / size.y };
  }
}

function isSame(a: Vec2 | undefined, b: Vec2 | undefined): boolean {
  return a?.x === b?.x && a?.y === b?.y;
}
