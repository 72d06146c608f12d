/** The elements that are bodies, kept in step with the page. */

import type { Vec2 } from "../geometry.ts";
import type { World } from "../world/world.ts";
import type { Room } from "./layout.ts";
import { Member } from "./member.ts";
import { Mover } from "./mover.ts";

export class Members {
  readonly #container: HTMLElement;
  readonly #world: World;
  #byElement = new Map<unknown, Member>();
  #all: Member[] = [];

  constructor(container: HTMLElement, world: World) {
    this.#container = container;
    this.#world = world;
  }

  /** In the order of the page. */
  get all(): readonly Member[] {
    return this.#all;
  }

  get(element: unknown): Member | undefined {
    return this.#byElement.get(element);
  }

  /** Takes on the elements that have come, and gives back those that have gone. It reads no layout. */
  gather(select = ":scope > *"): void {
    const chosen: HTMLElement[] = [];
    for (const element of this.#container.querySelectorAll<HTMLElement>(select)) {
      // One inside another is carried by it.
      if (!element.matches("[data-hazumi~=ignore]") && !chosen.at(-1)?.contains(element))
        chosen.push(element);
    }
    this.#replace(chosen.map((element) => this.get(element) ?? new Member(element, this.#world)));
    Mover.prepare(this.#all.map(({ mover }) => mover));
  }

  /** Takes every pose off, so that the page can be measured as it would be without them. */
  hide(): void {
    for (const { mover } of this.#all) mover.hide();
  }

  /** Returns those whose homes have moved. `span` is the distance between the walls. */
  measure(room: Room, span: Vec2): Member[] {
    return this.#all.filter((member) => member.measure(room, span));
  }

  show(): void {
    const world = this.#world;
    const poses = world.poses(world.isAtRest ? 1 : world.blend);
    for (const member of this.#all) member.show(poses);
  }

  clear(): void {
    this.#replace([]);
  }

  #replace(members: Member[]): void {
    this.#byElement = new Map(members.map((member) => [member.element, member]));
    const gone = this.#all.filter(({ element }) => !this.get(element));
    this.#all = members;
    for (const member of gone) member.removeBody();
    Mover.release(gone.map(({ mover }) => mover));
  }
}
