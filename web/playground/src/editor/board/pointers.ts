/** Mouse, pen and fingers on the board. One draws; a second, or another button, moves the view. */

import { distance, middle, type Pair } from "../model/vectors.ts";
import type { Studio } from "../studio.ts";
import type { Hand } from "../tools/hand.ts";

/** How far off a press may be, in CSS pixels. */
export const [MOUSE_REACH, FINGER_REACH] = [10, 20];

/** `surface` lies over the canvas while editing. `board` holds both. */
export function readPointers(board: HTMLElement, surface: HTMLElement, studio: Studio, hand: Hand): void {
  const { viewport } = studio;
  const pressed = new Map<number, Pair>();
  let isPanning = false;
  const placeOf = ({ clientX, clientY }: MouseEvent): Pair => {
    const { left, top } = board.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const pointerOf = (event: PointerEvent) => {
    const reach = event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
    return hand.pointerAt(viewport.toScene(placeOf(event)), reach, event);
  };

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    surface.focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    pressed.set(event.pointerId, placeOf(event));
    isPanning = pressed.size > 1 || event.button !== 0 || !hand.tool.begin;
    if (isPanning) hand.lift();
    else hand.down(pointerOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), placeOf(event)];
    if (!from && pressed.size > 0) return;
    if (from) pressed.set(event.pointerId, to);
    if (!from || !isPanning) return hand.move(pointerOf(event));
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return viewport.move(from, to);
    const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
    viewport.move(middle(from, other), middle(to, other), factor);
  });
  surface.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && !isPanning) hand.up(pointerOf(event));
  });
  // After a release this finds nothing; otherwise the browser has taken the pointer away.
  surface.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId) && hand.lift());
  surface.addEventListener("pointerleave", () => hand.isPressed || hand.move(undefined));
  // In spite of `touch-action`, Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
  surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would start the browser's own scrolling.
  surface.addEventListener("mousedown", (event) => event.preventDefault());

  board.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // Lines and pages are worth about 16 and 400 px. A trackpad's pinch comes as a wheel with Control held.
      const pixels = event.deltaY * [1, 16, 400][event.deltaMode] * (event.ctrlKey ? 5 : 1);
      viewport.move(placeOf(event), placeOf(event), Math.exp(-Math.max(-500, Math.min(500, pixels)) / 500));
    },
    { passive: false },
  );
}
