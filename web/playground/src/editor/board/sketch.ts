/** The scene at its start, in a world that is never stepped. The engine says what is where. */

import type { Body, BodyDef, Bounds, Scene, World } from "hazumi";
import type { End } from "../model/links.ts";
import { type Member, membersOf } from "../model/names.ts";
import { bodyOf, type Item, idOf, itemsOf, linkOf, type SceneJson, shapesOf } from "../model/scene.ts";
import { PINS } from "../model/transform.ts";
import {
  type Box,
  boxAround,
  contains,
  cornersOf,
  distance,
  distanceToSegment,
  type Frame,
  frameOf,
  fromFrame,
  minus,
  type Pair,
  pairOf,
  times,
} from "../model/vectors.ts";

/** A box in a frame of its own. */
export interface Outline extends Frame, Box {}

/** What is taken for a body without a shape, in px: the built-in picture's size, or a dot. */
const [PICTURE, DOT] = [80, 16];

/** The stage would give a scene without a size the canvas's; files mean the format's default. */
export function sized(scene: SceneJson): Scene {
  return { ...scene, size: scene.size ?? [400, 400] } as Scene;
}

export class Sketch {
  scene: SceneJson = {};
  readonly #world: World;
  #members = new Map<Body, Member>();
  #bodies = new Map<string, Body[]>();
  #outlines = new Map<string, Outline>();
  #ends = new Map<string, [Pair, Pair]>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Throws, and changes nothing, if the engine refuses the scene. */
  show(scene: SceneJson): void {
    const world = this.#world;
    world.load(sized(scene));
    this.scene = scene;
    const bodies = world.bodies();
    this.#members = new Map(membersOf(scene).map((member, number) => [bodies[number], member]));
    scene.emitters?.forEach(({ body, fills }, index) => {
      const fill = Array.isArray(fills) ? fills[0] : body.fill;
      const ghost = world.add({ ...body, fill, alpha: 0.55 } as BodyDef);
      this.#members.set(ghost, { list: "emitters", index, member: 0 });
    });
    [this.#bodies, this.#outlines, this.#ends] = [new Map(), new Map(), new Map()];
    for (const [body, member] of this.#members) {
      if (!this.#bodies.get(idOf(member))?.push(body)) this.#bodies.set(idOf(member), [body]);
    }
    for (const list of ["springs", "joints"] as const) {
      world[list]().forEach((link, index) => {
        const [a, b] = link.ends();
        this.#ends.set(idOf({ list, index }), [pairOf(a), pairOf(b)]);
      });
    }
  }

  /** Of a spring or joint. */
  ends(item: Item): [Pair, Pair] {
    return this.#ends.get(idOf(item)) as [Pair, Pair];
  }

  links(): Item[] {
    return itemsOf(this.scene).filter((item) => linkOf(this.scene, item));
  }

  frame(member: Member): Frame {
    const { x, y, angle } = this.#body(member);
    return { position: [x, y], angle };
  }

  /** A body's turns with it. That of anything else is level. */
  outline(item: Item): Outline {
    const outline = this.#outlines.get(idOf(item)) ?? this.#measure(item);
    this.#outlines.set(idOf(item), outline);
    return outline;
  }

  corners(item: Item): Pair[] {
    const outline = this.outline(item);
    return cornersOf(outline).map((corner) => fromFrame(outline, corner));
  }

  outlineAround(items: Item[]): Outline {
    if (items.length === 1) return this.outline(items[0]);
    return { position: [0, 0], angle: 0, ...boxAround(items.flatMap((item) => this.corners(item))) };
  }

  /** The topmost first, but sensors last, since they lie over what passes through them. */
  bodiesAt(at: Pair, reach: number): Member[] {
    const probe = { type: "circle", radius: Math.max(reach, 0.01) } as const;
    const found = this.#known(this.#world.queryShape(probe, { position: at }, { sensors: true }));
    const unshaped = this.#unshaped().filter((member) => {
      return contains(this.#pictureBox(member), minus(at, this.frame(member).position), reach);
    });
    const height = (member: Member) => {
      const body = bodyOf(this.scene, member);
      return body?.sensor ? -Infinity : (body?.z ?? 0);
    };
    const age = (member: Member) => this.#body(member).index;
    return [...found, ...unshaped].sort((a, b) => height(b) - height(a) || age(b) - age(a));
  }

  /** What a press would take, the likeliest first. */
  itemsAt(at: Pair, reach: number): Item[] {
    const isPin = (item: Item) => PINS.includes(linkOf(this.scene, item)?.type ?? "");
    const links = this.links();
    const pins = links.filter((item) => isPin(item) && distance(at, this.ends(item)[0]) <= reach * 0.6);
    const lines = links.filter((item) => !isPin(item) && distanceToSegment(at, ...this.ends(item)) <= reach);
    const bodies = this.bodiesAt(at, reach * 0.6).map(({ list, index }) => ({ list, index }));
    const isSensor = (item: Item) => bodyOf(this.scene, item)?.sensor;
    return [...pins, ...bodies.filter((item) => !isSensor(item)), ...lines, ...bodies.filter(isSensor)];
  }

  /** Bodies that reach into a box, and links that lie wholly in it. */
  itemsIn(box: Box): Item[] {
    const found = this.#known(this.#world.queryBox(box.min, box.max, { sensors: true }));
    const unshaped = this.#unshaped().filter((member) => contains(box, this.frame(member).position));
    const links = this.links().filter((item) => this.ends(item).every((end) => contains(box, end)));
    const ids = new Set([...found, ...unshaped, ...links].map(idOf));
    return itemsOf(this.scene).filter((item) => ids.has(idOf(item)));
  }

  /** A body as the end of a link. */
  end(member: Member): NonNullable<End["on"]> {
    const { type, radius } = this.#body(member);
    return { body: member, frame: this.frame(member), isDynamic: type === "dynamic", radius };
  }

  #body(member: Member): Body {
    return (this.#bodies.get(idOf(member)) as Body[])[member.member];
  }

  #known(bodies: Body[]): Member[] {
    return bodies.flatMap((body) => this.#members.get(body) ?? []);
  }

  #unshaped(): Member[] {
    return [...this.#members.values()].filter((it) => shapesOf(bodyOf(this.scene, it) ?? {}).length === 0);
  }

  #pictureBox(item: Item): Box {
    const { image, imageSize } = bodyOf(this.scene, item) ?? {};
    const half = times(pairOf(imageSize ?? (image ? PICTURE : DOT)), 0.5);
    return { min: times(half, -1), max: half };
  }

  #measure(item: Item): Outline {
    const level: Frame = { position: [0, 0], angle: 0 };
    const def = bodyOf(this.scene, item);
    if (!def) return { ...level, ...boxAround(this.ends(item)) };
    const bodies = this.#bodies.get(idOf(item)) ?? [];
    const boxOf = ({ min, max }: Bounds): Pair[] => [pairOf(min), pairOf(max)];
    if (item.list === "grids")
      return { ...level, ...boxAround(bodies.flatMap(({ bounds }) => boxOf(bounds))) };
    const frame = frameOf(def);
    const shapes = shapesOf(def);
    if (shapes.length === 0) return { ...frame, ...this.#pictureBox(item) };
    if (shapes.some(({ type }) => type === "plane"))
      return { ...frame, min: [-PICTURE, 0], max: [PICTURE, 0] };
    const [body] = bodies;
    const { bounds } = body.set({ position: [0, 0], angle: 0 });
    body.set(frame);
    return { ...frame, ...boxAround(boxOf(bounds)) };
  }
}
