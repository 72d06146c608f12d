/** What the panel offers for a thing of any kind, and for the scene itself. */

import { bodyOf, type Item, linkOf, type SceneJson } from "../model/scene.ts";
import { bodySections } from "./bodies.ts";
import { linkSections } from "./links.ts";
import { COLOUR, choice, type Keys, key, PAIR, type Section, SWITCH, TEXT } from "./property.ts";

function sceneSections(scene: SceneJson): Section[] {
  const properties = [
    key("Title", scene, "title", TEXT, ""),
    key("Size", scene, "size", PAIR, [400, 400]),
    key("Gravity", scene, "gravity", PAIR, [0, 720]),
    key("Background", scene, "background", COLOUR, "#eeeeee"),
    key("Walls", scene, "walls", SWITCH, false),
    key("Draggable", scene, "draggable", SWITCH, false),
    key("Out of view", scene, "leaveView", choice("keep", "remove", "respawn", "wrap"), "keep"),
  ];
  return [["", properties]];
}

/** Without an item, the scene's own. */
export function sectionsOf(scene: SceneJson, item: Item | undefined): Section[] {
  if (!item) return sceneSections(scene);
  const body = bodyOf(scene, item);
  const sections = body
    ? bodySections(scene, item, body)
    : linkSections(scene, item, linkOf(scene, item) as Keys);
  return sections.filter(([, properties]) => properties.length > 0);
}
