/** Reads computed CSS values, in which percentages and the functions round them are still unresolved. */

import type { Vec2 } from "../geometry.ts";

/** Splits at the spaces outside brackets. */
function wordsOf(text: string): string[] {
  const words = [""];
  let depth = 0;
  for (const letter of text) {
    depth += Number(letter === "(") - Number(letter === ")");
    if (letter === " " && depth === 0) words.push("");
    else words[words.length - 1] += letter;
  }
  return words;
}

function lengthOf(text: string, whole: number): number {
  const pixels = text.replace(/([\d.]+(?:e[+-]?\d+)?)%/g, (_, share) => `${(share * whole) / 100}px`);
  // A matrix is the one thing that has the browser work out `calc()` or `min()` without an element.
  return pixels.includes("(") ? new DOMMatrix(`translate(${pixels})`).e : Number.parseFloat(pixels) || 0;
}

/** Two lengths in px, with percentages of `whole`. A missing second is `otherwise`, or else as the first. */
export function lengthsOf(text: string, whole: Vec2, otherwise?: string): Vec2 {
  const [x, y = otherwise ?? x] = wordsOf(text);
  return { x: lengthOf(x, whole.x), y: lengthOf(y, whole.y) };
}

/** The border and padding at one side, in px. */
export function insetOf(style: CSSStyleDeclaration, side: string): number {
  const [border, padding] = [`border-${side}-width`, `padding-${side}`].map(
    (name) => Number.parseFloat(style.getPropertyValue(name)) || 0,
  );
  return border + padding;
}
