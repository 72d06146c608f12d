/** What both entries export. */

export { HazumiError, type Warning } from "./error.ts";
export type { Angle, Bounds, Point, Pose, Vec2 } from "./geometry.ts";
export type * from "./scene.ts";
export { Camera, type FollowOptions } from "./stage/camera.ts";
export type { DebugOptions } from "./stage/debug.ts";
export type { StageEvents, StageOptions, StagePointer } from "./stage/options.ts";
export { Stage } from "./stage/stage.ts";
export { Body } from "./world/body.ts";
export type { BodyEvents, Hit, WorldEvents } from "./world/events.ts";
export type { AimOptions, Launch, Prediction, PredictOptions } from "./world/future.ts";
export { Joint, type JointState, Spring } from "./world/link.ts";
export type { CastHit, Contact, Explosion, Filter } from "./world/queries.ts";
export type { BodyContact, Cell, ShapeName, Surface } from "./world/touches.ts";
export { Checkpoint } from "./world/checkpoint.ts";
export { type Poses, World } from "./world/world.ts";
