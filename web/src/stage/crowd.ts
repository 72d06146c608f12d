/**
 * Draws a crowd of small balls straight into pixels, and hands the canvas one image.
 *
 * A canvas spends far longer setting up each small circle than filling it, and one path of thousands of
 * circles is slower still. For 5,000 balls of radius 4, this takes about a fifth of the time of either.
 */

import type { Sprite } from "./scenery.ts";

/** Fewer balls than this aren't worth an image. */
export const SMALLEST_CROWD = 500;
/** A circle costs the canvas about as much as clearing and copying this many pixels. */
const PIXELS_FOR_A_CIRCLE = 600;
/** In canvas pixels. Beyond this the canvas fills a circle faster. */
const LARGEST_RADIUS = 14;

export class Crowd {
  #layer: OffscreenCanvasRenderingContext2D | undefined;
  #image: ImageData | undefined;
  /** 0xAABBGGRR, not premultiplied. */
  #pixels = new Int32Array(0);
  /** The image's width, which is slow to ask it for. */
  #stride = 0;
  #width = 0;
  #height = 0;

  /** Draws plain balls, in order; or returns false, having drawn nothing, if the canvas would be faster. */
  paint(
    context: CanvasRenderingContext2D,
    balls: readonly Sprite[],
    poses: Float64Array,
    alpha: number,
  ): boolean {
    const { a: scaleX, b, c, d: scaleY, e: shiftX, f: shiftY } = context.getTransform();
    if (b !== 0 || c !== 0 || Math.abs(scaleY / scaleX - 1) > 0.01) return false;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    let radii = 0;
    for (const { at, reach, radius } of balls) {
      left = Math.min(left, poses[at] - reach);
      right = Math.max(right, poses[at] + reach);
      top = Math.min(top, poses[at + 1] - reach);
      bottom = Math.max(bottom, poses[at + 1] + reach);
      radii += radius;
    }
    left = Math.max(0, Math.floor(left * scaleX + shiftX - 1));
    top = Math.max(0, Math.floor(top * scaleY + shiftY - 1));
    const width = Math.min(context.canvas.width, Math.ceil(right * scaleX + shiftX + 1)) - left;
    const height = Math.min(context.canvas.height, Math.ceil(bottom * scaleY + shiftY + 1)) - top;
    const isSparse = width * height > PIXELS_FOR_A_CIRCLE * balls.length;
    if (isSparse || radii * scaleX > LARGEST_RADIUS * balls.length || !(width > 0 && height > 0))
      return false;

    const [layer, image] = this.#clear(width, height);
    for (const { at, radius, paint } of balls) {
      const x = poses[at] * scaleX + shiftX - left;
      const y = poses[at + 1] * scaleY + shiftY - top;
      const rim = paint.outline ? paint.lineWidth / 2 : 0;
      if (rim) this.#disc(x, y, (radius + rim) * scaleX, paint.outlinePixel, 1);
      if (radius > rim) this.#disc(x, y, (radius - rim) * scaleX, paint.fillPixel, paint.alpha);
    }
    layer.putImageData(image, 0, 0, 0, 0, width, height);
    context.save();
    context.resetTransform();
    context.globalAlpha = alpha;
    context.drawImage(layer.canvas, 0, 0, width, height, left, top, width, height);
    context.restore();
    return true;
  }

  #clear(width: number, height: number): [OffscreenCanvasRenderingContext2D, ImageData] {
    if (!this.#layer || !this.#image || width > this.#image.width || height > this.#image.height) {
      // With room to spare, so that a spreading crowd doesn't need a new image every frame.
      const room = (needed: number, had = 0) => Math.max(had, Math.ceil(needed / 256) * 256);
      const size = [room(width, this.#image?.width), room(height, this.#image?.height)] as const;
      this.#layer = new OffscreenCanvas(...size).getContext("2d") as OffscreenCanvasRenderingContext2D;
      this.#image = new ImageData(...size);
      this.#stride = size[0];
      this.#pixels = new Int32Array(this.#image.data.buffer);
    }
    this.#pixels.fill(0, 0, this.#stride * height);
    [this.#width, this.#height] = [width, height];
    return [this.#layer, this.#image];
  }

  /** A pixel's cover falls from all to none over the one pixel's width that straddles the rim. */
  #disc(centreX: number, centreY: number, radius: number, colour: number, alpha: number): void {
    const pixels = this.#pixels;
    const stride = this.#stride;
    const width = this.#width;
    const x = centreX - 0.5;
    const y = centreY - 0.5;
    // Smaller than a pixel, a ball fades instead of shrinking.
    const opacity = (colour >>> 24) * alpha * Math.min(1, 4 * radius * radius);
    const outer = Math.max(radius, 0.5) + 0.5;
    const solid = opacity === 255 ? (outer - 1) * (outer - 1) : -1;
    // Each `| 0` keeps the loops in integers.
    const whole = colour | 0;
    const lastRow = Math.floor(Math.min(this.#height - 1, y + outer)) | 0;
    for (let row = Math.max(0, Math.ceil(y - outer)) | 0; row <= lastRow; row++) {
      const dySquared = (row - y) * (row - y);
      const half = Math.sqrt(Math.max(0, outer * outer - dySquared));
      const lastColumn = Math.floor(Math.min(width - 1, x + half)) | 0;
      for (let column = Math.max(0, Math.ceil(x - half)) | 0; column <= lastColumn; column++) {
        const squared = (column - x) * (column - x) + dySquared;
        const at = (row * stride + column) | 0;
        if (squared <= solid) {
          pixels[at] = whole;
          continue;
        }
        const depth = outer - Math.sqrt(squared);
        const cover = (Math.min(depth, 1) * opacity + 0.5) | 0;
        const below = pixels[at];
        pixels[at] = below >>> 24 === 0 ? (whole & 0xffffff) | (cover << 24) : over(whole, cover, below);
      }
    }
  }
}

/** `colour` at an opacity from 0 to 255, laid over another. */
function over(colour: number, opacity: number, below: number): number {
  const total = opacity + ((below >>> 24) * (255 - opacity)) / 255;
  const share = ((256 * opacity) / total) | 0;
  const redBlue = (Math.imul(colour & 0xff00ff, share) + Math.imul(below & 0xff00ff, 256 - share)) >>> 8;
  const green = ((colour & 0xff00) * share + (below & 0xff00) * (256 - share)) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00) | ((total + 0.5) << 24);
}
