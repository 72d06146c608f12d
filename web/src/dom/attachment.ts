import { rethrow } from "../listeners.ts";
import { Loop } from "../stage/loop.ts";
import type { Listen } from "../stage/stage.ts";
import type { Body } from "../world/body.ts";
import type { World } from "../world/world.ts";
import { changesOf } from "./changes.ts";
import { Drags } from "./drag.ts";
import { Homing } from "./homing.ts";
import { axesAtPageEdge, type Room, roomOf } from "./layout.ts";
import type { Member } from "./member.ts";
import { Members } from "./members.ts";
import { type AttachOptions, checkOptions, type Engine } from "./options.ts";
import { hasTracer, loadTracer, PICTURES } from "./picture.ts";
import { Overrides } from "./styles.ts";
import { bringInside, spanOf, wallsOf } from "./walls.ts";
import { Watcher } from "./watch.ts";

const attachments = new WeakMap<HTMLElement, Attachment>();

/** A container whose elements are bodies. */
export class Attachment {
  /** Its units are the container's CSS pixels, from the top left corner inside its border. */
  readonly world: World;
  readonly #engine: Engine;
  readonly #container: HTMLElement;
  readonly #styles: Overrides;
  readonly #members: Members;
  readonly #watcher: Watcher;
  readonly #drags: Drags;
  readonly #homing = new Homing();
  readonly #loop = new Loop((seconds) => this.#frame(seconds));
  readonly #ending = new AbortController();
  readonly #preference = matchMedia("(prefers-reduced-motion: reduce)");
  #options: AttachOptions = {};
  #room: Room | undefined;
  #isInView = false;
  /** Whether elements have been gathered and not yet measured. */
  #isStale = false;
  #wasReduced = false;

  /** @internal */
  constructor(engine: Engine, container: HTMLElement, options: AttachOptions, signal?: AbortSignal) {
    const world = new engine.World({ walls: true });
    attachments.get(container)?.destroy();
    attachments.set(container, this);
    this.world = world;
    this.#engine = engine;
    this.#container = container;
    this.#styles = new Overrides(container);
    this.#members = new Members(container, world);

    // It captures, so that the page's `stopPropagation` hides nothing.
    const listen: Listen = (target, type, handler) => {
      const how = { capture: true, passive: false, signal: this.#ending.signal };
      target.addEventListener(type, handler as EventListener, how);
    };
    const restyled = () => this.#gather();
    const seen = (isInView: boolean) => {
      this.#isInView = isInView;
      this.#wake();
    };
    const isMember = (node: Node) => this.#members.get(node) !== undefined;
    this.#watcher = new Watcher(
      { container, isMember, restyled, resized: () => this.#measure(), seen },
      listen,
    );
    const draggable = (element: EventTarget) => this.#draggable(element);
    this.#drags = new Drags({ container, world, draggable, touch: () => this.#options.touch }, listen);
    listen(container, "transitionrun", ({ target, propertyName }: TransitionEvent) => {
      // One that came with a state, such as `:hover`.
      const styles = this.#members.get(target)?.mover.styles;
      if (styles?.has(propertyName) && !styles.has("transition")) restyled();
    });
    listen(container.ownerDocument, "visibilitychange", () => this.#loop.skipGap());
    listen(this.#preference, "change", () => this.#arrange());
    if (signal) listen(signal, "abort", () => this.destroy());
    world.session.wakers.add(this.#wake);

    try {
      this.#take(options);
      this.refresh();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** Undefined for an element that isn't a body, or that takes no room. */
  body(element: Element | null): Body | undefined {
    if (!this.#members.get(element)?.body) {
      // It may have been added a moment ago.
      this.#watcher.flush();
      if (this.#isStale) this.#measure();
    }
    const body = this.#members.get(element)?.body;
    return body?.exists ? body : undefined;
  }

  /** Undefined for a wall, or a body of your own. */
  element(body: Body): HTMLElement | undefined {
    return body && this.#members.all.find((member) => member.body === body)?.element;
  }

  /** Changes some options. `undefined` returns one to its default. */
  set(options: AttachOptions): this {
    if (this.#isDestroyed) throw new this.#engine.HazumiError("the attachment was destroyed");
    checkOptions(this.#engine, options);
    const changes = this.#take(options);
    if (["select", "walls", "home"].some((key) => key in changes)) this.refresh();
    else this.#arrange();
    return this;
  }

  /** Measures the page again now, after a change that can't be seen: a move or new corners, at the same size. */
  refresh(): void {
    this.#gather();
    this.#measure();
  }

  /** Stops for good, and gives the page back as it was. */
  destroy(): void {
    if (this.#isDestroyed) return;
    this.#ending.abort();
    this.world.session.wakers.delete(this.#wake);
    this.#loop.end();
    this.#watcher.end();
    this.#members.clear();
    this.#drags.prune();
    this.#styles.removeAll();
    attachments.delete(this.#container);
  }

  get #isDestroyed(): boolean {
    return this.#ending.signal.aborted;
  }

  get #isReduced(): boolean {
    return this.#options.reducedMotion ?? this.#preference.matches;
  }

  readonly #wake = (): void => {
    // A disposed world calls this one last time.
    if (this.world.session.isDisposed) this.destroy();
    else if (this.#isInView) this.#loop.wake();
  };

  #draggable(element: EventTarget): Member | undefined {
    const member = this.#members.get(element);
    const isAllowed = member?.own.draggable ?? this.#options.draggable ?? true;
    return isAllowed && member?.dynamic && !this.#isReduced ? member : undefined;
  }

  /** Returns the options that have changed. Settings that the page gave the world itself outlast the others. */
  #take(options: AttachOptions): AttachOptions {
    const [before, after] = [this.#options, { ...this.#options, ...options }];
    const settingsOf = ({ gravity, walls, home }: AttachOptions) => ({ gravity, walls: walls ?? !home });
    const settings = changesOf(settingsOf(before), settingsOf(after), null);
    if (settings) this.world.set(settings);
    this.#options = after;
    if (!after.home) {
      this.#homing.stop();
    } else if (!before.home) {
      this.#homing.start();
      for (const member of this.#members.all) if (!member.body?.exists) member.removeBody();
    }
    return changesOf(before, after) ?? {};
  }

  #gather(): void {
    if (this.#isDestroyed) return;
    this.#members.gather(this.#options.select);
    this.#drags.prune();
    this.#isStale = true;
    const elements = this.#members.all.map(({ element }) => element);
    this.#watcher.observe([...this.#container.children, ...elements]);
    if (!hasTracer() && elements.some((element) => element.matches(PICTURES))) {
      loadTracer().then(() => this.#gather());
    }
  }

  #measure(): void {
    if (this.#isDestroyed) return;
    const { world } = this;
    this.#isStale = false;
    this.#members.hide();
    const [before, room] = [world.size, roomOf(this.#container)];
    this.#room = room;
    // A hidden container's bodies wait as they are.
    if (!room) return;
    const moved = this.#members.measure(room, spanOf(wallsOf(world), room.size));
    // One has turned inline unseen, as when the container joins the page. Changing that here would change layout.
    if (this.#members.all.some(({ mover }) => mover.isInline)) setTimeout(() => this.#gather());
    this.#clip();
    this.#drags.follow();
    if (before?.x !== room.size.x || before.y !== room.size.y) world.set({ size: room.size });

    const { home } = this.#options;
    const isUnseen = world.steps === 0 || this.#isReduced || (home && !this.#isInView);
    for (const member of moved) if ((isUnseen || !member.dynamic) && !member.own.position) member.putHome();
    if (home && moved.length > 0) this.#homing.start();
    this.#arrange();
  }

  /** The corners of a round element's box reach through a wall as it turns, and would bring up a scroll bar. */
  #clip(): void {
    const [container, walls] = [this.#container, wallsOf(this.world)];
    const reachOf = ({ box }: Member) => (box ? Math.min(box.size.x, box.size.y) / 2 : 0);
    const reach = this.#members.all.reduce((most, member) => Math.max(most, reachOf(member)), 0);
    this.#styles.remove("overflow-x", "overflow-y");
    if (getComputedStyle(container).overflow !== "visible") return;
    for (const axis of axesAtPageEdge(container, reach)) {
      if (walls.has(axis === "x" ? "right" : "bottom")) this.#styles.set(`overflow-${axis}`, "clip");
    }
  }

  /** Brings the bodies into line with the last measurement and the options. One's error doesn't stop the rest. */
  #arrange(): void {
    const [{ body, home }, room, isReduced] = [this.#options, this.#room, this.#isReduced];
    if (!room) return;
    const rules = { body, spring: home === true ? {} : home || undefined, isPassing: this.#homing.isPassing };
    const walls = wallsOf(this.world);
    const errors: unknown[] = [];
    for (const member of this.#members.all) {
      try {
        const isNew = !member.body;
        member.update(rules);
        if (isReduced && (isNew || !this.#wasReduced)) member.putHome();
        if (!isReduced && member.dynamic) bringInside(member.dynamic, walls, room.size);
      } catch (error) {
        errors.push(error);
      }
    }
    this.#wasReduced = isReduced;
    this.#drags.prune();
    this.#members.show();
    if (this.#isRunning()) this.#wake();
    rethrow(errors);
  }

  /** Step handlers may keep timers, so with any of them the world is stepped even at rest. */
  #isRunning(): boolean {
    const { world } = this;
    if (!this.#room || !this.#isInView || this.#isReduced || world.paused || world.timeScale === 0)
      return false;
    return !world.isAtRest || world.handlers("beforeStep").length + world.handlers("afterStep").length > 0;
  }

  #frame(seconds: number): boolean {
    const { world } = this;
    try {
      const { all } = this.#members;
      if (this.#options.home && this.#homing.update(world, all, this.#drags.isDragging, seconds))
        this.#arrange();
      if (this.#isRunning()) world.advance(seconds);
    } finally {
      // A handler may have thrown, or destroyed this.
      if (!this.#isDestroyed && this.#room) this.#members.show();
    }
    if (this.#isDestroyed) return false;
    if (this.#isRunning()) return true;
    for (const { mover } of this.#members.all) mover.rest();
    return false;
  }
}
