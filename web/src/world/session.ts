/** What a world shares with its handles and stages: the engine, and which handle stands for what. */

import { HazumiError, invalid } from "../error.ts";
import { type Core, Kind } from "../wasm/runtime.ts";
import { own } from "../wasm/traps.ts";
import { decode, encode } from "../wasm/wire.ts";
import { Body } from "./body.ts";
import { ENGINE_EVENTS } from "./events.ts";
import { Joint, Spring } from "./link.ts";
import { Roster } from "./roster.ts";
import type { World } from "./world.ts";

export { indexOf } from "../wasm/key.ts";

/** Keeps a picture of the world up to date. */
export interface Observer {
  /** A body was added, changed or removed. With `changes`, those are all that changed. */
  edited(key: number, changes?: object): void;
  teleported(key: number): void;
  stepped(): void;
  /** Anything may have changed. */
  reset(): void;
  /** The present state is in this snapshot or checkpoint. */
  saved(snapshot: object): void;
  /** The world has gone back to this snapshot or checkpoint, and has told of what that changed. */
  restored(snapshot: object): void;
}

export class Session {
  readonly world: World;
  readonly bodies = new Roster<Body>();
  readonly springs = new Roster<Spring>();
  readonly joints = new Roster<Joint>();
  /** The bodies that have ever had data, which are all that saving need visit. */
  readonly withData = new Set<Body>();
  /** Called at every change, so that a stage that has stopped its loop can start it again. */
  readonly wakers = new Set<() => void>();
  observer: Observer | undefined;
  /** Counts changes that could alter the picture. */
  revision = 0;
  /** Counts the times the whole world was replaced. */
  epoch = 0;
  /** Whether the scene's size came from a stage, and so follows its canvas. */
  sizedByStage = false;

  #core: Core | undefined;
  /** Why there is no core, once there is none. */
  #fate = "was disposed";
  readonly #links = { [Kind.Spring]: this.springs, [Kind.Joint]: this.joints };
  #linksToPruneAt = 64;
  readonly #listenerCounts = ENGINE_EVENTS.map(() => 0);
  /** The event types that the engine was last asked for, a bit each. */
  #listening = 0;
  #wanted = 0;

  constructor(world: World, core: Core) {
    this.world = world;
    this.#core = own(core, {
      salvaged: (next) => {
        this.#core = next;
      },
      lost: (reason) => {
        this.#core = undefined;
        this.#fate = `was lost when the engine ${reason}`;
        this.dispose();
      },
    });
  }

  get core(): Core {
    this.checkNotDisposed();
    return this.#core as Core;
  }

  checkNotDisposed(): void {
    if (!this.#core) throw new HazumiError(`the world ${this.#fate}`);
  }

  get isDisposed(): boolean {
    return !this.#core;
  }

  get isListening(): boolean {
    return this.#listening !== 0;
  }

  touch(): void {
    this.revision++;
    this.wake();
  }

  wake(): void {
    if (this.wakers.size > 0) for (const wake of this.wakers) wake();
  }

  edited(key: number, changes?: object): void {
    this.observer?.edited(key, changes);
    this.touch();
  }

  readonly body = (key: number): Body => this.bodies.get(key) ?? this.bodies.add(new Body(this, key));

  spring(key: number): Spring {
    return this.springs.get(key) ?? this.springs.add(new Spring(this, key));
  }

  joint(key: number): Joint {
    return this.joints.get(key) ?? this.joints.add(new Joint(this, key));
  }

  /** Links go silently with their bodies, so their handles are swept out now and then. */
  pruneLinks(): void {
    const count = () => this.#links[Kind.Spring].size + this.#links[Kind.Joint].size;
    if (count() < this.#linksToPruneAt) return;
    for (const links of Object.values(this.#links)) {
      for (const [key, link] of links) if (!link.exists) links.delete(key);
    }
    this.#linksToPruneAt = 64 + 2 * count();
  }

  /** Whether this handle, and not a later one with the same key, stands for a link. */
  holds(link: Spring | Joint): boolean {
    return this.#links[link.kind].get(link.key) === link;
  }

  /** The engine has removed this body. */
  forget(key: number): void {
    this.bodies.get(key)?.setExists(false);
    this.bodies.delete(key);
    this.edited(key);
  }

  /** Catches up with a change of settings, which may have made, moved or removed walls. */
  reconcile(): void {
    for (const key of this.bodies.keys()) if (!this.core.has(Kind.Body, key)) this.forget(key);
    if (this.isListening) this.world.bodies("wall");
    this.observer?.reset();
  }

  /** Checks that a handle is a living body of this world. */
  keyOf(body: Body, field: string): number {
    if (!(body instanceof Body)) throw invalid(field, "must be a body");
    if (body.session !== this) throw invalid(field, "is a body of another world");
    if (!body.exists) throw invalid(field, `is the body "${body.toJSON()}", which was removed`);
    return body.key;
  }

  encode(value: unknown, field = ""): Uint8Array {
    return encode(value, field, (each, at) => (each instanceof Body ? this.keyOf(each, at()) : undefined));
  }

  decode<Value>(bytes: Uint8Array): Value {
    return decode(bytes, this.body);
  }

  countListener(type: string, change: number): void {
    const bit = (ENGINE_EVENTS as readonly string[]).indexOf(type);
    if (bit >= 0) {
      this.#listenerCounts[bit] += change;
      this.#wanted = this.#listenerCounts[bit] > 0 ? this.#wanted | (1 << bit) : this.#wanted & ~(1 << bit);
    }
    this.wake();
  }

  /** Asks the engine for the events that someone listens to, and no others. */
  listen(): void {
    const newly = this.#wanted & ~this.#listening;
    if (this.#wanted !== this.#listening) this.core.listen(this.#wanted);
    // What a step removes can't be asked afterwards for its name, tags or data, so handles are made first.
    if (newly && !this.#listening) for (const key of this.core.labelledBodies()) this.body(key);
    if (newly & (1 << ENGINE_EVENTS.indexOf("jointBroken"))) this.world.joints();
    this.#listening = this.#wanted;
  }

  /** Takes over `next`, and frees it. If `keepsHandles`, each handle whose key is in use there lives on. */
  replace(next: Core, keepsHandles: boolean): void {
    this.core.replace(next);
    this.epoch++;
    if (!keepsHandles) this.#dropHandles();
    for (const [key, body] of this.bodies) {
      if (this.core.has(Kind.Body, key)) continue;
      body.setExists(false);
      this.bodies.delete(key);
    }
    this.#linksToPruneAt = 0;
    this.pruneLinks();
    this.#listening = 0;
    this.observer?.reset();
    this.touch();
  }

  dispose(): void {
    this.#dropHandles();
    this.#core?.free();
    this.#core = undefined;
    this.observer = undefined;
    this.wake();
  }

  #dropHandles(): void {
    for (const body of this.bodies.values()) body.setExists(false);
    for (const handles of [this.bodies, ...Object.values(this.#links)]) handles.clear();
    this.epoch++;
  }
}
