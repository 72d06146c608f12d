/**
 * Draws SVG in a worker, where browsers decode none. It takes shapes in flat colours and refuses the rest:
 * a whole renderer would weigh on everyone's download.
 */

// Half the size of the importers' parser, which has to say where a file is wrong.
import { parse, type TNode } from "txml/txml";
import { HazumiError } from "../error.ts";
import type { Picture } from "./picture.ts";

type Attributes = Record<string, string | undefined>;
type Element = TNode & { attributes: Attributes };
type Drawing = (context: CanvasRenderingContext2D) => void;

const INHERITED = /^(fill|stroke|color$|visibility$)/;
/** Elements that draw nothing where they stand. Those of an editor's own have a prefix. */
const UNSEEN = /^(defs|title|desc|metadata|clipPath|mask|filter|marker|pattern|symbol|.*Gradient|.*:.*)$/;
const PIXELS: Record<string, number> = {
  "": 1,
  px: 1,
  pt: 4 / 3,
  pc: 16,
  in: 96,
  cm: 96 / 2.54,
  mm: 96 / 25.4,
};

export function readPlainSvg(text: string): Picture {
  const root =
    elements(parse(text, { selfClosingTags: [] })).find(({ tagName }) => tagName === "svg") ??
    refuse("no <svg>");
  const { width: ownWidth, height: ownHeight, viewBox, preserveAspectRatio }: Attributes = root.attributes;
  const view = viewBox ? numbers(viewBox) : undefined;
  const [across, down] = [ownWidth, ownHeight].map((side) => (side?.endsWith("%") ? 0 : length(side)));
  // CSS's default sizing: what has only a ratio is fitted into 300 × 150.
  const ratio = view ? view[2] / view[3] : 0;
  const width = across || (ratio ? (down ? down * ratio : Math.min(300, 150 * ratio)) : 300);
  const height = down || (ratio ? width / ratio : 150);
  const [left, top, viewWidth, viewHeight] = view ?? [0, 0, width, height];
  const fit = Math.min(width / viewWidth, height / viewHeight);
  const stretch = preserveAspectRatio === "none" ? [width / viewWidth, height / viewHeight] : [fit, fit];
  if (hasStyleSheet(root)) refuse("<style>");
  const drawing = drawingOf(root, {}, "svg");
  return {
    width,
    height,
    draw(context, ...box) {
      context.save();
      context.beginPath();
      context.rect(...box);
      context.clip();
      context.translate(box[0] + box[2] / 2, box[1] + box[3] / 2);
      context.scale((stretch[0] * box[2]) / width, (stretch[1] * box[3]) / height);
      context.translate(-left - viewWidth / 2, -top - viewHeight / 2);
      drawing(context);
      context.restore();
    },
  };
}

function refuse(what: string): never {
  const advice = "Draw it to an ImageBitmap on the page, and pass that in `images`";
  throw new HazumiError(`A worker can't draw an SVG with ${what.slice(0, 80)}. ${advice}`);
}

function elements(nodes: (TNode | string)[]): Element[] {
  return nodes.filter((node) => typeof node !== "string") as Element[];
}

function numbers(text = ""): number[] {
  return (text.match(/[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/gi) ?? []).map(Number);
}

function length(text = "0"): number {
  const pixels = Number.parseFloat(text) * PIXELS[text.trim().match(/[a-z%]*$/)?.[0] ?? ""];
  return Number.isFinite(pixels) ? pixels : refuse(`the length "${text}"`);
}

function drawingOf(element: Element, inherited: Attributes, group = "g"): Drawing {
  const declared = (element.attributes.style ?? "").split(";").map((each) => each.split(":", 2));
  const style = Object.fromEntries(declared.map((pair) => pair.map((word) => word.trim())));
  const own: Attributes = { ...inherited, ...element.attributes, ...style };
  if (own.display === "none") return () => {};
  for (const [name, value] of Object.entries(own))
    if (/(url|var)\(/.test(value ?? "")) refuse(`${name}: ${value}`);

  const passed = Object.fromEntries(Object.entries(own).filter(([name]) => INHERITED.test(name)));

  const parts =
    element.tagName === group
      ? elements(element.children)
          .filter(({ tagName }) => !UNSEEN.test(tagName))
          .map((child) => drawingOf(child, passed))
      : [shapeOf(pathOf(element.tagName, own), own)];
  const { a, b, c, d, e, f } = matrixOf(own.transform);
  return (context) => {
    context.save();
    context.transform(a, b, c, d, e, f);
    context.globalAlpha *= Number(own.opacity ?? 1);
    for (const part of parts) part(context);
    context.restore();
  };
}

function hasStyleSheet({ tagName, children }: Element): boolean {
  return tagName === "style" || elements(children).some(hasStyleSheet);
}

function matrixOf(transform = ""): DOMMatrix {
  const matrix = new DOMMatrix();
  for (const [, name, list] of transform.matchAll(/(\w+)\s*\(([^)]*)\)/g)) {
    const [first, second, third = 0] = numbers(list);
    if (name === "matrix") matrix.multiplySelf(new DOMMatrix(numbers(list)));
    else if (name === "translate") matrix.translateSelf(first, second);
    else if (name === "scale") matrix.scaleSelf(first, second);
    else if (name === "skewX") matrix.skewXSelf(first);
    else if (name === "skewY") matrix.skewYSelf(first);
    else if (name !== "rotate") refuse(`${name}()`);
    else
      matrix
        .translateSelf(second, third)
        .rotateSelf(first)
        .translateSelf(-(second ?? 0), -third);
  }
  return matrix;
}

function pathOf(name: string, own: Attributes): Path2D {
  if (name === "path") return new Path2D(own.d);
  if (name === "polygon") return new Path2D(`M${own.points}Z`);
  if (name === "polyline") return new Path2D(`M${own.points}`);
  if (name === "line") return new Path2D(`M${[own.x1, own.y1, own.x2, own.y2].map(length)}`);
  const path = new Path2D();
  const [x, y] = [length(own.r ?? own.rx ?? own.ry), length(own.r ?? own.ry ?? own.rx)];
  if (name === "rect")
    path.roundRect(length(own.x), length(own.y), length(own.width), length(own.height), { x, y });
  else if (name === "circle" || name === "ellipse")
    path.ellipse(length(own.cx), length(own.cy), x, y, 0, 0, 2 * Math.PI);
  else refuse(`<${name}>`);
  return path;
}

function shapeOf(path: Path2D, own: Attributes): Drawing {
  const colour = (paint: string) => (paint === "currentColor" ? (own.color ?? "black") : paint);
  const [fill, stroke] = [colour(own.fill ?? "black"), colour(own.stroke ?? "none")];
  const line = {
    lineWidth: length(own["stroke-width"] ?? "1"),
    lineCap: own["stroke-linecap"] ?? "butt",
    lineJoin: own["stroke-linejoin"] ?? "miter",
    miterLimit: Number(own["stroke-miterlimit"] ?? 4),
    lineDashOffset: length(own["stroke-dashoffset"]),
  };
  const dashes = numbers(own["stroke-dasharray"]);
  return (context) => {
    if (own.visibility === "hidden") return;
    const alpha = context.globalAlpha;
    Object.assign(context, line, { fillStyle: fill, strokeStyle: stroke }).setLineDash(dashes);
    context.globalAlpha = alpha * Number(own["fill-opacity"] ?? 1);
    if (fill !== "none") context.fill(path, own["fill-rule"] === "evenodd" ? "evenodd" : "nonzero");
    context.globalAlpha = alpha * Number(own["stroke-opacity"] ?? 1);
    if (stroke !== "none" && line.lineWidth > 0) context.stroke(path);
  };
}
