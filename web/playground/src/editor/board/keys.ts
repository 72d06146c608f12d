/** The keyboard on the board: shortcuts, and a cursor that does whatever a pointer can. */

import { commandsFor } from "../commands.ts";
import { isSame, itemsOf } from "../model/scene.ts";
import { contains, DEGREE, distance, type Pair, plus, times } from "../model/vectors.ts";
import type { Studio } from "../studio.ts";
import { type Hand, TOOLS } from "../tools/hand.ts";
import { centreOf, handlesOf } from "../tools/handles.ts";
import { select } from "../tools/select.ts";
import { gridStep } from "./snapping.ts";

const DIRECTIONS: Record<string, Pair> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};
/** In CSS pixels. Less than the grid's step, since the cursor is exact. */
const REACH = 4;
const GROWTH = 1.25;

export const KEYS = [
  ["Space", "Play, or edit again"],
  ["← ↑ ↓ →", "Move"],
  ["Enter", "Press, then release"],
  ["N K", "Next item, next handle"],
  ["Q E", "Turn"],
  [", .", "Shrink, grow"],
  ["+ - 0", "Zoom, fit"],
  ["Esc", "Cancel"],
] as const;

/** Returns a function that gives the cursor's place in the scene, while the keys are in use. */
export function readKeys(surface: HTMLElement, studio: Studio, hand: Hand): () => Pair | undefined {
  const { viewport, source } = studio;
  const commands = commandsFor(studio);
  let cursor: Pair | undefined;
  /** After a step with Shift, which is one pixel, the cursor doesn't snap. */
  let isFine = false;
  const here = (): Pair => {
    const step = gridStep(viewport.scale);
    const start = hand.pointer?.at ?? viewport.centre;
    return cursor ?? (start.map((each) => Math.round(each / step) * step) as Pair);
  };
  const pointer = () => hand.pointerAt(here(), REACH, { shiftKey: false, altKey: isFine && studio.snaps });
  const goTo = (at: Pair) => {
    cursor = at;
    const shown = viewport.toBoard(at);
    if (!contains({ min: [0, 0], max: viewport.size }, shown, -8))
      viewport.move(shown, times(viewport.size, 0.5));
    hand.move(pointer());
  };

  function arrow(direction: Pair, isShifted: boolean): void {
    isFine = isShifted;
    const by = times(direction, isFine ? 1 : gridStep(viewport.scale));
    if (!hand.tool.begin) viewport.move([0, 0], times(direction, -40));
    else if (hand.tool !== select || hand.isBusy || studio.selection.length === 0) goTo(plus(here(), by));
    else {
      commands.move(by);
      if (cursor) goTo(plus(cursor, by));
    }
  }
  function enter(): void {
    goTo(here());
    const wasPressed = hand.isPressed;
    if (!wasPressed) hand.down(pointer());
    // Freehand is no use by arrow keys, so tools that can take taps get them.
    if (wasPressed || hand.tool.through) hand.up(pointer());
  }
  function nextItem(by: number): void {
    const items = itemsOf(source.scene ?? {});
    const at = items.findIndex((item) => studio.selection.some((each) => isSame(each, item)));
    const next = items.at((at < 0 && by < 0 ? -1 : at + by) % items.length);
    if (!next) return;
    source.select([next]);
    goTo(centreOf(studio));
  }
  function nextHandle(by: number): void {
    hand.take(select);
    const handles = handlesOf(hand.context());
    const at = handles.findLastIndex((handle) => distance(handle.at, here()) < 1e-6);
    const next = handles.at((at < 0 && by < 0 ? -1 : at + by) % handles.length);
    if (next) goTo(next.at);
  }
  function back(): void {
    if (hand.isBusy) hand.cancel();
    else if (hand.tool !== select) hand.take(select);
    else source.select([]);
  }

  function actionFor({
    key,
    code,
    shiftKey,
    ctrlKey,
    metaKey,
    altKey,
  }: KeyboardEvent): (() => void) | undefined {
    // A layout without Latin letters gets them by their places.
    const name = (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
    const sign = shiftKey ? -1 : 1;
    const erase = hand.isBusy ? () => hand.retreat() : commands.remove;
    const shortcuts: Record<string, () => void> = {
      z: hand.isBusy ? () => hand.retreat() : shiftKey ? commands.redo : commands.undo,
      y: commands.redo,
      a: commands.selectAll,
      d: commands.duplicate,
    };
    if (ctrlKey || metaKey) return shortcuts[name];
    if (altKey) return undefined;
    if (name in DIRECTIONS) return () => arrow(DIRECTIONS[name], shiftKey);
    const tool = TOOLS.find((each) => each.key === name);
    if (tool) return () => hand.take(tool);
    const option = hand.options[Number(name) - 1];
    if (option) return () => Object.assign(hand, { option: option[0] });
    const always: Record<string, () => void> = {
      enter,
      escape: back,
      delete: erase,
      backspace: erase,
      "+": () => viewport.zoom(GROWTH),
      "=": () => viewport.zoom(GROWTH),
      "-": () => viewport.zoom(1 / GROWTH),
      0: () => viewport.fit(),
    };
    const idle: Record<string, () => void> = {
      n: () => nextItem(sign),
      k: () => nextHandle(sign),
      q: () => commands.turn((shiftKey ? -1 : -15) * DEGREE),
      e: () => commands.turn((shiftKey ? 1 : 15) * DEGREE),
      ",": () => commands.grow(1 / GROWTH),
      ".": () => commands.grow(GROWTH),
    };
    return always[name] ?? (hand.isBusy ? undefined : idle[name]);
  }

  surface.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    source.settle();
    action();
  });
  const putAway = () => {
    if (!cursor) return;
    cursor = undefined;
    hand.lift();
  };
  // Before the pointer's own listeners, so that its press isn't the one that is lifted.
  surface.addEventListener("pointerdown", putAway, true);
  surface.addEventListener("blur", putAway);
  return () => cursor;
}
