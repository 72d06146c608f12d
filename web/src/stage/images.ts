/** Loads each image once, and never lets one be drawn before it is ready. */

import cat from "../../../crates/hazumi-scene/assets/cat.svg";
import { HazumiError } from "../error.ts";
import type { ImageLook } from "./image.ts";
import type { StageOptions } from "./options.ts";
import { type Picture, pictureOf, videoPicture } from "./picture.ts";
import { readPlainSvg } from "./plain-svg.ts";

export type ImageState = Picture | "loading" | "failed";

const catUrl = () => `data:image/svg+xml,${encodeURIComponent(cat)}`;

export class Images {
  /** What has been drawn from the pictures. It is dropped when one of them loads. */
  copies = new WeakMap<object, unknown>();
  readonly #states = new Map<string, ImageState>();
  readonly #options: StageOptions;
  readonly #settled: (error?: Error) => void;
  readonly #played: () => void;
  readonly #closing = new AbortController();

  /** `played` is called when a video that was drawn has a new frame. */
  constructor(options: StageOptions, settled: (error?: Error) => void, played: () => void) {
    this.#options = options;
    this.#settled = settled;
    this.#played = played;
  }

  get(name: string): ImageState {
    if (!this.#states.has(name)) this.#load(name);
    return this.#states.get(name) as ImageState;
  }

  /** A frame is cut out once, since smoothing would blend its neighbours into its edges. */
  frame({ image, sheet, frame }: ImageLook): ImageState {
    const picture = this.get(image);
    if (!sheet || typeof picture === "string") return picture;
    const { size, margin = [0, 0], spacing = 0 } = sheet;
    let rest = frame ?? 0;
    const [[left, width], [top, height]] = [picture.width, picture.height].map((whole, axis) => {
      const side = Math.min(size[axis], whole);
      const count = Math.max(1, Math.floor((whole - margin[axis] + spacing) / (side + spacing)));
      const place = rest % count;
      rest = Math.floor(rest / count);
      return [Math.round(margin[axis] + place * (side + spacing)), Math.floor(side)];
    });
    if (!width || !height) return picture;
    if (!this.copies.has(picture)) this.copies.set(picture, new Map());
    const frames = this.copies.get(picture) as Map<string, Picture>;
    const name = [left, top, width, height].join();
    if (!frames.has(name)) {
      const canvas = new OffscreenCanvas(width, height);
      const context = canvas.getContext("2d") as unknown as CanvasRenderingContext2D;
      picture.draw(context, -left, -top, picture.width, picture.height);
      frames.set(name, pictureOf(canvas));
    }
    return frames.get(name) as Picture;
  }

  /** Loads that are under way will end silently. */
  close(): void {
    this.#closing.abort();
  }

  #load(name: string): void {
    const { images = {}, resolveImage = (url: string) => url } = this.#options;
    this.#states.set(name, "failed");
    const given = Object.hasOwn(images, name) ? images[name] : name === "cat" ? catUrl() : resolveImage(name);
    if (given === undefined) return;
    this.#states.set(name, "loading");
    if (typeof given !== "string") this.#adopt(name, given);
    // A worker has no image elements.
    else if (typeof Image === "undefined") this.#await(name, fetchPicture(given));
    else this.#adopt(name, Object.assign(new Image(), { src: given }));
  }

  #adopt(name: string, source: CanvasImageSource): void {
    const { signal } = this.#closing;
    if ("videoWidth" in source) {
      const picture = videoPicture(source, this.#played);
      source.addEventListener("loadeddata", () => this.#settle(name, picture), { signal });
      // The error of a `<source>` child doesn't bubble.
      const failed = () => source.networkState === source.NETWORK_NO_SOURCE && this.#fail(name);
      source.addEventListener("error", failed, { signal, capture: true });
      if (source.error) queueMicrotask(() => this.#fail(name));
      else if (source.readyState >= source.HAVE_CURRENT_DATA) this.#states.set(name, picture);
      else source.preload = "auto";
    } else if ("decode" in source) {
      // A lazy image that is out of sight would never load.
      if (source.loading === "lazy") source.loading = "eager";
      const picture = pictureOf(source);
      source.addEventListener("load", () => this.#settle(name, picture), { signal });
      // Decoding also fails when the page changes `src` meanwhile.
      source.decode().then(
        () => this.#settle(name, picture),
        () => source.complete !== false && !source.naturalWidth && this.#fail(name),
      );
    } else {
      this.#states.set(name, pictureOf(source));
    }
  }

  #await(name: string, loading: Promise<Picture>): void {
    loading.then(
      (picture) => this.#settle(name, picture),
      (cause) => this.#fail(name, cause instanceof HazumiError ? `. ${cause.message}` : ""),
    );
  }

  #fail(name: string, advice = ""): void {
    const message = `image "${name.slice(0, 200)}" could not be loaded, so a placeholder is drawn${advice}`;
    this.#settle(name, "failed", new HazumiError(message, "image"));
  }

  #settle(name: string, state: ImageState, error?: Error): void {
    if (this.#closing.signal.aborted) return;
    this.#states.set(name, state);
    this.copies = new WeakMap();
    this.#settled(error);
  }
}

async function fetchPicture(url: string): Promise<Picture> {
  // A content security policy may forbid fetching a data URL.
  if (url === catUrl()) return readPlainSvg(cat);
  const file = await (await fetch(url)).blob();
  if (file.type.startsWith("image/svg+xml")) return readPlainSvg(await file.text());
  return pictureOf(await createImageBitmap(file));
}
