import { checkKeys, invalid } from "../error.ts";
import type { Bounds, Vec2 } from "../geometry.ts";
import type { Body } from "../world/body.ts";
import type { DebugOptions } from "./debug.ts";

export interface StageOptions {
  /** How the scene's size meets the canvas's. The default, `"contain"`, leaves transparent bars. */
  fit?: "contain" | "cover";
  /**
   * Whether a touch may scroll the page. By default it does, unless it grabs a body, the scene uses the
   * pointer, or the stage has pointer listeners.
   */
  touch?: "auto" | "capture" | "scroll";
  /** Where keys are read. The default, `"canvas"`, makes the canvas focusable. */
  keys?: "canvas" | "window" | false;
  /** Lets the user move the camera: by dragging the background, with the wheel, and by pinching. */
  panZoom?: boolean;
  /** Draws what the engine sees. */
  debug?: boolean | DebugOptions;
  /** Any CSS colour, in place of the scene's background. */
  background?: string;
  /** Canvas pixels to a CSS pixel. By default the display's. */
  pixelRatio?: number;
  /** Pictures or URLs, by the names that bodies give as their `image`. */
  images?: Record<string, CanvasImageSource | string>;
  /** Gives the URL to fetch for a body's `image`, or undefined to fetch nothing and draw a placeholder. */
  resolveImage?: (source: string) => string | undefined;
}

interface Drawing {
  /** Set to scene coordinates. Its state is saved before each handler and restored after it. */
  context: CanvasRenderingContext2D;
  /** The part of the scene that can be seen. */
  view: Bounds;
  blend: number;
}

/** A mouse, finger or pen, in scene coordinates. */
export interface StagePointer extends Vec2 {
  id: number;
  down: boolean;
  /** The press ended without a release: the browser took the touch to scroll, or the stage stopped. */
  cancelled: boolean;
  /** The topmost body under the press, until its release. */
  body: Body | undefined;
  source: PointerEvent;
}

interface Key {
  /** A `KeyboardEvent.code`. */
  key: string;
  source: KeyboardEvent;
}

export interface StageEvents {
  /** Draw over the background and under the bodies. */
  under: Drawing;
  /** Draw over the bodies. */
  over: Drawing;
  /** Draw last, where the camera has no effect: for a score. */
  overlay: Drawing;
  pointerDown: StagePointer;
  pointerMove: StagePointer;
  pointerUp: StagePointer;
  dragStart: { id: number; body: Body };
  dragEnd: { id: number; body: Body };
  /** Once for each press, without repeats. */
  keyDown: Key;
  keyUp: Key;
  /** An image failed to load. Without a listener, the message goes to the console. */
  error: { error: Error };
}

export const DRAWING_EVENTS = ["under", "over", "overlay"] as const;
export const POINTER_EVENTS = ["pointerDown", "pointerMove", "pointerUp"] as const;
export const STAGE_EVENTS = [
  ...DRAWING_EVENTS,
  ...POINTER_EVENTS,
  ...["dragStart", "dragEnd", "keyDown", "keyUp", "error"],
];

type Rule = [accepts: (value: unknown) => boolean, expected: string];

function oneOf(...choices: unknown[]): Rule {
  return [
    (value) => choices.includes(value),
    `one of ${choices.map((each) => JSON.stringify(each)).join(", ")}`,
  ];
}

const isObject = (value: unknown) => typeof value === "object" && value !== null;
/** A worker has no `CSS` to ask. */
const isColour = (value: unknown) =>
  typeof value === "string" && globalThis.CSS?.supports("color", value) !== false;

const RULES: Record<keyof StageOptions, Rule> = {
  fit: oneOf("contain", "cover"),
  touch: oneOf("auto", "capture", "scroll"),
  keys: oneOf("canvas", "window", false),
  panZoom: oneOf(true, false),
  debug: [(value) => typeof value === "boolean" || isObject(value), "true, false or an object"],
  background: [isColour, "a CSS colour"],
  pixelRatio: [(value) => typeof value === "number" && value > 0 && value <= 16, "above 0 and at most 16"],
  images: [isObject, "an object"],
  resolveImage: [(value) => typeof value === "function", "a function"],
};

export function checkOptions(options: StageOptions): void {
  checkKeys(options, Object.keys(RULES));
  for (const [key, value] of Object.entries(options)) {
    const [accepts, expected] = RULES[key as keyof StageOptions];
    if (value !== undefined && !accepts(value)) throw invalid(key, `must be ${expected}`);
  }
  if (typeof options.debug === "object")
    checkKeys(options.debug, ["contacts", "velocities", "sleep", "bounds", "sensors", "fields"]);
}
