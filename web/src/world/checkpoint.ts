/** Going back in time: what JavaScript must remember beside the engine's own state. */

import { HazumiError } from "../error.ts";
import { engine, Kind, type Saved } from "../wasm/runtime.ts";
import type { Body } from "./body.ts";
import type { Joint, Spring } from "./link.ts";
import { Memento } from "./memento.ts";
import { type Pages, Roster } from "./roster.ts";
import type { Session } from "./session.ts";

/** @internal The handles and the data of one moment. */
export class Keepsake {
  readonly session: Session;
  readonly #bodies: Pages<Body>;
  readonly #springs: Pages<Spring>;
  readonly #joints: Pages<Joint>;
  readonly #data = new Map<object, unknown>();
  readonly #memento = new Memento();

  constructor(session: Session) {
    this.session = session;
    this.#bodies = session.bodies.save();
    this.#springs = session.springs.save();
    this.#joints = session.joints.save();
    for (const owner of [session.world, ...session.withData]) {
      this.#data.set(owner, owner.data);
      this.#memento.add(owner.data);
    }
  }

  /** The engine must already have gone back to that moment. */
  restore(): void {
    const { session } = this;
    const isInUse = (kind: Kind) => (key: number) => session.core.has(kind, key);
    session.bodies.rewind(this.#bodies, isInUse(Kind.Body), (body, exists) => body.setExists(exists));
    session.springs.rewind(this.#springs, isInUse(Kind.Spring));
    session.joints.rewind(this.#joints, isInUse(Kind.Joint));
    this.#memento.restore();
    for (const body of session.withData) {
      if (this.#data.has(body)) continue;
      // Until a body has a handle, the engine holds its data.
      if (Roster.has(this.#bodies, body)) body.data = undefined;
      else body.adoptData();
    }
    for (const [owner, data] of this.#data) (owner as Body).data = data;
  }
}

/** A world's state at one moment, for this process only. `world.checkpoint()` makes one. */
export class Checkpoint {
  #saved: Saved | undefined;
  #keepsake: Keepsake | undefined;

  /** @internal */
  constructor() {
    this.#saved = engine().newSaved();
  }

  /** @internal Vue leaves an object with a tag of its own unwrapped. A proxy could not reach its private fields. */
  get [Symbol.toStringTag](): string {
    return "Checkpoint";
  }

  /** Frees it now, without waiting for the garbage collector. */
  dispose(): void {
    this.#saved?.free();
    this.#saved = undefined;
    this.#keepsake = undefined;
  }

  /** @internal */
  take(session: Session): this {
    session.core.save(this.#live);
    this.#keepsake = new Keepsake(session);
    session.observer?.saved(this);
    return this;
  }

  /** @internal */
  restore(session: Session): void {
    const saved = this.#live;
    if (this.#keepsake?.session !== session)
      throw new HazumiError(
        "the checkpoint is of another world. To move a state between worlds, use a snapshot",
      );
    const edited = session.core.rewind(saved);
    session.epoch++;
    this.#keepsake.restore();
    for (const key of edited) {
      session.bodies.get(key)?.readLabels();
      if (session.isListening && session.core.has(Kind.Body, key)) session.body(key);
      session.observer?.edited(key);
    }
    session.touch();
  }

  get #live(): Saved {
    if (!this.#saved) throw new HazumiError("the checkpoint was disposed");
    return this.#saved;
  }
}
