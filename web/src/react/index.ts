"use client";

/** Hooks and components for React: the `hazumi/react` entry. Nothing here renders for a frame or a step. */

export { Bodies, type BodiesProps, useAttach } from "./bodies.ts";
export { useSpring } from "./spring.ts";
export { StageCanvas, type StageCanvasProps, useStage } from "./stage.ts";
export { useBody, useEvent, useWorld } from "./world.ts";
