/** Loads each image once, and never lets one be drawn before it is ready. */

import cat from "../../../crates/hazumi-scene/assets/cat.svg";
import { HazumiError } from "../error.ts";
import type { StageOptions } from "./options.ts";

export interface Picture {
  source: CanvasImageSource;
  width: number;
  height: number;
}

export type ImageState = Picture | "loading" | "failed";

export class Images {
  readonly #states = new Map<string, ImageState>();
  readonly #options: StageOptions;
  readonly #settled: (error?: Error) => void;
  #isClosed = false;

  constructor(options: StageOptions, settled: (error?: Error) => void) {
    this.#options = options;
    this.#settled = settled;
  }

  get(name: string): ImageState {
    if (!this.#states.has(name)) this.#load(name);
    return this.#states.get(name) as ImageState;
  }

  /** Loads that are under way will end silently. */
  close(): void {
    this.#isClosed = true;
  }

  #load(name: string): void {
    const { images = {}, resolveImage = (url: string) => url } = this.#options;
    this.#states.set(name, "failed");
    const builtIn = name === "cat" ? `data:image/svg+xml,${encodeURIComponent(cat)}` : undefined;
    const given = Object.hasOwn(images, name) ? images[name] : (builtIn ?? resolveImage(name));
    if (given === undefined) return;
    if (typeof given !== "string" && !("decode" in given)) {
      this.#states.set(name, pictureOf(given));
      return;
    }
    this.#states.set(name, "loading");
    decoded(given).then(
      (image) => this.#settle(name, pictureOf(image)),
      () => this.#settle(name, "failed"),
    );
  }

  #settle(name: string, state: ImageState): void {
    if (this.#isClosed) return;
    this.#states.set(name, state);
    const message = `image "${name.slice(0, 200)}" could not be loaded, so a placeholder is drawn`;
    this.#settled(state === "failed" ? new HazumiError(message, "image") : undefined);
  }
}

async function decoded(given: string | HTMLImageElement | SVGImageElement): Promise<CanvasImageSource> {
  // A worker has no image elements.
  if (typeof Image === "undefined") return createImageBitmap(await (await fetch(given as string)).blob());
  const image = typeof given === "string" ? Object.assign(new Image(), { src: given }) : given;
  await (image as HTMLImageElement).decode();
  return image;
}

function pictureOf(source: CanvasImageSource): Picture {
  const sizes = source as unknown as Record<string, number>;
  const width = sizes.naturalWidth || sizes.videoWidth || sizes.displayWidth || sizes.width;
  const height = sizes.naturalHeight || sizes.videoHeight || sizes.displayHeight || sizes.height;
  return { source, width, height };
}
