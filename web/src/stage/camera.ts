import { checkKeys, invalid } from "../error.ts";
import { type Bounds, type Point, pair, type Vec2 } from "../geometry.ts";
import { Body } from "../world/body.ts";

const [LEAST_ZOOM, MOST_ZOOM] = [1e-4, 1e4];

export interface FollowOptions {
  /** Seconds in which the camera closes about two thirds of its distance from the body. Default 0. */
  lag?: number;
  /** The part of the scene that the view stays within. */
  bounds?: { min: Point; max: Point };
}

/** What a stage looks at. At first it shows the scene's view. */
export class Camera {
  readonly #changed: () => void;
  #centre: Vec2 | undefined;
  #zoom = 1;
  #following: { body: Body; lag: number; bounds?: Bounds } | undefined;
  /** The scene's size, and as much of it as the canvas shows at zoom 1. */
  #scene: Vec2 = { x: 0, y: 0 };
  #shown: Vec2 = { x: 0, y: 0 };

  /** @internal */
  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** @internal Vue leaves an object with a tag of its own unwrapped. A proxy could not reach its private fields. */
  get [Symbol.toStringTag](): string {
    return "Camera";
  }

  /** The point of the scene at the centre of the canvas. */
  get x(): number {
    return this.#centre?.x ?? this.#scene.x / 2;
  }
  set x(x: number) {
    this.#moveTo(finite([x, this.y], "x"));
  }

  get y(): number {
    return this.#centre?.y ?? this.#scene.y / 2;
  }
  set y(y: number) {
    this.#moveTo(finite([this.x, y], "y"));
  }

  /** Above 1 is closer. */
  get zoom(): number {
    return this.#zoom;
  }
  set zoom(zoom: number) {
    if (!(typeof zoom === "number" && zoom >= LEAST_ZOOM && zoom <= MOST_ZOOM)) {
      throw invalid("zoom", `must be from ${LEAST_ZOOM} to ${MOST_ZOOM}`);
    }
    this.#zoom = zoom;
    this.#changed();
  }

  /** The part of the scene that can be seen. */
  get view(): Bounds {
    const [halfWidth, halfHeight] = [this.#shown.x / this.#zoom / 2, this.#shown.y / this.#zoom / 2];
    return {
      min: { x: this.x - halfWidth, y: this.y - halfHeight },
      max: { x: this.x + halfWidth, y: this.y + halfHeight },
    };
  }

  /** Moves by scene pixels. */
  panBy(dx: number, dy: number): void {
    const by = finite([dx, dy], "the distance");
    this.#moveTo({ x: this.x + by.x, y: this.y + by.y });
  }

  /** Multiplies the zoom, keeping this point of the scene where it is on screen. */
  zoomAt(point: Point, factor: number): void {
    const { x, y } = finite(point, "point");
    if (!(factor > 0)) throw invalid("factor", "must be above 0");
    const before = this.#zoom;
    this.zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, before * factor));
    const shrink = before / this.#zoom;
    this.#moveTo({ x: x + (this.x - x) * shrink, y: y + (this.y - y) * shrink });
  }

  /** Keeps a body at the centre, until called without one. */
  follow(body: Body | undefined, options: FollowOptions = {}): void {
    checkKeys(options, ["lag", "bounds"]);
    const { lag = 0, bounds } = options;
    if (body !== undefined && !(body instanceof Body)) throw invalid("body", "must be a body");
    if (!(Number.isFinite(lag) && lag >= 0)) throw invalid("lag", "must be 0 or more");
    const limits = bounds && { min: finite(bounds.min, "bounds.min"), max: finite(bounds.max, "bounds.max") };
    this.#following = body && { body, lag, bounds: limits };
    this.#changed();
  }

  /** Shows the scene's view again, following nothing. */
  reset(): void {
    this.#centre = this.#following = undefined;
    this.zoom = 1;
  }

  /** @internal */
  frame(scene: Vec2, shown: Vec2): void {
    this.#scene = scene;
    this.#shown = shown;
  }

  /** @internal Closes on the body that it follows, and says whether there is further to go. */
  update(seconds: number): boolean {
    if (!this.#following?.body.exists) return false;
    const { body, lag, bounds } = this.#following;
    const [target, from]: Vec2[] = [body.pose(), { x: this.x, y: this.y }];
    for (const axis of ["x", "y"] as const) {
      if (!bounds) break;
      const [low, high] = [bounds.min[axis], bounds.max[axis]];
      const half = Math.min(this.#shown[axis] / this.#zoom, high - low) / 2;
      for (const point of [target, from])
        point[axis] = Math.min(high - half, Math.max(low + half, point[axis]));
    }
    if (this.x === target.x && this.y === target.y) return false;
    const [dx, dy] = [from.x - target.x, from.y - target.y];
    const isNear = Math.hypot(dx, dy) * this.#zoom < 0.05;
    const left = lag === 0 || isNear ? 0 : Math.exp(-seconds / lag);
    this.#moveTo({ x: target.x + dx * left, y: target.y + dy * left });
    return left > 0;
  }

  #moveTo(centre: Vec2): void {
    this.#centre = centre;
    this.#changed();
  }
}

function finite(point: Point, field: string): Vec2 {
  const [x, y] = pair(point);
  if (!Number.isFinite(x) || !Number.isFinite(y)) throw invalid(field, "must be finite");
  return { x, y };
}
