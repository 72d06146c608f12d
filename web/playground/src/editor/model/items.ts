/** Adding, deleting and duplicating things in a scene. */

import { bodyNamer, keepingReferences, nameOf, namer, resolver } from "./names.ts";
import {
  type BodyJson,
  bodyOf,
  entryOf,
  type Item,
  idOf,
  itemsOf,
  LISTS,
  type List,
  linkOf,
  type SceneJson,
} from "./scene.ts";
import { move } from "./transform.ts";
import type { Pair } from "./vectors.ts";

function push(scene: SceneJson, list: List, entry: object): Item {
  scene[list] ??= [];
  return { list, index: (scene[list] as object[]).push(entry) - 1 };
}

export function add(scene: SceneJson, list: List, entry: object): Item[] {
  const added: Item[] = [];
  keepingReferences(scene, () => added.push(push(scene, list, entry)));
  return added;
}

const PLAYER_KEYS: [on: string, key: string, action: object][] = [
  ["keyHeld", "ArrowLeft", { walk: -1 }],
  ["keyHeld", "ArrowRight", { walk: 1 }],
  ["keyDown", "Space", { jump: true }],
  ["keyUp", "Space", { jump: false }],
  ["keyDown", "ArrowDown", { drop: true }],
];

/** A character, with the controls that drive it. */
export function addPlayer(scene: SceneJson, body: BodyJson): Item[] {
  const name = bodyNamer(scene)("player");
  const added = add(scene, "bodies", { name, ...body, character: { speed: 200, jumpHeight: 100 } });
  const controls = PLAYER_KEYS.map(([on, key, action]) => ({ on, key, body: name, ...action }));
  scene.controls = [...(scene.controls ?? []), ...controls];
  return added;
}

/** The springs, joints and controls of what goes, go too. */
export function remove(scene: SceneJson, items: Item[]): Item[] {
  const doomed = new Set(items.map((item) => entryOf(scene, item)));
  keepingReferences(scene, () => {
    for (const list of LISTS) {
      if (scene[list]) Object.assign(scene, { [list]: scene[list].filter((entry) => !doomed.has(entry)) });
    }
  });
  return [];
}

/** Copies bodies, with the links among them and those to points, and returns the copies. */
export function duplicate(scene: SceneJson, items: Item[], offset: Pair): Item[] {
  const copies = new Map<string, Item>();
  const freshName = bodyNamer(scene);
  keepingReferences(scene, () => {
    for (const item of items.filter((each) => bodyOf(scene, each))) {
      const copy = push(scene, item.list, structuredClone(entryOf(scene, item)));
      const body = bodyOf(scene, copy);
      if (body?.name) body.name = freshName(body.name);
      copies.set(idOf(item), copy);
    }
  });

  const find = resolver(scene);
  const made = [...copies.values()];
  const linkNames = { springs: namer(scene.springs ?? []), joints: namer(scene.joints ?? []) };
  for (const item of itemsOf(scene)) {
    const link = linkOf(scene, item);
    if (!link) continue;
    const ends = (["a", "b"] as const).flatMap((key) => {
      const body = find(link[key]);
      return body ? [{ key, member: body.member, copy: copies.get(idOf(body)) }] : [];
    });
    if (ends.length === 0 || ends.some(({ copy }) => !copy)) continue;
    const twin = structuredClone(link);
    for (const { key, member, copy } of ends) twin[key] = nameOf(scene, { ...(copy as Item), member });
    if (twin.name) twin.name = linkNames[item.list as "springs" | "joints"](twin.name);
    made.push(push(scene, item.list, twin));
  }
  move(scene, made, offset);
  return made;
}
