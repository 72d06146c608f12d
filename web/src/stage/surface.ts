/** The canvas as the page lays it out: its size, its pixel ratio, and where the scene sits in it. */

import type { Vec2 } from "../geometry.ts";

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** Browsers refuse larger canvases, phones first. */
const MOST_PIXELS = 4096 * 4096;
const LONGEST_SIDE = 16384;

/** How the page had the canvas, before any stage changed it. */
interface Original {
  size: Vec2;
  attributes: [name: string, value: string | null][];
  styles: [name: string, value: string][];
}

const originals = new WeakMap<Canvas, Original>();
const STYLES = ["contain", "contain-intrinsic-size", "aspect-ratio", "width", "height"];

export class Surface {
  readonly canvas: Canvas;
  /** Undefined for an offscreen canvas, whose size is its owner's business. */
  readonly element: HTMLCanvasElement | undefined;
  /** The content box, in CSS pixels. */
  size: Vec2;
  readonly #original: Original;
  /** The inline styles that are the stage's, and not the page's. */
  readonly #ownStyles = new Map<string, string>();

  constructor(canvas: Canvas) {
    this.canvas = canvas;
    const element = "style" in canvas ? canvas : undefined;
    this.element = element;
    this.#original = originals.get(canvas) ?? {
      size: { x: canvas.width, y: canvas.height },
      attributes: element
        ? ["width", "height", "tabindex"].map((name) => [name, element.getAttribute(name)])
        : [],
      styles: element ? STYLES.map((name) => [name, element.style.getPropertyValue(name)]) : [],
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
    if (!element) {
      this.size = { x: canvas.width, y: canvas.height };
      return;
    }
    const natural = this.declaredSize ?? sceneSize ?? this.#original.size;
    this.#holdNaturalSize(element, natural);
    const box = layoutOf(element);
    this.size = box?.content ?? natural;
    const { x, y } = this.size;
    const display = (element.ownerDocument.defaultView?.devicePixelRatio ?? 1) * (box?.scale.x ?? 1);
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
      this.#style(element, "width", `${isBorderBox ? box.outer.x : x}px`);
      this.#style(element, "height", `${isBorderBox ? box.outer.y : y}px`);
    }
  }

  /**
   * A canvas's layout size follows its pixel count unless CSS says otherwise. Containment breaks that link
   * and leaves the page's own rules, such as `max-width: 100%`, in charge.
   */
  #holdNaturalSize(element: HTMLCanvasElement, { x, y }: Vec2): void {
    if (!CSS.supports("contain-intrinsic-size", "1px")) return;
    const pageSetsRatio = !getComputedStyle(element).aspectRatio.startsWith("auto") && element.isConnected;
    this.#style(element, "contain", "size");
    this.#style(element, "contain-intrinsic-size", `${x}px ${y}px`);
    if (!pageSetsRatio) this.#style(element, "aspect-ratio", `auto ${x} / ${y}`);
  }

  #style(element: HTMLCanvasElement, name: string, value: string): void {
    if (this.#ownStyles.get(name) === value) return;
    this.#ownStyles.set(name, value);
    element.style.setProperty(name, value);
  }

  /** The content box in client coordinates, after scrolling, borders, padding and CSS scaling. */
  clientBox(): { origin: Vec2; size: Vec2 } {
    const box = this.element && layoutOf(this.element);
    if (!box) return { origin: { x: 0, y: 0 }, size: this.size };
    return { origin: box.origin, size: { x: box.content.x * box.scale.x, y: box.content.y * box.scale.y } };
  }

  /** Gives the canvas back as the page had it. */
  release(): void {
    const { element } = this;
    for (const [name, value] of this.#original.attributes) {
      if (value === null) element?.removeAttribute(name);
      else element?.setAttribute(name, value);
    }
    for (const [name, value] of this.#original.styles) {
      if (this.#ownStyles.has(name)) element?.style.setProperty(name, value);
    }
    if (element?.getAttribute("style") === "") element.removeAttribute("style");
    originals.delete(this.canvas);
  }
}

/** Undefined while the canvas takes no room. */
function layoutOf(element: HTMLCanvasElement) {
  const rectangle = element.getBoundingClientRect();
  if (rectangle.width === 0 || rectangle.height === 0) return undefined;
  const style = getComputedStyle(element);
  const length = (name: string) => Number.parseFloat(style.getPropertyValue(name));
  const inset = (side: string) => length(`border-${side}-width`) + length(`padding-${side}`);
  const axis = (extent: "width" | "height", start: "left" | "top", end: string) => {
    const insets = inset(start) + inset(end);
    const content = length(extent) - (style.boxSizing === "border-box" ? insets : 0);
    const scale = rectangle[extent] / (content + insets);
    return { content, outer: content + insets, scale, origin: rectangle[start] + inset(start) * scale };
  };
  const [x, y] = [axis("width", "left", "right"), axis("height", "top", "bottom")];
  if (!(x.content > 0 && y.content > 0)) return undefined;
  const both = (key: keyof typeof x) => ({ x: x[key], y: y[key] });
  return { content: both("content"), outer: both("outer"), scale: both("scale"), origin: both("origin") };
}
