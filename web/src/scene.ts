/** The vocabulary of scene files. Rust reads and checks it; a test holds these types to its schema. */

import type { Angle, Point } from "./geometry.ts";
import type { Body } from "./world/body.ts";

/** Every key may be left out, or set to `null` to return it to its default. */
type Optional<Fields> = { [Key in keyof Fields]?: Fields[Key] | null };

export type BodyType = "dynamic" | "fixed" | "kinematic";
/** How the values of two touching surfaces combine. */
export type Combine = "default" | "average" | "max" | "multiply" | "min";
/** What becomes of a body that leaves the view. */
export type LeaveView = "keep" | "remove" | "respawn";
/** `#rgb`, `#rrggbb` (each with an optional alpha), a CSS name, `rgb()`, `hsl()` or `"none"`. */
export type Color = string;

export type Material = Optional<{
  /** Mass of a square pixel. Default 1. */
  density: number;
  /** The share of closing speed that a hit gives back; above 1 makes a bumper. Default 0. */
  bounce: number;
  /** Default 0.3. */
  friction: number;
  rollingResistance: number;
  /** Makes a conveyor, in px/s. */
  surfaceSpeed: number;
  bounceRule: Combine;
  frictionRule: Combine;
}>;

/** A shape in its body's frame. What it doesn't say of its material comes from the body. */
export type Shape = Material &
  Optional<{ position: Point; angle: Angle }> &
  (
    | { type: "circle"; radius: number }
    | { type: "line"; from: Point; to: Point; oneWay?: boolean }
    | { type: "plane" }
    | { type: "box"; size: Point; rounding?: number }
    | { type: "capsule"; from: Point; to: Point; radius: number }
    | { type: "polygon"; points: readonly Point[]; rounding?: number }
    | { type: "chain"; points: readonly Point[]; closed?: boolean; oneWay?: boolean }
    | { type: "arc"; radius: number; start?: Angle; end?: Angle }
    | { type: "path"; data: string }
  );

export type Look = Optional<{
  fill: Color;
  stroke: Color;
  lineWidth: number;
  /** `"cat"`, a URL, or a key of the stage's `images`. */
  image: string;
  /** By default an image covers the body's shapes, or has its natural size if there are none. */
  imageSize: Point;
  alpha: number;
  /** Bodies with a higher `z` are drawn later. Default 0. */
  z: number;
  /** Seconds of the body's path to draw behind it. */
  trail: number;
  /** How much of a plane to draw. By default it crosses the view. */
  planeLength: number;
}>;

export type Motion = Optional<{ position: Point; angle: Angle; velocity: Point; spin: Angle }>;

export type BodyDef = Motion &
  Material &
  Look &
  Optional<{
    name: string;
    /** Default `"dynamic"`. */
    type: BodyType;
    shape: Shape;
    shapes: readonly Shape[];
    /** By default, from the density. */
    mass: number;
    gravityScale: number;
    fixedRotation: boolean;
    drag: number;
    spinDrag: number;
    maxSpeed: number;
    /** Reports what passes through it, and stops nothing. */
    sensor: boolean;
    /** Removed by its first hit, within the step. */
    vanishOnHit: boolean;
    /** The layers it is in, a bit each. Default 1. */
    layers: number;
    /** The layers it collides with. Default all. */
    mask: number;
    tags: readonly string[];
    /** Your own data: JSON in a scene, and anything at all in `world.add` and `body.set`. */
    data: unknown;
    draggable: boolean;
    leaveView: LeaveView;
    /** Where it respawns. By default, as it was made. */
    home: Motion;
    /** The index of the emitter that made it, in a saved scene. */
    emitter: number;
  }>;

/** A spring's motion. Give the keys of one of the four descriptions. */
export type Tuning = Optional<{
  /** Undamped, in Hz. Goes with `dampingRatio`. */
  frequency: number;
  dampingRatio: number;
  /** Goes with `damping` and `mass`. */
  stiffness: number;
  damping: number;
  mass: number;
  /** In seconds. Goes with `bounce`. */
  duration: number;
  bounce: number;
  /** The constants of the per-frame recipe. */
  perFrame: { spring?: number; friction?: number; frameRate?: number };
}>;

type LinkDef = {
  /** A body, or its name. */
  a: Body | string;
  /** A body, its name, a point, or `"pointer"`. */
  b: Body | string | Point;
} & Optional<{
  name: string;
  anchorA: Point;
  anchorB: Point;
  length: number;
  stroke: Color;
  lineWidth: number;
  alpha: number;
}>;

export type SpringDef = LinkDef & Tuning;

export type JointType = "rod" | "rope" | "hinge" | "slider" | "weld" | "wheel" | "angularSpring" | "grab";

export type JointDef = LinkDef & { type: JointType } & Optional<{
    restAngle: Angle;
    axis: Point;
    /** The least and greatest angle or travel. */
    limits: readonly Angle[];
    motor: { speed?: Angle; maxForce?: number };
    spring: Tuning;
    target: Angle;
    breakForce: number;
    /** Whether the two bodies collide with each other. Default false. */
    collide: boolean;
  }>;

/** On some input, sets a body's motion or a joint's motor. */
export type Control = { on: "press" | "release" | "keyDown" | "keyUp" | "keyHeld" } & Optional<{
  /** A `KeyboardEvent.code`, such as `"ArrowLeft"`, `"Space"` or `"KeyA"`. */
  key: string;
  body: string;
  position: Point | "pointer";
  angle: Angle;
  velocity: Point;
  spin: Angle;
  joint: string;
  motorSpeed: Angle;
}>;

/** Rows and columns of one body, which is the top left one. */
export type Grid = { body: BodyDef } & Optional<{
  columns: number;
  rows: number;
  spacing: Point;
  /** Odd rows shift half a column, and hold one body fewer. */
  stagger: boolean;
  spread: Point;
  seed: number;
  fills: readonly Color[];
}>;

/** Makes copies of a body as time passes. */
export type EmitterDef = { body: BodyDef } & Optional<{
  /** Bodies a second. Default 10. */
  rate: number;
  /** The most alive at once. Default 100. */
  cap: number;
  /** At the cap, removes the oldest instead of waiting. */
  recycle: boolean;
  total: number;
  spread: Point;
  angleSpread: Angle;
  speedSpread: number;
  seed: number;
  fills: readonly Color[];
  /** How many it has made, in a saved scene. */
  emitted: number;
}>;

/** What `world.set` can change. */
export type Settings = Optional<{
  title: string;
  description: string;
  /** The view. Without it, a stage uses its canvas's size. */
  size: Point;
  background: Color;
  /** In px/s². Default `[0, 720]`. */
  gravity: Point;
  /** Steps a second. Default 60. */
  stepRate: number;
  stepping: "exact" | "classic";
  sleep: boolean;
  topSpeed: number;
  /** Walls round the view. */
  walls: boolean | readonly ("left" | "right" | "top" | "bottom")[];
  /** Where the pointer starts. */
  pointer: Point;
  /** The default for bodies. */
  draggable: boolean;
  /** The default for bodies. */
  leaveView: LeaveView;
  controls: readonly Control[];
  emitters: readonly EmitterDef[];
}>;

/** The same object as a scene file. */
export type Scene = Settings & {
  $schema?: string;
  version?: number;
  bodies?: readonly BodyDef[];
  grids?: readonly Grid[];
  springs?: readonly SpringDef[];
  joints?: readonly JointDef[];
};
