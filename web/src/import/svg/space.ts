/** SVG's lengths, transforms and viewports. */

import type { Pair } from "../numbers.ts";
import type { Style } from "./style.ts";

/** As SVG's `matrix(a b c d e f)`. */
export type Matrix = [number, number, number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
export const NUMBER = /[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/gi;
const QUANTITY = /([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)([a-z]*|%)(?![a-z%])/gi;

/** CSS's default size of text, in px. */
const FONT_SIZE = 16;
const PIXELS = new Map(
  Object.entries({
    "": 1,
    px: 1,
    pt: 4 / 3,
    pc: 16,
    in: 96,
    cm: 96 / 2.54,
    mm: 96 / 25.4,
    q: 96 / 101.6,
    rem: FONT_SIZE,
  }),
);
const DEGREES = new Map(Object.entries({ "": 1, deg: 1, rad: 180 / Math.PI, grad: 0.9, turn: 360 }));
const PLACES = new Map(
  Object.entries({ left: "0%", top: "0%", center: "50%", right: "100%", bottom: "100%" }),
);

function quantity(text = ""): [number, string] {
  const [first] = text.matchAll(QUANTITY);
  return first?.[0] === text ? [Number(first[1]), first[2].toLowerCase()] : [Number.NaN, ""];
}

/** In user units, where `whole` is 100%. NaN if it is no length. */
export function lengthOf(text: string | undefined, whole: number, style: Style = {}): number {
  const [value, unit] = quantity(text);
  if (unit === "%") return (value * whole) / 100;
  if (unit === "em") return value * (lengthOf(style["font-size"], FONT_SIZE) || FONT_SIZE);
  return value * (PIXELS.get(unit) ?? Number.NaN);
}

/** What 100% is for a length that follows neither axis. */
export function diagonalOf([width, height]: Pair): number {
  return Math.hypot(width, height) / Math.SQRT2;
}

/** Does `inner` first. */
export function times([a, b, c, d, e, f]: Matrix, inner: Matrix): Matrix {
  const [g, h, i, j, k, l] = inner;
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

export function apply([a, b, c, d, e, f]: Matrix, [x, y]: Pair): Pair {
  return [a * x + c * y + e, b * x + d * y + f];
}

export function shift(x: number, y: number): Matrix {
  return [1, 0, 0, 1, x, y];
}

function about([x, y]: number[], matrix: Matrix): Matrix {
  return times(times(shift(x, y), matrix), shift(-x, -y));
}

/** An element's own transform, written as an attribute or in CSS. Undefined if it can't be read. */
export function transformOf(style: Style, view: Pair): Matrix | undefined {
  const text = style.transform ?? "none";
  if (text === "none") return IDENTITY;
  let matrix = IDENTITY;
  for (const call of text.split(")").filter((call) => call.trim())) {
    const [name, list = ""] = call.replace(/^[\s,]+/, "").split("(");
    const step = stepOf(name.trim(), list.match(QUANTITY) ?? [], view);
    if (!step?.every(Number.isFinite)) return undefined;
    matrix = times(matrix, step);
  }
  const words = style["transform-origin"]?.split(/\s+/) ?? ["0", "0"];
  if (words.length < 2) words.push("center");
  if (/top|bottom/.test(words[0]) || /left|right/.test(words[1])) words.reverse();
  return about(
    view.map((side, axis) => lengthOf(PLACES.get(words[axis]) ?? words[axis], side) || 0),
    matrix,
  );
}

function stepOf(name: string, values: string[], view: Pair): Matrix | undefined {
  const length = (index: number, axis: number) => lengthOf(values[index] ?? "0", view[axis]);
  const numbers = values.map((value) => lengthOf(value, 1));
  const [turn, unit] = quantity(values[0]);
  const angle = (turn * (DEGREES.get(unit) ?? Number.NaN) * Math.PI) / 180;
  switch (`${name} ${values.length}`) {
    case "matrix 6":
      return numbers as Matrix;
    case "translate 1":
    case "translate 2":
    case "translateX 1":
      return shift(length(0, 0), length(1, 1));
    case "translateY 1":
      return shift(0, length(0, 1));
    case "scale 1":
    case "scale 2":
      return [numbers[0], 0, 0, numbers[1] ?? numbers[0], 0, 0];
    case "scaleX 1":
      return [numbers[0], 0, 0, 1, 0, 0];
    case "scaleY 1":
      return [1, 0, 0, numbers[0], 0, 0];
    case "rotate 1":
    case "rotate 3": {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      return about([length(1, 0), length(2, 1)], [cos, sin, -sin, cos, 0, 0]);
    }
    case "skewX 1":
      return [1, 0, Math.tan(angle), 1, 0, 0];
    case "skewY 1":
      return [1, Math.tan(angle), 0, 1, 0, 0];
  }
}

/** Left, top, width and height. */
export function viewBoxOf(style: Style): number[] | undefined {
  const box = style.viewBox?.match(NUMBER)?.map(Number);
  return box?.length === 4 && box[2] > 0 && box[3] > 0 ? box : undefined;
}

/** Puts a view box into a viewport of this size, as `preserveAspectRatio` says. */
export function fit([left, top, ...view]: number[], size: Pair, aspect = ""): Matrix {
  let zooms = size.map((side, axis) => side / view[axis]);
  const zoom = aspect.includes("slice") ? Math.max(...zooms) : Math.min(...zooms);
  if (!aspect.includes("none")) zooms = [zoom, zoom];
  const [x, y] = ["x", "Y"].map((letter, axis) => {
    const share = aspect.includes(`${letter}Min`) ? 0 : aspect.includes(`${letter}Max`) ? 1 : 0.5;
    return share * (size[axis] - view[axis] * zooms[axis]);
  });
  return [zooms[0], 0, 0, zooms[1], x - left * zooms[0], y - top * zooms[1]];
}
