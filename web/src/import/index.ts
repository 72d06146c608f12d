/** `hazumi/import`: scenes and shapes from other programs' files. Nothing here needs the engine or a page. */

export { catOutline } from "./cat.ts";
export { type OutlineOptions, outlineOf, type Pixels } from "./outline.ts";
export { fromSvg, type SvgOptions } from "./svg/index.ts";
export { fromTiled, type TiledOptions } from "./tiled/index.ts";
