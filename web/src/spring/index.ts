/** Animation springs with no world and no WebAssembly: the `hazumi/spring` entry. */

export { type AnimateOptions, animate } from "./animate.ts";
export { Batch } from "./batch.ts";
export { cssEasing, type Easing } from "./easing.ts";
export { Spring } from "./spring.ts";
export { VelocityTracker } from "./tracker.ts";
export { type SpringOptions, type Tuning, type TuningOptions, tuning } from "./tuning.ts";
export type { Angle, Point, Vec2 } from "./value.ts";
