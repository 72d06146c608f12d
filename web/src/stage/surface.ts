/** The canvas as the page lays it out: its size, its pixel ratio, and where the scene sits in it. */

import type { Vec2 } from "../geometry.ts";
import { InlineStyles } from "./inline-styles.ts";
import { layoutOf, magnification, placementOf } from "./placement.ts";

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** Browsers refuse larger canvases, phones first. */
const MOST_PIXELS = 4096 * 4096;
const LONGEST_SIDE = 16384;

/** How the page had the canvas, before any stage changed it. */
interface Original {
  size: Vec2;
  attributes: [name: string, value: string | null][];
  styles: InlineStyles | undefined;
}

const originals = new WeakMap<Canvas, Original>();

export class Surface {
  readonly canvas: Canvas;
  /** Undefined for an offscreen canvas, whose size is its owner's business. */
  readonly element: HTMLCanvasElement | undefined;
  /** The content box, in CSS pixels. */
  size: Vec2;
  readonly #original: Original;

  constructor(canvas: Canvas) {
    this.canvas = canvas;
    const element = "style" in canvas ? canvas : undefined;
    this.element = element;
    this.#original = originals.get(canvas) ?? {
      size: { x: canvas.width, y: canvas.height },
      attributes: element
        ? ["width", "height", "tabindex"].map((name) => [name, element.getAttribute(name)])
        : [],
      styles: element && new InlineStyles(element),
    };
    originals.set(canvas, this.#original);
    this.size = this.#original.size;
  }

  /** The size that the canvas's attributes gave it, if they did. */
  get declaredSize(): Vec2 | undefined {
    const declared = this.#original.attributes.some(([name, value]) => name !== "tabindex" && value !== null);
    return declared ? this.#original.size : undefined;
  }

  /** Matches the canvas's pixels to the display's. `sceneSize` is its size where the page gives it none. */
  measure(sceneSize: Vec2 | undefined, pixelRatio: number | undefined): void {
    const { canvas, element } = this;
    const { styles } = this.#original;
    if (!element || !styles) {
      this.size = { x: canvas.width, y: canvas.height };
      return;
    }
    const natural = this.declaredSize ?? sceneSize ?? this.#original.size;
    holdNaturalSize(styles, natural);
    quietTouches(styles);
    const box = layoutOf(element);
    this.size = box?.content ?? natural;
    const { x, y } = this.size;
    const placement = box && placementOf(element, box);
    const scale = placement ? magnification(placement, { x: x / 2, y: y / 2 }) : 1;
    const display = (element.ownerDocument.defaultView?.devicePixelRatio ?? 1) * scale;
    const ratio = Math.min(
      pixelRatio ?? display,
      Math.sqrt(MOST_PIXELS / (x * y)),
      LONGEST_SIDE / Math.max(x, y),
    );
    const [width, height] = [x, y].map((side) => Math.max(1, Math.round(side * ratio)));
    if (canvas.width === width && canvas.height === height) return;
    canvas.width = width;
    canvas.height = height;
    if (box && Math.abs((layoutOf(element)?.content.x ?? x) - x) > 1) {
      // Without size containment, more pixels made the canvas larger on the page.
      const isBorderBox = getComputedStyle(element).boxSizing === "border-box";
      styles.set("width", `${isBorderBox ? box.outer.x : x}px`);
      styles.set("height", `${isBorderBox ? box.outer.y : y}px`);
    }
  }

  /** From the content box to client coordinates, after scrolling, borders, padding and transforms. */
  get placement(): DOMMatrix {
    const { element } = this;
    const box = element && layoutOf(element);
    return (box && placementOf(element, box)) ?? new DOMMatrix();
  }

  /** A CSS colour as it is on this canvas, whose context knows no variables, colour scheme or text colour. */
  resolveColour(colour: string): string {
    const [{ element }, { styles }] = [this, this.#original];
    if (!element?.isConnected || !styles) return colour;
    // A canvas has no use for `flood-color`. By way of a variable, an undefined one draws nothing, not black.
    styles.set("--hazumi-background", colour);
    styles.set("flood-color", "var(--hazumi-background, transparent)");
    return getComputedStyle(element).floodColor;
  }

  /** Gives the canvas back as the page had it. */
  release(): void {
    const { element } = this;
    for (const [name, value] of this.#original.attributes) {
      if (value === null) element?.removeAttribute(name);
      else element?.setAttribute(name, value);
    }
    this.#original.styles?.removeAll();
    originals.delete(this.canvas);
  }
}

/**
 * A canvas's layout size follows its pixel count unless CSS says otherwise. Containment breaks that link
 * and leaves the page's own rules, such as `max-width: 100%`, in charge.
 */
function holdNaturalSize(styles: InlineStyles, { x, y }: Vec2): void {
  if (!CSS.supports("contain-intrinsic-size", "1px")) return;
  styles.set("contain", "size");
  styles.set("contain-intrinsic-size", `${x}px ${y}px`);
  styles.offer("aspect-ratio", `auto ${x} / ${y}`);
}

/** Keeps a double tap from zooming the page, and a tap or a long press from marking the canvas. */
function quietTouches(styles: InlineStyles): void {
  styles.offer("touch-action", "manipulation");
  styles.set("-webkit-user-select", "none");
  styles.set("-webkit-tap-highlight-color", "transparent");
}
