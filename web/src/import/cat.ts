import points from "../../../crates/hazumi-scene/assets/cat-outline.json";
import type { Shape } from "../scene.ts";

/** The outline of the built-in `"cat"`, without its whiskers, for an `imageSize` of `[80, 80]`. */
export function catOutline(): Shape {
  return { type: "polygon", points: points.map(([x, y]) => [x, y]) };
}
