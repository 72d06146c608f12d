/** Goes through an SVG file as a browser draws it, and makes a body of each shape. */

import { invalid } from "../../error.ts";
import type { BodyDef } from "../../scene.ts";
import { type Pair, round } from "../numbers.ts";
import { DEEPEST, type Document, describe, type Element, linkOf, type Warn } from "./document.ts";
import { FIGURES, figureOf } from "./figure.ts";
import { layerNamesOf } from "./names.ts";
import { opacityOf, paintOf } from "./paint.ts";
import { diagonalOf, fit, lengthOf, type Matrix, shift, times, transformOf, viewBoxOf } from "./space.ts";
import type { Cascade, Style } from "./style.ts";

export type Choice = "dynamic" | "solid" | "join" | "skip";

export interface Context {
  document: Document;
  cascade: Cascade;
  tolerance: number;
  warn: Warn;
  /** Whether an option picks an element that has these names. */
  picks(option: Choice, names: string[]): boolean;
}

/** What an element takes from those round it. */
export interface Scope {
  style: Style;
  matrix: Matrix;
  /** The size that percentages are of. */
  view: Pair;
  alpha: number;
  tags: string[];
  isDynamic: boolean;
  isSolid: boolean;
  /** The elements that are being drawn, outermost first. */
  open: Element[];
}

/** Bounds the work, since each `<use>` of a group of them multiplies it. */
const MOST_ELEMENTS = 200_000;
/** The same for characters of path data. */
const MOST_DATA = 20_000_000;
/** In characters. A name or a tag takes 1,000 bytes. */
const LONGEST_NAME = 250;
const WIDEST_LINE = 10_000;
/** Elements that draw nothing where they stand. An editor's own have a prefix. */
const UNSEEN =
  /^(defs|title|desc|metadata|style|clipPath|mask|filter|marker|pattern|symbol|view|.*Gradient|.*:.*)$/;
const EFFECTS = [
  "clip-path",
  "mask",
  "filter",
  "marker",
  "marker-start",
  "marker-mid",
  "marker-end",
  "stroke-dasharray",
];

export class Walk {
  /** How far right and down the shapes reach. */
  extent: Pair = [0, 0];
  readonly #context: Context;
  readonly #names = new Set<string>();
  #elements = 0;
  #data = 0;

  constructor(context: Context) {
    this.#context = context;
  }

  /** `user` is the style of the `<use>` that copies this element, which may give it a size. */
  visit(element: Element, outer: Scope, user?: Style): BodyDef[] {
    const { cascade, picks } = this.#context;
    const { tag, attributes } = element;
    const warn: Warn = (message) => this.#context.warn(`${describe(element)} ${message}`);
    const skip = (reason: string) => {
      warn(`is left out: ${reason}`);
      return [];
    };
    if (++this.#elements > MOST_ELEMENTS) throw invalid("text", `draws more than ${MOST_ELEMENTS} elements`);
    if (outer.open.length > DEEPEST) throw invalid("text", `nests elements more than ${DEEPEST} deep`);
    if (UNSEEN.test(tag) && !(user && tag === "symbol")) return [];
    if (outer.open.includes(element)) return skip("it holds a <use> of itself");
    const style = cascade.styleOf(element, outer.style);
    const names = namesOf(element);
    const [isSkipped, isJoined, isDynamic, isSolid] = (["skip", "join", "dynamic", "solid"] as const).map(
      (key) => picks(key, [...names, ...layerNamesOf(attributes.id)]),
    );
    if (isSkipped) return [];
    if (style.display === "none") return skip("it is hidden");

    const own = transformOf(style, outer.view);
    if (!own) warn("has a transform that can't be read, and is placed without it");
    if (style.transform && /^(fill|stroke|content|border)-box$/.test(style["transform-box"] ?? "")) {
      warn("has a transform-box, which is ignored, so it may be out of place");
    }
    const effects = EFFECTS.filter(
      (key) => (style[key] ?? "none") !== "none" && style[key] !== outer.style[key],
    );
    for (const key of effects) warn(`has a ${key}, which is ignored`);
    const isRoot = outer.open.length === 0;
    const scope: Scope = {
      style,
      matrix: own ? times(outer.matrix, own) : outer.matrix,
      view: outer.view,
      alpha: outer.alpha * opacityOf(style.opacity),
      // The root's names would be on every body, and a body's own id is its name.
      tags: isRoot
        ? []
        : [
            ...outer.tags,
            ...names.filter((name) => name !== attributes.id || !FIGURES.includes(tag) || user),
          ],
      isDynamic: outer.isDynamic || isDynamic,
      isSolid: outer.isSolid || isSolid,
      open: [...outer.open, element],
    };

    let bodies: BodyDef[];
    if (FIGURES.includes(tag)) {
      if (/^(hidden|collapse)$/.test(style.visibility ?? "")) return skip("it is hidden");
      bodies = this.#draw(tag, scope, warn);
      // Whatever is inside a shape is an animation, a script or a title.
      for (const child of element.children) if (!FIGURES.includes(child.tag)) this.visit(child, scope);
    } else if (tag === "use") {
      const original = linkOf(element, this.#context.document);
      if (!original) return skip("what it copies is not in this file");
      bodies = this.visit(original, { ...scope, matrix: placed(scope) }, style);
    } else if (["g", "a", "switch", "svg", "symbol"].includes(tag)) {
      const inner = /^(svg|symbol)$/.test(tag) && !isRoot ? viewport(scope, user) : scope;
      const children = tag === "switch" ? element.children.filter(isChosen).slice(0, 1) : element.children;
      bodies = children.flatMap((child) => this.visit(child, inner));
    } else {
      return skip("only shapes become bodies");
    }
    if (isJoined && bodies.length > 1) bodies = [this.#join(bodies)];
    // A copy is named by its <use>, and a group names its only body.
    const isCopy = outer.open.some(({ tag }) => tag === "use");
    if (attributes.id && !isCopy && (!isRoot || isJoined) && bodies.length === 1 && !bodies[0].name) {
      return [{ ...this.#name(attributes.id, warn), ...bodies[0] }];
    }
    return bodies;
  }

  #draw(tag: string, { style, matrix, view, alpha, tags, isDynamic, isSolid }: Scope, warn: Warn): BodyDef[] {
    this.#data += (style.d ?? style.points ?? "").length;
    if (this.#data > MOST_DATA) throw invalid("text", `draws more than ${MOST_DATA} characters of path data`);
    const [a, b, c, d] = matrix;
    const area = Math.abs(a * d - b * c);
    const zoom = style["vector-effect"] === "non-scaling-stroke" ? 1 : Math.sqrt(area);
    const given = lengthOf(style["stroke-width"], diagonalOf(view), style);
    const width = Math.min((given >= 0 ? given : 1) * zoom, WIDEST_LINE);
    const fill = tag === "line" ? undefined : paintOf("fill", style, this.#context, warn);
    const stroke = width > 0 ? paintOf("stroke", style, this.#context, warn) : undefined;
    const drawing = {
      tag,
      style,
      matrix,
      view,
      isFilled: !!fill || (isSolid && !!stroke),
      isStroked: !!stroke,
    };
    const figure = figureOf(drawing, this.#context.tolerance, warn);
    if (!figure) return [];
    const { position, shapes, extent } = figure;
    this.extent = [Math.max(this.extent[0], extent[0]), Math.max(this.extent[1], extent[1])];
    return [
      {
        type: isDynamic ? "dynamic" : "fixed",
        position,
        ...(shapes.length === 1 ? { shape: shapes[0] } : { shapes }),
        fill: fill ?? "none",
        ...(stroke && { stroke, lineWidth: round(width) }),
        ...(alpha < 1 && { alpha: round(alpha) }),
        ...(tags.length > 0 && { tags: [...new Set(tags)] }),
      },
    ];
  }

  /** One body, with the looks of the first. Each body's name goes to its shapes. */
  #join(bodies: BodyDef[]): BodyDef {
    const places = bodies.map((body) => body.position as Pair);
    const middle = [0, 1].map((axis) =>
      round(places.reduce((sum, place) => sum + place[axis], 0) / places.length),
    );
    const shapes = bodies.flatMap(({ name, shape, shapes }, index) =>
      (shape ? [shape] : (shapes ?? [])).map((shape) => {
        const within = (shape.position ?? [0, 0]) as Pair;
        const position = middle.map((centre, axis) => round(places[index][axis] + within[axis] - centre));
        return { ...(name && { name }), ...shape, position };
      }),
    );
    const { name, shape, ...first } = bodies[0];
    const type = bodies.some(({ type }) => type === "dynamic") ? "dynamic" : "fixed";
    return { ...first, type, position: middle, shapes };
  }

  #name(name: string, warn: Warn): { name?: string } {
    if (this.#names.has(name) || /^(pointer|#\d+)$/.test(name) || name.length > LONGEST_NAME) {
      warn("gives its body no name, since that one is taken, reserved or too long");
      return {};
    }
    this.#names.add(name);
    return { name };
  }
}

/** Its id, its classes, and the name that Inkscape or Illustrator shows for it. */
function namesOf({ attributes, classes }: Element): string[] {
  const names = [attributes.id, attributes["inkscape:label"], attributes["data-name"], ...classes];
  return names.filter((name): name is string => !!name && name.length <= LONGEST_NAME);
}

/** Whether a `<switch>` may draw it, for a reader of English with no extensions. */
function isChosen({ tag, attributes }: Element): boolean {
  const { requiredExtensions, systemLanguage = "en" } = attributes;
  return !UNSEEN.test(tag) && requiredExtensions === undefined && /\ben\b/.test(systemLanguage);
}

function placed({ style, matrix, view }: Scope): Matrix {
  return times(matrix, shift(lengthOf(style.x, view[0], style) || 0, lengthOf(style.y, view[1], style) || 0));
}

/** The inside of a nested `<svg>` or a `<symbol>`. */
function viewport(scope: Scope, user: Style = {}): Scope {
  const { style, view } = scope;
  const size = ["width", "height"].map((key, axis) => {
    const side = lengthOf(user[key] ?? style[key], view[axis], style);
    return side >= 0 ? side : view[axis];
  }) as Pair;
  const box = viewBoxOf(style);
  if (!box) return { ...scope, matrix: placed(scope), view: size };
  return {
    ...scope,
    matrix: times(placed(scope), fit(box, size, style.preserveAspectRatio)),
    view: [box[2], box[3]],
  };
}
