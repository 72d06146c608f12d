/** Turns an SVG file into a scene. It runs no script and fetches nothing. */

import { checkKeys, invalid } from "../../error.ts";
import type { Point } from "../../geometry.ts";
import type { BodyDef, Scene } from "../../scene.ts";
import { LARGEST_SIZE, type Pair, round, SMALLEST_SIZE, sizeWithin, within } from "../numbers.ts";
import { readDocument } from "./document.ts";
import { fit, IDENTITY, lengthOf, times, viewBoxOf } from "./space.ts";
import { Cascade, type Style } from "./style.ts";
import { type Choice, Walk } from "./walk.ts";

/** A list picks elements by id, class or the name that an editor shows, with all that is in them. */
export interface SvgOptions {
  /** The elements that move, or `true` for all. The rest are fixed. */
  dynamic?: boolean | readonly string[];
  /** The elements that are solid though they are only stroked, or `true` for all. */
  solid?: boolean | readonly string[];
  /** The groups that each become one body, or `true` for the whole file. */
  join?: boolean | readonly string[];
  /** The elements to leave out. */
  skip?: readonly string[];
  /** The scene's size in px, which the drawing is fitted into. By default, the file's own. */
  size?: Point;
  /** How far a solid path may lie from its curves, in px. Default 0.05. */
  tolerance?: number;
  /** Told of each thing that is left out or ignored. The default is `console.warn`. */
  onWarning?: (message: string) => void;
}

const CHOICES = ["dynamic", "solid", "join", "skip"] as const;
/** The largest side of a scene's view, in px. */
const LARGEST_VIEW = 1e6;
/** How far a backdrop may fall short of the page's edge, in px. Editors leave half of a stroke. */
const MARGIN = 1;
/** CSS's size for a picture that has none. */
const UNSIZED: Pair = [300, 150];

/** Each shape becomes a body: solid if it is filled, and thin if it is only stroked. */
export function fromSvg(text: string, options: SvgOptions = {}): Scene {
  checkOptions(options);
  const wanted = options.size && sizeWithin("size", options.size, 1, LARGEST_VIEW);
  const tolerance = within("tolerance", options.tolerance ?? 0.05, SMALLEST_SIZE, LARGEST_SIZE);
  const document = readDocument(text);
  const warnings = new Set<string>();
  const warn = (message: string) => void warnings.add(message);
  const cascade = new Cascade(document.sheets, warn);
  const seen = new Set<string>();
  const picks = (option: Choice, names: string[]) => {
    const choice = options[option] ?? false;
    for (const name of names) seen.add(name);
    return typeof choice === "boolean" ? choice : names.some((name) => choice.includes(name));
  };

  const style = cascade.styleOf(document.root, {});
  const box = viewBoxOf(style);
  const given = sizeOf(style, box);
  const read = (natural: Pair, size: Pair) => {
    const inner = box ? fit(box, natural, style.preserveAspectRatio) : IDENTITY;
    const matrix = times(fit([0, 0, ...natural], size), inner);
    const view: Pair = box ? [box[2], box[3]] : (given ?? UNSIZED);
    const walk = new Walk({ document, cascade, tolerance, warn, picks });
    const scope = { style: {}, matrix, view, alpha: 1, tags: [], isDynamic: false, isSolid: false, open: [] };
    return { bodies: walk.visit(document.root, scope), extent: walk.extent };
  };
  const natural = given ?? (read(UNSIZED, UNSIZED).extent.map((side) => Math.max(side, 1)) as Pair);
  const size = wanted ?? natural;
  const { bodies } = read(natural, size);
  const [zoom, , , , left, top] = fit([0, 0, ...natural], size);
  const page = [left, top, left + zoom * natural[0], top + zoom * natural[1]];
  // Solid, it would push out everything else. Figma writes one for a frame's fill, with no name to skip it by.
  const backdrop = given && bodies.length > 1 && covers(bodies[0], page) ? bodies.shift() : undefined;
  if (backdrop) warn("the rectangle behind the whole drawing is the scene's background, and no body");

  for (const option of CHOICES) {
    const choice = options[option];
    for (const name of Array.isArray(choice) ? choice : []) {
      if (!seen.has(name))
        warn(`${option} has ${JSON.stringify(name)}, but nothing that is drawn has that name`);
    }
  }
  for (const message of warnings) (options.onWarning ?? console.warn)(message);
  return {
    version: 2,
    size: size.map((side) => round(Math.min(Math.max(side, 1), LARGEST_VIEW))),
    ...(backdrop && backdrop.alpha === undefined && { background: backdrop.fill }),
    bodies,
  };
}

/** Whether a body is an upright, filled box that reaches every side of the page, but for its corners. */
function covers({ position, shape, fill }: BodyDef, [left, top, right, bottom]: number[]): boolean {
  if (shape?.type !== "box" || shape.angle || fill === "none") return false;
  const [[x, y], [width, height]] = [position as Pair, shape.size as Pair];
  const gaps = [x - width / 2 - left, y - height / 2 - top, right - x - width / 2, bottom - y - height / 2];
  return Math.max(...gaps) <= MARGIN;
}

function checkOptions(options: SvgOptions): void {
  checkKeys(options, [...CHOICES, "size", "tolerance", "onWarning"]);
  for (const option of CHOICES) {
    const choice: unknown = options[option] ?? [];
    const isList = Array.isArray(choice) && choice.every((name) => typeof name === "string");
    if (option === "skip" && !isList) throw invalid(option, "must be a list of names");
    if (!isList && typeof choice !== "boolean")
      throw invalid(option, "must be true, false or a list of names");
  }
  if (typeof (options.onWarning ?? console.warn) !== "function")
    throw invalid("onWarning", "must be a function");
}

/** A side that the file leaves open follows from the view box. Undefined if that can't tell either. */
function sizeOf(style: Style, box?: number[]): Pair | undefined {
  const [width, height] = [style.width, style.height].map((side) => lengthOf(side, Number.NaN, style));
  if (width > 0 && height > 0) return [width, height];
  if (!box) return undefined;
  const zoom = width > 0 ? width / box[2] : height > 0 ? height / box[3] : 1;
  return [zoom * box[2], zoom * box[3]];
}
