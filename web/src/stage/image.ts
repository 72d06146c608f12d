/** Draws a body's image, or a tile's. */

import type { Images } from "./images.ts";

/** The side of the placeholder for an image of unknown size. */
const PLACEHOLDER = 48;

/** A look's keys, as the engine reads them back. */
export interface ImageLook {
  image: string;
  /** Without it, the image or frame has its natural size. */
  imageSize?: number[];
  /** Its centre. */
  imagePosition?: number[];
  sheet?: { size: number[]; margin?: number[]; spacing?: number };
  frame?: number;
  flipX?: boolean;
  flipY?: boolean;
  flipDiagonal?: boolean;
  pixelated?: boolean;
}

/** Leaves the context in the image's own frame. */
export function paintImage(context: CanvasRenderingContext2D, images: Images, look: ImageLook): void {
  const picture = images.frame(look);
  if (picture === "loading") return;
  const natural = picture === "failed" ? { width: PLACEHOLDER, height: PLACEHOLDER } : picture;
  let [width, height] = look.imageSize ?? [natural.width, natural.height];
  const [across, down] = look.imagePosition ?? [0, 0];
  context.transform(look.flipX ? -1 : 1, 0, 0, look.flipY ? -1 : 1, across, down);
  if (look.flipDiagonal) {
    context.transform(0, 1, 1, 0, 0, 0);
    [width, height] = [height, width];
  }
  const [x, y] = [-width / 2, -height / 2];
  if (picture !== "failed") {
    const wasSmooth = context.imageSmoothingEnabled;
    context.imageSmoothingEnabled = wasSmooth && !look.pixelated;
    picture.draw(context, x, y, width, height);
    context.imageSmoothingEnabled = wasSmooth;
    return;
  }
  context.save();
  context.beginPath();
  context.rect(x, y, width, height);
  context.fillStyle = "#fdf2f8";
  context.fill();
  context.lineTo(x + width, y + height);
  context.moveTo(x + width, y);
  context.lineTo(x, y + height);
  context.strokeStyle = "#db2777";
  context.lineWidth = 1;
  context.stroke();
  context.restore();
}
