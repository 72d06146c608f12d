/** Measures the page. Everything here reads layout, so none of it is called in a frame. */

import type { Pose, Vec2 } from "../geometry.ts";
import { placementOf, project } from "../stage/placement.ts";
import { insetOf, lengthsOf } from "./lengths.ts";

/** The container's padding box, whose top left corner is the world's origin. */
export interface Room {
  size: Vec2;
  /** From client coordinates, until the page scrolls or moves. */
  toWorld(x: number, y: number): Vec2;
}

/** An element as the page alone would show it. */
export interface Box {
  /** Of the border box, before any transform. */
  size: Vec2;
  /** Of the corners, clockwise from the top left. */
  radii: Vec2[];
  /** Its centre and angle in the world. */
  home: Pose;
  /** The page's own `translate` and `rotate`, in px and radians. */
  own: Pose;
  /** From the point that `rotate` turns it about, to its centre. */
  arm: Vec2;
}

const CORNERS = ["top-left", "top-right", "bottom-right", "bottom-left"];
/** In px. Anything thinner, such as text that is only for screen readers, gets no body. */
const THINNEST = 1;

/** Undefined while the container takes no room. */
export function roomOf(container: HTMLElement): Room | undefined {
  const style = getComputedStyle(container);
  const outer = sizeOf(container, style);
  const { clientWidth, clientHeight, offsetWidth, offsetHeight } = container;
  if (!outer || !clientWidth || !clientHeight) return undefined;
  const inset = {
    x: container.clientLeft - container.scrollLeft,
    y: container.clientTop - container.scrollTop,
  };
  const inverse = placementOf(container, { outer, inset, content: outer })?.inverse();
  const extent = (overflow: string, scrolled: number, client: number, fraction: number) =>
    /auto|scroll/.test(overflow) && scrolled > client ? scrolled : client + fraction;
  const size = {
    x: extent(style.overflowX, container.scrollWidth, clientWidth, outer.x - offsetWidth),
    y: extent(style.overflowY, container.scrollHeight, clientHeight, outer.y - offsetHeight),
  };
  return inverse && { size, toWorld: (x, y) => project(inverse, { x, y }) };
}

/** Undefined while the element has no box that can be moved. */
export function boxOf(element: HTMLElement, room: Room): Box | undefined {
  const style = getComputedStyle(element);
  const size = sizeOf(element, style);
  if (!size || (size.x <= THINNEST && size.y <= THINNEST)) return undefined;

  const degrees = Number(/^(\S+)deg$/.exec(style.rotate)?.[1] ?? 0);
  const scale = style.scale === "none" ? [] : style.scale.split(" ").map(Number);
  const matrix = new DOMMatrix()
    .rotate(degrees)
    .scale(...scale)
    .multiply(new DOMMatrix(style.transform));
  const origin = lengthsOf(style.transformOrigin, size);
  const { left, top, width, height } = element.getBoundingClientRect();
  return {
    size,
    radii: radiiOf(style, size),
    home: { ...room.toWorld(left + width / 2, top + height / 2), angle: Math.atan2(matrix.b, matrix.a) },
    own: { ...lengthsOf(style.translate, size, "0"), angle: (degrees * Math.PI) / 180 },
    arm: project(matrix, { x: size.x / 2 - origin.x, y: size.y / 2 - origin.y }),
  };
}

/** The axes along which something that stuck out of the container by `reach` px would lengthen the page. */
export function axesAtPageEdge(container: HTMLElement, reach: number): ("x" | "y")[] {
  const { documentElement: page, body } = container.ownerDocument;
  const { left, right, bottom } = container.getBoundingClientRect();
  // The body's `overflow` is the window's.
  if (container === body) return [];
  const isNear = {
    x: Math.min(left, page.clientWidth - right) < reach,
    y: page.scrollHeight - page.scrollTop - bottom < reach,
  };
  return (["x", "y"] as const).filter((axis) => isNear[axis]);
}

function sizeOf(element: HTMLElement, style: CSSStyleDeclaration): Vec2 | undefined {
  if (element.getClientRects().length === 0) return undefined;
  const side = (length: string, rounded: number | undefined, start: string, end: string) => {
    const insets = style.boxSizing === "border-box" ? 0 : insetOf(style, start) + insetOf(style, end);
    const exact = Number.parseFloat(length) + insets;
    // The computed length leaves out a scroll bar, and an `<svg>` has no other.
    return rounded === undefined || Math.abs(exact - rounded) <= 1 ? exact : rounded;
  };
  const x = side(style.width, element.offsetWidth, "left", "right");
  const y = side(style.height, element.offsetHeight, "top", "bottom");
  return x > 0 && y > 0 ? { x, y } : undefined;
}

/** Where two corners would overlap, CSS shrinks all four by one factor. */
function radiiOf(style: CSSStyleDeclaration, size: Vec2): Vec2[] {
  const radii = CORNERS.map((corner) => lengthsOf(style.getPropertyValue(`border-${corner}-radius`), size));
  const shares = radii.map((radius, index) => {
    const axis = index % 2 ? "y" : "x";
    return (radius[axis] + radii[(index + 1) % 4][axis]) / size[axis];
  });
  const excess = Math.max(1, ...shares);
  return radii.map(({ x, y }) => (x && y ? { x: x / excess, y: y / excess } : { x: 0, y: 0 }));
}
