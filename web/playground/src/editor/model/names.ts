/** How springs, joints and controls refer to bodies, and keeping that true through an edit. */

import { bodyOf, gridCount, type Item, linksOf, onlyShape, put, type SceneJson } from "./scene.ts";

/** One body of the world: an item, and for a grid which of its bodies. */
export interface Member extends Item {
  member: number;
}

const NOUNS: Record<string, string> = { circle: "ball", path: "curve" };

/** The scene's bodies as the engine numbers them. Its walls come after these. */
export function membersOf({ bodies, grids }: SceneJson): Member[] {
  return [
    ...(bodies ?? []).map((_, index) => ({ list: "bodies" as const, index, member: 0 })),
    ...(grids ?? []).flatMap((grid, index) =>
      Array.from({ length: gridCount(grid) }, (_, member) => ({ list: "grids" as const, index, member })),
    ),
  ];
}

function writtenName(scene: SceneJson, body: Member): string | undefined {
  const name = bodyOf(scene, body)?.name ?? undefined;
  return name !== undefined && body.list === "grids" ? `${name}-${body.member}` : name;
}

/** Finds what a link's end or a control names. A point, the pointer and a wall give undefined. */
export function resolver(scene: SceneJson): (reference: unknown) => Member | undefined {
  const known = new Map<unknown, Member>();
  membersOf(scene).forEach((body, number) => {
    known.set(`#${number}`, body).set(writtenName(scene, body) ?? `#${number}`, body);
  });
  return (reference) => known.get(reference);
}

/** Gives names like `like` that none of these has, nor any that it gave before. */
export function namer(taken: ({ name?: string } | undefined)[]): (like: string) => string {
  const names = new Set(taken.map((each) => each?.name));
  return (like) => {
    const stem = like.replace(/\d+$/, "");
    let name = like;
    for (let number = 2; names.has(name); number++) name = stem + number;
    names.add(name);
    return name;
  };
}

export function bodyNamer({ bodies, grids }: SceneJson): (like: string) => string {
  return namer([...(bodies ?? []), ...(grids ?? []).map(({ body }) => body)]);
}

/** The name to refer to a body by. One without a name is given one. */
export function nameOf(scene: SceneJson, member: Member): string {
  const body = bodyOf(scene, member) ?? {};
  const kind = onlyShape(body)?.type ?? "body";
  if (!body.name)
    put(body, "name", bodyNamer(scene)(member.list === "grids" ? "grid" : (NOUNS[kind] ?? kind)));
  return writtenName(scene, member) as string;
}

/**
 * Runs an edit that adds, removes or renames things. References then follow their bodies and joints, by
 * name or by number, and whatever referred to one that has gone is removed too.
 */
export function keepingReferences(scene: SceneJson, edit: () => void): void {
  const [find, members, joints] = [resolver(scene), membersOf(scene), [...(scene.joints ?? [])]];
  const emitters = [...(scene.emitters ?? [])];
  const note = (owner: Record<string, unknown>, key: string) => {
    const [written, found] = [owner[key], find(owner[key])];
    const isNumber = typeof written === "string" && /^#\d+$/.test(written);
    if (!found && !isNumber) return [];
    // A wall counts from the end of the scene's own bodies.
    const member = found?.member ?? Number(String(written).slice(1)) - members.length;
    return [{ owner, key, isNumber, member, body: found && bodyOf(scene, found) }];
  };
  const references = [
    ...linksOf(scene).flatMap((link) => [...note(link, "a"), ...note(link, "b")]),
    ...(scene.controls ?? []).flatMap((control) => note(control, "body")),
  ];
  const driven = (scene.controls ?? []).flatMap((control) => {
    const joint = control.joint ? joints.find(({ name }) => name === control.joint) : undefined;
    return joint ? [{ control, joint }] : [];
  });

  edit();

  const now = membersOf(scene);
  const firsts = new Map(
    now.flatMap((each, at) => (each.member ? [] : [[bodyOf(scene, each), at] as const])),
  );
  const orphans = new Set<unknown>();
  for (const { owner, key, isNumber, member, body } of references) {
    const number = (body ? (firsts.get(body) ?? Number.NaN) : now.length) + member;
    if (body && now[number]?.member !== member) orphans.add(owner);
    else owner[key] = isNumber ? `#${number}` : nameOf(scene, now[number]);
  }
  const prune = (list: "springs" | "joints" | "controls") => {
    if (scene[list])
      put(
        scene,
        list,
        scene[list].filter((each) => !orphans.has(each)),
      );
  };
  prune("springs");
  prune("joints");
  for (const { control, joint } of driven) {
    if (!scene.joints?.includes(joint)) orphans.add(control);
    else if (joint.name) control.joint = joint.name;
    else put(joint, "name", control.joint);
  }
  prune("controls");
  for (const body of scene.bodies ?? []) {
    if (typeof body.emitter !== "number") continue;
    const index = scene.emitters?.indexOf(emitters[body.emitter]) ?? -1;
    put(body, "emitter", index < 0 ? undefined : index);
  }
}
