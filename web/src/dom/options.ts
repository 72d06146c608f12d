import type { HazumiError } from "../error.ts";
import type { Point } from "../geometry.ts";
import type { BodyDef, Scene, Tuning } from "../scene.ts";
import type { World } from "../world/world.ts";

export interface AttachOptions {
  /** A CSS selector for the descendants that become bodies. By default, the container's children do. */
  select?: string;
  /** Keys for every body, or a function that gives those of one element's. */
  body?: BodyDef | ((element: HTMLElement) => BodyDef | undefined);
  /** In px/s²; `[0, 720]` by default. */
  gravity?: Point;
  /** The edges that hold bodies in. By default all four, or none with `home`. */
  walls?: Scene["walls"];
  /** Hangs each element on a spring from its place in the layout: `true`, or a description of the spring. */
  home?: boolean | Tuning;
  /** Whether elements can be dragged and thrown. By default they can. */
  draggable?: boolean;
  /** Whether a finger drags an element at once, which is the default, or scrolls unless it first rests there. */
  touch?: "drag" | "hold";
  /** Whether to keep the elements still, in their places. By default, `prefers-reduced-motion` decides. */
  reducedMotion?: boolean;
}

/** @internal What is taken from the main entry once it has loaded. Errors must be of its class, not of a copy. */
export interface Engine {
  HazumiError: typeof HazumiError;
  World: typeof World;
}

const isObject = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);
const isBoolean = (value: unknown) => typeof value === "boolean";

function isSelector(value: unknown): boolean {
  try {
    document.createDocumentFragment().querySelector(value as string);
    return typeof value === "string";
  } catch {
    return false;
  }
}

/** What each option must be, if it isn't. The engine checks the rest. */
const FAULTS: Record<keyof AttachOptions, (value: unknown) => string | false> = {
  select: (value) => !isSelector(value) && "a CSS selector",
  body: (value) => !isObject(value) && typeof value !== "function" && "an object or a function",
  gravity: () => false,
  walls: () => false,
  home: (value) => !isBoolean(value) && !isObject(value) && "true, false or a description of a spring",
  draggable: (value) => !isBoolean(value) && "true or false",
  touch: (value) => value !== "drag" && value !== "hold" && '"drag" or "hold"',
  reducedMotion: (value) => !isBoolean(value) && "true or false",
};

function refuse(engine: Engine, field: string, reason: string): never {
  throw new engine.HazumiError(`${field} ${reason}`, field);
}

/** @internal */
export function checkArguments(
  engine: Engine,
  container: HTMLElement,
  options: { signal?: AbortSignal },
): void {
  // What is inside an `<svg>` has no CSS box to measure.
  if (container?.offsetWidth === undefined) refuse(engine, "container", "must be an HTML element");
  if (!isObject(options)) refuse(engine, "options", "must be an object");
  const { signal, ...rest } = options;
  if (signal !== undefined && !signal?.throwIfAborted) refuse(engine, "signal", "must be an AbortSignal");
  checkOptions(engine, rest);
}

/** @internal */
export function checkOptions(engine: Engine, options: AttachOptions): void {
  if (!isObject(options)) refuse(engine, "options", "must be an object");
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(FAULTS, key)) {
      refuse(engine, key, `is not an option. The options are ${Object.keys(FAULTS).join(", ")}`);
    }
    const fault = value !== undefined && FAULTS[key as keyof AttachOptions](value);
    if (fault) refuse(engine, key, `must be ${fault}`);
  }
  const { gravity, walls, body, home } = options;
  const joints = [{ type: "angularSpring", a: "#0", b: [0, 0], spring: isObject(home) ? home : null }];
  try {
    engine.World.check({ gravity, walls, bodies: [isObject(body) ? { ...body, data: null } : {}] });
    engine.World.check({ bodies: [{}], joints });
  } catch (error) {
    if (!(error instanceof engine.HazumiError)) throw error;
    const rename = (text: string) => text.replace("bodies[0]", "body").replace("joints[0].spring", "home");
    throw new engine.HazumiError(rename(error.message), rename(error.field));
  }
}
