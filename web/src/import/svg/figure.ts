/** Turns one of SVG's shapes into the engine's: a circle, box or line if it is still one, and otherwise a path. */

import svgpath from "svgpath";
import type { Shape } from "../../scene.ts";
import { LARGEST_SIZE, MOST_CORNERS, type Pair, round, SMALLEST_SIZE } from "../numbers.ts";
import type { Warn } from "./document.ts";
import { boundsOf, hasInside, isTooDetailed, type Subpath, subpathsOf } from "./path.ts";
import { apply, diagonalOf, lengthOf, type Matrix, NUMBER } from "./space.ts";
import type { Style } from "./style.ts";

export const FIGURES = ["rect", "circle", "ellipse", "line", "polyline", "polygon", "path"];

export interface Drawing {
  tag: string;
  style: Style;
  /** From its own units to the scene's. */
  matrix: Matrix;
  /** The size that percentages are of. */
  view: Pair;
  isFilled: boolean;
  isStroked: boolean;
}

export interface Figure {
  /** Its middle, and the corner of its box that is farthest right and down, in the scene. */
  position: Pair;
  extent: Pair;
  /** About `position`. */
  shapes: Shape[];
}

/** A rectangle with elliptical corners, which a circle and an ellipse are too. */
interface Rounded {
  centre: Pair;
  half: Pair;
  radii: Pair;
}

/** Lengths that differ by less than this many px count as equal, in telling a circle from an ellipse. */
const SAME = 1e-3;

/** Undefined, with a warning, if there is nothing to make a body of. */
export function figureOf(drawing: Drawing, tolerance: number, warn: Warn): Figure | undefined {
  const { tag, style, matrix, isFilled, isStroked } = drawing;
  const skip = (reason: string) => void warn(`is left out: ${reason}`);
  if (!isFilled && !isStroked) return skip("it has neither fill nor stroke");
  const rounded = roundedOf(drawing);
  const path = svgpath(rounded ? dataOfRounded(rounded) : dataOf(drawing));
  if (path.err) warn(`is cut short at a slip in its data (${path.err.replace("SvgPath: ", "")})`);
  const subpaths = subpathsOf(path.matrix(matrix), tolerance / 4);
  if (subpaths.length === 0) return skip("it has no size");
  const [least, extent] = boundsOf(subpaths.flatMap(({ points }) => points));
  if (![...least, ...extent].every((number) => Math.abs(number) <= LARGEST_SIZE / 2)) {
    return skip(`it reaches beyond ${LARGEST_SIZE / 2} px`);
  }
  const middle = rounded ? apply(matrix, rounded.centre) : least.map((low, axis) => (low + extent[axis]) / 2);
  const position = middle.map((number) => round(number)) as Pair;

  const fillRule = style["fill-rule"] === "evenodd" ? "evenodd" : "nonzero";
  let filled = isFilled ? subpaths.filter((subpath) => hasInside([subpath], false)) : [];
  if (!hasInside(filled, fillRule === "evenodd")) filled = [];
  const inside = new Set(filled);
  const thin = isStroked ? subpaths.filter((subpath) => !inside.has(subpath)) : [];
  if (filled.length + thin.length === 0) return skip("it has no area and no stroke");
  const plain = rounded && plainShape(rounded, matrix, filled.length > 0);
  if (plain) return { position, extent, shapes: [plain] };
  if (isTooDetailed(filled, tolerance)) {
    return skip(`it needs more than ${MOST_CORNERS} corners. Split it, or raise the tolerance`);
  }

  const shapes: Shape[] = [];
  if (filled.length > 0)
    shapes.push({ type: "path", data: join(filled, position), solid: true, fillRule, tolerance });
  if (tag === "line") {
    const [from, to] = thin[0].points.map(({ x, y }) => [round(x - position[0]), round(y - position[1])]);
    shapes.push({ type: "line", from, to });
  } else if (thin.length > 0) {
    shapes.push({ type: "path", data: join(thin, position) });
  }
  return { position, extent, shapes };
}

function join(subpaths: Subpath[], [x, y]: Pair): string {
  const data = subpaths.map(({ data }) => data).join("");
  // The centre of a half circle moves by the square root of an error in its ends.
  return svgpath(data)
    .translate(-x, -y)
    .round(data.includes("A") ? 8 : 3)
    .toString();
}

function pairOf({ style, view }: Drawing, ...keys: [string, string]): Pair {
  return keys.map((key, axis) => lengthOf(style[key], view[axis], style)) as Pair;
}

function pointOf(drawing: Drawing, x: string, y: string): Pair {
  return pairOf(drawing, x, y).map((length) => length || 0) as Pair;
}

function roundedOf(drawing: Drawing): Rounded | undefined {
  const { tag, style, view } = drawing;
  // Either radius stands in for the other.
  const [rx, ry] = pairOf(drawing, "rx", "ry");
  const radii: Pair = [rx >= 0 ? rx : ry, ry >= 0 ? ry : rx];
  if (tag === "circle") radii.fill(lengthOf(style.r, diagonalOf(view), style));
  if (tag === "circle" || tag === "ellipse")
    return { centre: pointOf(drawing, "cx", "cy"), half: radii, radii };
  if (tag !== "rect") return undefined;
  const half = pairOf(drawing, "width", "height").map((side) => side / 2) as Pair;
  const isRound = radii.every((radius) => radius > 0);
  return {
    centre: pointOf(drawing, "x", "y").map((corner, axis) => corner + half[axis]) as Pair,
    half,
    radii: radii.map((radius, axis) => (isRound ? Math.min(radius, half[axis]) : 0)) as Pair,
  };
}

function dataOfRounded({ centre: [x, y], half: [width, height], radii: [rx, ry] }: Rounded): string {
  if (!(width > 0 && height > 0)) return "";
  const corner = (across: number, down: number) =>
    rx > 0 ? `a${rx} ${ry} 0 0 1 ${across * rx} ${down * ry}` : "";
  const [h, v] = [2 * (width - rx), 2 * (height - ry)];
  const sides = `h${h}${corner(1, 1)}v${v}${corner(-1, 1)}h${-h}${corner(-1, -1)}v${-v}${corner(1, -1)}`;
  return `M${x - width + rx} ${y - height}${sides}z`;
}

function dataOf(drawing: Drawing): string {
  const { tag, style } = drawing;
  if (tag === "path") return style.d?.replace(/^path\(\s*["']|["']\s*\)$/g, "") ?? "";
  if (tag === "line") return `M${pointOf(drawing, "x1", "y1")}L${pointOf(drawing, "x2", "y2")}`;
  const numbers = style.points?.match(NUMBER) ?? [];
  if (numbers.length < 4) return "";
  return `M${numbers.slice(0, numbers.length - (numbers.length % 2))}${tag === "polygon" ? "z" : ""}`;
}

/** Undefined if it is sheared, or is none of the engine's own shapes. */
function plainShape({ half, radii }: Rounded, [a, b, c, d]: Matrix, isSolid: boolean): Shape | undefined {
  const zooms = [Math.hypot(a, b), Math.hypot(c, d)];
  const [[width, height], [rx, ry]] = [half, radii].map((pair) =>
    pair.map((side, axis) => round(side * zooms[axis])),
  );
  const shear = (Math.abs(a * c + b * d) / zooms[0] / zooms[1]) * Math.max(width, height);
  if (shear > SAME || Math.min(width, height) < SMALLEST_SIZE) return undefined;
  const angle = round(Math.atan2(b, a), 9);
  const turn = angle === 0 ? {} : { angle };
  const isEven = Math.abs(rx - ry) < SAME;
  if (rx === width && ry === height) {
    const shape = isSolid
      ? ({ type: "circle", radius: rx } as const)
      : ({ type: "arc", radius: rx } as const);
    if (isEven) return shape;
    return Math.abs(Math.log10(ry / rx)) < 3
      ? { ...shape, scale: [1, round(ry / rx, 9)], ...turn }
      : undefined;
  }
  if (!isSolid || !isEven) return undefined;
  return { type: "box", size: [2 * width, 2 * height], ...(rx > 0 && { rounding: rx }), ...turn };
}
