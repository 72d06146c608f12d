/** Something that can be drawn as a body's image. */

export interface Picture {
  /** Its natural size. */
  readonly width: number;
  readonly height: number;
  draw(context: CanvasRenderingContext2D, x: number, y: number, width: number, height: number): void;
}

/** The size is read each time, as the page may resize a canvas or give an element another file. */
export function pictureOf(source: CanvasImageSource): Picture {
  const sizes = source as unknown as Record<string, number>;
  const side = (name: "Width" | "Height"): number => {
    const own = sizes[name.toLowerCase()] as number | SVGAnimatedLength;
    const natural = sizes[`natural${name}`] || sizes[`video${name}`] || sizes[`display${name}`];
    return natural || (typeof own === "object" ? own.baseVal.value : own);
  };
  return {
    get width() {
      return side("Width");
    },
    get height() {
      return side("Height");
    },
    draw(context, ...box) {
      // Drawing an empty canvas, a closed bitmap or a broken image throws.
      const isBroken = "naturalWidth" in source && source.complete && !source.naturalWidth;
      if (this.width > 0 && this.height > 0 && !isBroken) context.drawImage(source, ...box);
    },
  };
}

/** Each drawing asks to hear of the next frame, so a video plays on a world that is at rest. */
export function videoPicture(video: HTMLVideoElement, played: () => void): Picture {
  const picture = pictureOf(video);
  const { draw } = picture;
  let isWaiting = false;
  picture.draw = (...given) => {
    draw.apply(picture, given);
    if (isWaiting) return;
    isWaiting = true;
    video.requestVideoFrameCallback?.(() => {
      isWaiting = false;
      played();
    });
  };
  return picture;
}
