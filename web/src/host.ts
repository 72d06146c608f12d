/**
 * The DOM's types, where the user's project has them. The build makes the declarations take these in place of
 * the globals, so that they compile without the DOM library too. A public type that needs another goes here.
 */

type Host<Name extends string, Otherwise = never> =
  typeof globalThis extends Record<Name, { prototype: infer Type }> ? Type : Otherwise;

export type HTMLCanvasElement = Host<"HTMLCanvasElement">;
export type OffscreenCanvas = Host<"OffscreenCanvas">;
export type CanvasRenderingContext2D = Host<
  "CanvasRenderingContext2D",
  Host<"OffscreenCanvasRenderingContext2D">
>;
export type CanvasImageSource =
  | HTMLCanvasElement
  | OffscreenCanvas
  | Host<"HTMLImageElement">
  | Host<"SVGImageElement">
  | Host<"HTMLVideoElement">
  | Host<"ImageBitmap">
  | Host<"VideoFrame">;
export type DOMMatrix = Host<"DOMMatrix">;
export type KeyboardEvent = Host<"KeyboardEvent">;
export type PointerEvent = Host<"PointerEvent">;
