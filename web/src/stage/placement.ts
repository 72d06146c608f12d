/** Where a canvas is on the page, through its own CSS transforms and those of its ancestors. */

import type { Vec2 } from "../geometry.ts";

/** Sizes in CSS pixels, before any transform. */
export interface Layout {
  content: Vec2;
  outer: Vec2;
  /** From the border's corner to the content's. */
  inset: Vec2;
}

/** Undefined while the element takes no room. */
export function layoutOf(element: HTMLElement): Layout | undefined {
  if (element.getClientRects().length === 0) return undefined;
  const style = getComputedStyle(element);
  const length = (name: string) => Number.parseFloat(style.getPropertyValue(name));
  const inset = (side: string) => length(`border-${side}-width`) + length(`padding-${side}`);
  const axis = (extent: string, start: string, end: string) => {
    const insets = inset(start) + inset(end);
    const content = length(extent) - (style.boxSizing === "border-box" ? insets : 0);
    return { content, outer: content + insets, inset: inset(start) };
  };
  const [x, y] = [axis("width", "left", "right"), axis("height", "top", "bottom")];
  if (!(x.content > 0 && y.content > 0)) return undefined;
  const both = (key: keyof Layout) => ({ x: x[key], y: y[key] });
  return { content: both("content"), outer: both("outer"), inset: both("inset") };
}

/** From the content box to client coordinates. Undefined while a transform squashes the element flat. */
export function placementOf(element: HTMLElement, { outer, inset }: Layout): DOMMatrix | undefined {
  const matrix = transformOf(element);
  const corners = [0, outer.x].flatMap((x) => [0, outer.y].map((y) => project(matrix, { x, y })));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  // Matching the box that the browser measured supplies scrolling, translation and `zoom`.
  const box = element.getBoundingClientRect();
  const placement = new DOMMatrix()
    .translate(box.left, box.top)
    .scale(box.width / (Math.max(...xs) - left), box.height / (Math.max(...ys) - top))
    .translate(-left, -top)
    .multiply(matrix)
    .translate(inset.x, inset.y);
  return Number.isFinite(placement.inverse().a) ? placement : undefined;
}

export function project(matrix: DOMMatrix, point: Vec2): Vec2 {
  const { x, y, w } = matrix.transformPoint(point);
  return { x: x / w, y: y / w };
}

/** Client pixels to a CSS pixel at a point, along the axis that is stretched more. */
export function magnification(placement: DOMMatrix, { x, y }: Vec2): number {
  const [at, ...next] = [
    { x, y },
    { x: x + 1, y },
    { x, y: y + 1 },
  ].map((point) => project(placement, point));
  return Math.max(...next.map((point) => Math.hypot(point.x - at.x, point.y - at.y)));
}

/** The accumulated matrix of CSS Transforms 2, from the element's border box, but for a shift and a scale. */
function transformOf(element: HTMLElement): DOMMatrix {
  const matrix = new DOMMatrix();
  let base: Vec2 | undefined;
  const apply = (transform: string, owner: Element, origin: string) => {
    if (!transform) return;
    base ??= offsetOf(element);
    const [[x, y, z = 0], corner] = [origin.split(" ").map(Number.parseFloat), offsetOf(owner)];
    const shift = new DOMMatrix().translate(corner.x - base.x + x, corner.y - base.y + y, z);
    matrix.preMultiplySelf(shift.multiply(new DOMMatrix(transform)).multiply(shift.inverse()));
  };
  for (let node: Element | undefined = element; node; node = parentOf(node)) {
    const style = getComputedStyle(node);
    if (node !== element) {
      // These have no box to transform.
      if (style.display === "contents" || (style.display === "inline" && "offsetLeft" in node)) continue;
      if (style.perspective !== "none")
        apply(`perspective(${style.perspective})`, node, style.perspectiveOrigin);
      if (style.transformStyle !== "preserve-3d") flatten(matrix);
    }
    apply(transformList(style), node, style.transformOrigin);
  }
  return flatten(matrix);
}

/** The `rotate`, `scale` and `transform` properties as one list of functions. */
function transformList({ rotate, scale, transform }: CSSStyleDeclaration): string {
  const words = (value: string) => (value && value !== "none" ? value.split(" ") : []);
  const [turn, [x, y = x, z = 1]] = [words(rotate), words(scale)];
  const turned = ["", `rotate(${turn[0]})`, `rotate${turn[0]}(${turn[1]})`, "", `rotate3d(${turn})`];
  return [turned[turn.length], x ? `scale3d(${x}, ${y}, ${z})` : "", ...words(transform)].join(" ").trim();
}

/** Drops depth, as drawing into a flat parent does. */
function flatten(matrix: DOMMatrix): DOMMatrix {
  return Object.assign(matrix, { m13: 0, m23: 0, m43: 0, m31: 0, m32: 0, m34: 0, m33: 1 });
}

/** The parent in layout. A modal dialog or a popover is out of reach of its ancestors' transforms. */
function parentOf(node: Element): Element | undefined {
  if (node.matches(":is(:modal, :popover-open, :fullscreen)")) return undefined;
  return node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
}

/** The corner on the page, without transforms. It is rounded, which matters only to a perspective. */
function offsetOf(element: Element): Vec2 {
  const { offsetLeft: x = 0, offsetTop: y = 0, offsetParent: parent } = element as HTMLElement;
  if (!parent) return { x, y };
  const corner = offsetOf(parent);
  return {
    x: corner.x + parent.clientLeft - parent.scrollLeft + x,
    y: corner.y + parent.clientTop - parent.scrollTop + y,
  };
}
