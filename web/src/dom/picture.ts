/** The outline of a picture, as the page shows it. The tracer is loaded only for a page that asks for one. */

import type { Vec2 } from "../geometry.ts";
import type { outlineOf } from "../import/index.ts";
import type { Shape } from "../scene.ts";
import type { Box } from "./layout.ts";
import { insetOf, lengthsOf } from "./lengths.ts";

export const PICTURES = "img[data-hazumi~=outline]";
/** The most pixels that are traced along a side. */
const FINEST = 512;

let tracer: typeof outlineOf | undefined;
const traces = new WeakMap<HTMLElement, { key: string; shapes: Shape[] }>();

export function hasTracer(): boolean {
  return tracer !== undefined;
}

export async function loadTracer(): Promise<void> {
  const { outlineOf } = await import("../import/index.ts");
  tracer = outlineOf;
}

/** Shapes round the opaque pixels, about the centre of the box. Undefined until there are any to read. */
export function outlineFor(element: HTMLElement, { size, radii }: Box): Shape[] | undefined {
  const image = element as HTMLImageElement;
  if (!tracer || !image.complete || !image.naturalWidth) return undefined;
  // A power of two along the longer side, so that a picture that grows with the window is seldom traced again.
  const longer = Math.max(size.x, size.y);
  const scale = longer / Math.min(2 ** Math.ceil(Math.log2(longer)), FINEST);
  const shrink = ({ x, y }: Vec2) => ({ x: x / scale, y: y / scale });
  const plan = [size, ...fitted(image, size), ...radii].map(shrink);
  const key = [image.currentSrc, ...plan.flatMap(({ x, y }) => [Math.round(x), Math.round(y)])].join();
  if (traces.get(image)?.key !== key) {
    const pixels = pixelsOf(image, plan);
    traces.set(image, { key, shapes: pixels ? tracer(pixels) : [] });
  }
  const shapes = traces.get(image)?.shapes ?? [];
  return shapes.length > 0 ? shapes.map((shape) => ({ ...shape, scale })) : undefined;
}

/** The corner and size of the content box, and then of the picture as `object-fit` puts it there. */
function fitted(image: HTMLImageElement, size: Vec2): Vec2[] {
  const style = getComputedStyle(image);
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map((side) => insetOf(style, side));
  const content = { x: size.x - left - right, y: size.y - top - bottom };
  const ratios = [content.x / image.naturalWidth, content.y / image.naturalHeight];
  const zooms: Record<string, number | undefined> = {
    contain: Math.min(...ratios),
    cover: Math.max(...ratios),
    none: 1,
    "scale-down": Math.min(1, ...ratios),
  };
  const zoom = zooms[style.objectFit];
  const drawn = zoom ? { x: image.naturalWidth * zoom, y: image.naturalHeight * zoom } : content;
  const offset = lengthsOf(style.objectPosition, { x: content.x - drawn.x, y: content.y - drawn.y });
  return [{ x: left, y: top }, content, { x: left + offset.x, y: top + offset.y }, drawn];
}

function pixelsOf(image: HTMLImageElement, plan: Vec2[]): ImageData | undefined {
  const [size, corner, content, at, drawn, ...radii] = plan;
  const [width, height] = [Math.ceil(size.x), Math.ceil(size.y)];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.translate((width - size.x) / 2, (height - size.y) / 2);
  context.roundRect(0, 0, size.x, size.y, radii);
  context.clip();
  context.beginPath();
  context.rect(corner.x, corner.y, content.x, content.y);
  context.clip();
  context.drawImage(image, at.x, at.y, drawn.x, drawn.y);
  try {
    return context.getImageData(0, 0, width, height);
  } catch {
    console.error(`Hazumi: ${image.currentSrc} keeps its box. To trace it, give it a crossorigin attribute.`);
    return undefined;
  }
}
