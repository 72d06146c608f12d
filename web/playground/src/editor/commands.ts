/** What both buttons and keys do to the selection. */

import { duplicate, remove } from "./model/items.ts";
import { itemsOf } from "./model/scene.ts";
import { move, resize, rotate } from "./model/transform.ts";
import type { Pair } from "./model/vectors.ts";
import type { Studio } from "./studio.ts";
import { centreOf } from "./tools/handles.ts";

/** How far a copy lies from its original, in px. */
const COPY_OFFSET: Pair = [20, 20];

export function commandsFor(studio: Studio) {
  const { source } = studio;
  const onSelection = <Arguments extends unknown[]>(act: (...given: Arguments) => void) => {
    return (...given: Arguments): void => {
      source.settle();
      if (studio.selection.length > 0) act(...given);
    };
  };
  return {
    undo: () => source.undo(),
    redo: () => source.redo(),
    selectAll: () => source.select(itemsOf(source.scene ?? {})),
    remove: onSelection(() => studio.commit((scene) => remove(scene, studio.selection))),
    duplicate: onSelection(() => studio.commit((scene) => duplicate(scene, studio.selection, COPY_OFFSET))),
    move: onSelection((by: Pair) => studio.commit((scene) => move(scene, studio.selection, by))),
    turn: onSelection((angle: number) => {
      studio.commit((scene) => rotate(scene, studio.selection, angle, centreOf(studio)));
    }),
    grow: onSelection((by: number) => {
      studio.commit((scene) =>
        resize(scene, studio.selection, [by, by], { position: centreOf(studio), angle: 0 }),
      );
    }),
  };
}
