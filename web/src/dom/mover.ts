/** One element, as the page sees it: made fit to move, measured, and shown at its body's pose. */

import type { Pose } from "../geometry.ts";
import type { Box } from "./layout.ts";
import { insetOf } from "./lengths.ts";
import { Overrides } from "./styles.ts";

/** These can be moved even where they are inline. */
const REPLACED = "img,svg,video,audio,canvas,iframe,embed,object";

/** An element that passes between containers is given up by one before the next notes its styles. */
const owners = new WeakMap<HTMLElement, Mover>();

/**
 * Moves an element by `translate` and `rotate`. These change no layout, and leave `transform` and `scale` to
 * the page.
 */
export class Mover {
  readonly element: HTMLElement;
  readonly styles: Overrides;
  /** The `translate` and `rotate` that it has now. Empty at home, where it has the page's own. */
  #shown = ["", ""];

  constructor(element: HTMLElement) {
    const owner = owners.get(element);
    if (owner) Mover.release([owner]);
    owners.set(element, this);
    this.element = element;
    this.styles = new Overrides(element);
  }

  /** Reads and writes are not interleaved, so that styles are worked out once for all the elements. */
  static prepare(movers: readonly Mover[]): void {
    for (const { styles } of movers) styles.remove("display", "margin-block", "transition");
    const overrides = movers.map(({ element }) => overridesFor(element));
    movers.forEach(({ styles }, index) => {
      for (const [name, value] of overrides[index]) styles.set(name, value);
    });
  }

  /** Gives the elements back as they were. */
  static release(movers: readonly Mover[]): void {
    const owned = movers.filter((mover) => owners.get(mover.element) === mover);
    for (const mover of owned) mover.hide();
    // They must be home before their transitions are back, or they would glide there.
    for (const { element, styles } of owned)
      if (styles.has("transition")) getComputedStyle(element).translate;
    for (const { element, styles } of owned) {
      styles.removeAll();
      owners.delete(element);
    }
  }

  get isInline(): boolean {
    return isInline(this.element);
  }

  /** Reads nothing from the page, and writes only what has changed. */
  show({ home, own, arm }: Box, pose: Pose): void {
    const turn = wrap(pose.angle - home.angle);
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    // To a hundredth of a pixel, at the rim of an element 2,000 px across too.
    const x = round(pose.x - home.x + arm.x - (cos * arm.x - sin * arm.y), 1e2);
    const y = round(pose.y - home.y + arm.y - (sin * arm.x + cos * arm.y), 1e2);
    const angle = round(turn, 1e5);
    this.#write(0, "translate", x || y ? `${own.x + x}px ${own.y + y}px` : "");
    this.#write(1, "rotate", angle ? `${own.angle + angle}rad` : "");
  }

  /** Takes the pose off, until the next `show`. */
  hide(): void {
    this.#write(0, "translate", "");
    this.#write(1, "rotate", "");
  }

  /** A layer of its own saves painting it in every frame, but costs memory and blurs turned text. */
  rest(): void {
    this.styles.remove("will-change");
  }

  #write(index: number, name: string, value: string): void {
    const before = this.#shown[index];
    if (value === before) return;
    this.#shown[index] = value;
    if (value) this.styles.set(name, value);
    else this.styles.remove(name);
    if (value && before && !this.styles.has("will-change"))
      this.styles.set("will-change", "translate, rotate");
  }
}

/** The same direction, within half a turn of zero. */
export function wrap(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

function round(value: number, parts: number): number {
  return Math.round(value * parts) / parts;
}

/** Transforms don't apply to such a box. */
function isInline(element: Element): boolean {
  return getComputedStyle(element).display === "inline" && !element.matches(REPLACED);
}

function isBlock(element: Element): boolean {
  const { display, position, float } = getComputedStyle(element);
  return /^(block|flex|grid|table)$/.test(display) && float === "none" && !/absolute|fixed/.test(position);
}

function overridesFor(element: Element): [name: string, value: string][] {
  const style = getComputedStyle(element);
  const overrides: [string, string][] = [];
  if (isInline(element)) {
    // A link round a block already has lines of its own.
    overrides.push(["display", [...element.children].some(isBlock) ? "block" : "inline-block"]);
    // Above and below an inline box, its padding, border and margin take no room.
    overrides.push(["margin-block", `${-insetOf(style, "top")}px ${-insetOf(style, "bottom")}px`]);
  }
  // A transition would leave the element behind its body. Of two for one property, the later counts.
  const takesTime = /[1-9]/.test(style.transitionDuration + style.transitionDelay);
  if (takesTime && /all|translate|rotate/.test(style.transitionProperty)) {
    const instant = ["translate", "rotate", ...(isInline(element) ? ["margin"] : [])];
    overrides.push(["transition", `${style.transition || "all"}, ${instant.join(" 0s, ")} 0s`]);
  }
  return overrides;
}
