import { HazumiError } from "../error.ts";
import { type Vec2, vec2At } from "../geometry.ts";
import type { JointDef, SpringDef } from "../scene.ts";
import { type Core, Kind } from "../wasm/runtime.ts";
import { number } from "./arguments.ts";
import type { Body } from "./body.ts";
import type { AnyData } from "./data.ts";
import type { Session } from "./session.ts";

/** What springs and joints have in common. Once one is removed, whatever needs the engine throws. */
export abstract class Link<Def extends SpringDef | JointDef, Data> {
  /** @internal */
  readonly kind: Kind.Spring | Kind.Joint;
  /** @internal */
  readonly key: number;
  readonly #session: Session;
  #name: string | undefined;

  /** @internal */
  constructor(session: Session, kind: Kind.Spring | Kind.Joint, key: number) {
    this.#session = session;
    this.kind = kind;
    this.key = key;
    this.#name = session.core.linkName(kind, key);
  }

  /** @internal Vue leaves an object with a tag of its own unwrapped. A proxy could not reach its private fields. */
  get [Symbol.toStringTag](): string {
    return "Link";
  }

  /** False once it has been removed, has broken, or has gone with one of its bodies. */
  get exists(): boolean {
    return this.#session.holds(this as never) && this.#session.core.has(this.kind, this.key);
  }

  get name(): string | undefined {
    if (this.exists) this.#name = this.core.linkName(this.kind, this.key);
    return this.#name;
  }

  get a(): Body<Data> {
    return this.def().a as Body;
  }

  get b(): Body<Data> | Vec2 | "pointer" {
    const { b } = this.def();
    return Array.isArray(b) ? vec2At(b) : (b as Body | "pointer");
  }

  /** As a scene file would give it now, but with handles for its bodies, which `JSON.stringify` turns into names. */
  def(): Def {
    return this.#session.decode(this.core.describe(this.kind, this.key));
  }

  /** Changes any keys at once. If one is bad, none changes. */
  set(changes: Partial<Def>): this {
    const bytes = this.#session.encode(changes);
    this.core.patch(this.kind, this.key, bytes);
    if (changes.name !== undefined) this.#name = changes.name ?? undefined;
    this.#session.touch();
    return this;
  }

  /** Where to draw its two ends. */
  ends(blend = this.#session.world.blend): [Vec2, Vec2] {
    const ends = this.core.ends(this.kind, this.key, number(blend, "blend"));
    return [vec2At(ends), vec2At(ends, 2)];
  }

  /** Removing it again does nothing. */
  remove(): void {
    if (!this.exists) return;
    this.core.remove(this.kind, this.key);
    this.#session.touch();
  }

  /** @internal */
  protected get core(): Core {
    const { core } = this.#session;
    if (this.exists) return core;
    const noun = this.kind === Kind.Spring ? "spring" : "joint";
    throw new HazumiError(`the ${noun} ${this.#name === undefined ? "" : `"${this.#name}" `}was removed`);
  }
}

/** A spring from a body to a point, the pointer or another body. */
export class Spring<Data = AnyData> extends Link<SpringDef, Data> {
  /** @internal */
  constructor(session: Session, key: number) {
    super(session, Kind.Spring, key);
  }
}

export interface JointState {
  /** `a`'s angle against `b`, less the rest angle. For a gear, `b`'s angle counts `ratio` times. */
  angle: number;
  /** Between the anchors. For a pulley, as much of its length as is in use. */
  distance: number;
  /** How far `a`'s anchor is along the axis from `b`'s. */
  travel: number;
  /** On `a`, averaged over the last step. */
  force: Vec2;
  /** On `a`, about its anchor, averaged likewise. */
  torque: number;
}

/** A joint from a body to a point, the pointer or another body. */
export class Joint<Data = AnyData> extends Link<JointDef, Data> {
  /** @internal */
  constructor(session: Session, key: number) {
    super(session, Kind.Joint, key);
  }

  state(): JointState {
    const [angle, distance, travel, x, y, torque] = this.core.jointState(this.key);
    return { angle, distance, travel, force: { x, y }, torque };
  }
}
