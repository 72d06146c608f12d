/** One element, as the world sees it: a body that follows the layout and the options. */

import type { Pose, Vec2 } from "../geometry.ts";
import type { BodyDef, Shape, Tuning } from "../scene.ts";
import type { Body } from "../world/body.ts";
import type { Joint, Spring } from "../world/link.ts";
import type { Poses, World } from "../world/world.ts";
import { changesOf, isSame } from "./changes.ts";
import { type Box, boxOf, type Room } from "./layout.ts";
import { Mover, wrap } from "./mover.ts";
import type { AttachOptions } from "./options.ts";
import { outlineFor, PICTURES } from "./picture.ts";
import { shapeWithin } from "./shape.ts";

/** Lively enough to see, and round elements stop rolling, so that the world goes to sleep. */
const MATERIAL: BodyDef = { bounce: 0.2, friction: 0.5, rollingResistance: 0.03 };
/** Further than this from resting at home, in px, an element is away. */
export const AWAY = 1;
/** A speed counts as the distance that it covers in this many seconds. */
const LOOK_AHEAD = 0.1;
/** A home that has moved by less than this, in px, has only been measured from another scroll position. */
const NOISE = 0.01;

/** What the attachment asks of every body. */
export interface Rules {
  body: AttachOptions["body"];
  /** The spring to hang from, if any. */
  spring: Tuning | undefined;
  /** Whether to pass through the other elements. */
  isPassing: boolean;
}

export class Member {
  readonly element: HTMLElement;
  readonly mover: Mover;
  /** Undefined while the element takes no room. */
  box: Box | undefined;
  body: Body | undefined;
  /** The keys from the `body` option. */
  own: BodyDef = {};
  readonly #world: World;
  /** The `body` option that `own` came from. */
  #source: Rules["body"];
  #shapes: readonly Shape[] = [];
  #isFixed = false;
  /** What the body was last given. Only differences are sent, so the page's own `body.set` lasts. */
  #def: BodyDef = {};
  #tether: { links: (Spring | Joint)[]; home: Pose; spring: Tuning } | undefined;
  /** Where it was last shown. It stays there if the page removes its body. */
  #pose: Pose | undefined;

  constructor(element: HTMLElement, world: World) {
    this.element = element;
    this.mover = new Mover(element);
    this.#world = world;
  }

  /** Its body, if that is in the world and can move. */
  get dynamic(): Body | undefined {
    return this.body?.exists && this.body.type === "dynamic" ? this.body : undefined;
  }

  /** How far it is from resting at home, in px. */
  get unrest(): number {
    const { dynamic: body, box } = this;
    if (!body || !box) return 0;
    const radius = Math.hypot(box.size.x, box.size.y) / 2;
    const turn = wrap(body.angle - box.home.angle);
    return Math.hypot(body.x - box.home.x, body.y - box.home.y, radius * turn, LOOK_AHEAD * body.speed);
  }

  /** Reads the element, which must not be showing a pose. Returns whether its home has moved. */
  measure(room: Room, span: Vec2): boolean {
    const [{ element }, before] = [this, this.box];
    const box = boxOf(element, room);
    this.box = box;
    if (!box) return false;
    this.#shapes = (element.matches(PICTURES) && outlineFor(element, box)) || [shapeWithin(box, span)];
    this.#isFixed = element.matches("[data-hazumi~=fixed]");
    if (!before) return false;
    const [a, b] = [before.home, box.home];
    const hasMoved = Math.hypot(a.x - b.x, a.y - b.y, (a.angle - b.angle) * box.size.x) > NOISE;
    if (!hasMoved) box.home = a;
    return hasMoved;
  }

  /** Makes, changes or removes the body, to match the last measurement and the rules. */
  update({ body: source, spring, isPassing }: Rules): void {
    if (!this.box) {
      this.removeBody();
      return;
    }
    if (source !== this.#source) {
      this.own = (typeof source === "function" ? source(this.element) : source) ?? {};
      this.#source = source;
    }
    const { home } = this.box;
    const { position, angle, velocity, spin, draggable: _, ...own } = this.own;
    const def: BodyDef = {
      ...MATERIAL,
      ...(!own.shape && { shapes: this.#shapes }),
      ...(this.#isFixed && { type: "fixed" }),
      ...own,
      // Its weight would stretch the spring, and leave it below its place.
      ...(spring && { gravityScale: 0 }),
      ...(isPassing && { group: "passing elements" }),
    };
    const changes = changesOf(this.#def, def, null);
    const start = { position: position ?? [home.x, home.y], angle: angle ?? home.angle, velocity, spin };
    if (!this.body) this.body = this.#world.add({ ...def, ...start });
    else if (changes && this.body.exists) this.body.set(changes);
    if (changes?.type === "fixed" && !position) this.putHome();
    this.#def = def;
    this.#hang(home, spring);
  }

  putHome(): void {
    if (!this.box || !this.body?.exists) return;
    const { x, y, angle } = this.box.home;
    this.body.set({ position: [x, y], angle, ...(this.dynamic && { velocity: [0, 0], spin: 0 }) });
  }

  show({ x, y, angle }: Poses): void {
    if (this.body?.exists) {
      const { index } = this.body;
      // A body may fall asleep with a last tremble left, which would blur its text.
      const isHome = this.#tether && this.body.isAsleep && this.unrest < AWAY;
      this.#pose = isHome ? this.#tether?.home : { x: x[index], y: y[index], angle: angle[index] };
    }
    if (this.box && this.#pose) this.mover.show(this.box, this.#pose);
  }

  /** The next `update` makes a new one, at home. */
  removeBody(): void {
    this.body?.remove();
    this.body = this.#pose = this.#tether = undefined;
    this.#def = {};
  }

  #hang(home: Pose, spring: Tuning | undefined): void {
    const [a, tether] = [this.dynamic, this.#tether];
    if (a && tether?.home === home && isSame(tether.spring, spring)) return;
    for (const link of tether?.links ?? []) link.remove();
    this.#tether = undefined;
    if (!a || !spring) return;
    // It turns back the short way, however often it has rolled over.
    a.angle = home.angle + wrap(a.angle - home.angle);
    const b = [home.x, home.y];
    const links = [
      this.#world.addSpring({ a, b, ...spring }),
      this.#world.addJoint({ type: "angularSpring", a, b, restAngle: home.angle, spring }),
    ];
    this.#tether = { links, home, spring };
  }
}
