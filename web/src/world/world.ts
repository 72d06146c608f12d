import { checkKeys, HazumiError, invalid, pathOf, type Warning } from "../error.ts";
import { type Angle, type Point, type Vec2, vec2At } from "../geometry.ts";
import { Emitter, rethrow } from "../listeners.ts";
import type { BodyDef, JointDef, Scene, Settings, Shape, SpringDef } from "../scene.ts";
import { Core, engine, Kind } from "../wasm/runtime.ts";
import { decode, encode } from "../wasm/wire.ts";
import { number, point, text } from "./arguments.ts";
import type { Body } from "./body.ts";
import { Checkpoint, Keepsake } from "./checkpoint.ts";
import { type AnyData, dataToSave, withoutData, withUnsaved } from "./data.ts";
import { deliverReport, WORLD_EVENTS, type WorldEvents } from "./events.ts";
import {
  type AimOptions,
  aim,
  type Launch,
  type Prediction,
  type PredictOptions,
  predict,
} from "./future.ts";
import { keyCode } from "./keys.ts";
import type { Joint, Spring } from "./link.ts";
import { type CastHit, type Contact, cast, contacts, type Explosion, explode, type Filter, overlap } from "./queries.ts";
import { Session } from "./session.ts";

/** Every body's pose, by `body.index`. A slot without a body holds NaN. */
export interface Poses {
  /** One more than the highest index in use. The arrays may be longer. */
  count: number;
  x: Float32Array;
  y: Float32Array;
  angle: Float32Array;
}

/** A simulation. It works anywhere that WebAssembly does, with or without a screen. `Data` types its bodies' `data`. */
export class World<Data = AnyData> extends Emitter<WorldEvents<Data>> {
  /** Your own state, such as the score. It is saved and rewound as a body's `data` is. */
 data: AnyData;

 readonly #session: Session;
 /** The handles and data that each snapshot was taken with, which come back when it is restored in place. */
 readonly #keepsakes = new WeakMap<Uint8Array, Keepsake>();
  readonly #poses: Poses = { count: 0, ...poseArrays(0) };
  #pointer = { x: 0, y: 0, down: false };
  #keys = new Set<string>();
  #blend = 1;
  #isStepping = false;

  /** Takes the same object as a scene file. Throws a `HazumiError` that names the first bad field. */
  constructor(scene: Scene = {}) {
    super();
    this.#session = new Session(this, scene instanceof Core ? scene : load(scene)); this.#readInput();
 this.data = (scene instanceof Core ? undefined : scene.data) ?? this.#heldData();
  }

  /** A new world from `snapshot()`, or from a native snapshot of a scene. */
  static restore<Data = AnyData>(bytes: Uint8Array): World<Data> {
    return new World(restore(bytes) as never);
  }

  /** Throws as `new World` would, and otherwise returns the scene's likely slips. */
  static check(scene: unknown): Warning[] {
    const warnings = decode<[string, string][]>(engine().check(encodeScene(scene)));
    return warnings.map(([message, field]) => ({ message, field, path: pathOf(field) }));
  }

  /** Starts again from a scene. Stages, the clock and the world's own listeners live on; handles don't. */
  load(scene: Scene): void {
    this.#replace(() => load(scene), false);
 this.data = scene.data ?? undefined;
    this.#session.sizedByStage = false;
  }

  /** Takes fixed steps, even while paused. */
  step(count = 1): void {
    if (!Number.isSafeInteger(count) || count < 0)
      throw invalid("count", "must be a whole number, 0 or more");
    this.#blend = 1;
    this.#run(count, () => true);
  }

  /** Counts real seconds, takes the steps that are due, and returns how many. A long gap is cut short. */
  advance(seconds: number): number {
    number(seconds, "seconds");
    if (this.paused) return 0;
    const due = this.#core.advance(seconds);
    this.#blend = this.#core.blend;
    return this.#run(due, () => !this.paused);
  }

  /** Stops `advance`, and so a stage. */
  get paused(): boolean {
    return this.#core.paused;
  }
  set paused(paused: boolean) {
    this.#core.paused = Boolean(paused);
    this.#session.wake();
  }

  /** Simulated seconds in a real one. Steps keep their length, so paths don't change. */
  get timeScale(): number {
    return this.#core.timeScale;
  }
  set timeScale(timeScale: number) {
    this.#core.timeScale = number(timeScale, "timeScale");
    this.#session.wake();
  }

  /** Where to draw, from 0 at the poses before the last step to 1 at those after it. */
  get blend(): number {
    return this.#blend;
  }

  get steps(): number {
    return this.#core.steps;
  }

  /** Seconds simulated. */
  get time(): number {
    return this.#core.time;
  }

  /** Whether a step would change nothing. */
  get isAtRest(): boolean {
    return this.#core.isAtRest;
  }

  /** Whether every dynamic body, or every one with a `tag`, has settled to under `speed` px/s (default 5, at most 20). */
  isStill(options: { tag?: string; speed?: number } = {}): boolean {
    checkKeys(options, ["tag", "speed"]);
    const { tag, speed = 5 } = options;
    return this.#core.isStill(tag === undefined ? tag : text(tag, "tag"), number(speed, "speed"));
  }

  get bodyCount(): number {
    return this.#core.bodyCount;
  }

  get gravity(): Readonly<Vec2> {
    return Object.freeze(vec2At(this.#core.gravity()));
  }
  set gravity(gravity: Point) {
    this.set({ gravity });
  }

  /** The size of the view, if the scene or a stage has given one. */
  get size(): Vec2 | undefined {
    const size = this.#core.size();
    return size && vec2At(size);
  }

  /** The scene's top-level keys, without its bodies, springs and joints. Those at their defaults are left out. */
  settings(): Settings {
    const { data: _, ...settings } = this.#session.decode<Settings>(this.#core.settings());
 return settings;
  }

  /** Changes any settings at once. If one is bad, none changes. */
  set(changes: Settings): this {
    const bytes = this.#session.encode(withoutData(changes)); this.#core.patchSettings(bytes);
 if (changes.data !== undefined) this.data = changes.data ?? undefined;
    if (changes.size !== undefined) this.#session.sizedByStage = false;
    if (changes.pointer !== undefined) this.#readInput();
    if (changes.size !== undefined || changes.walls !== undefined) this.#session.reconcile();
    this.#session.touch();
    return this;
  }

  add(def: BodyDef<Data>): Body<Data> {
    const body = this.#session.body(this.#add(Kind.Body, withoutData(def)));
    body.data = def.data ?? undefined;
    this.#session.edited(body.key);
    return body;
  }

  /** Throws if there is no such body. */
  body(name: string): Body<Data> {
    return this.#session.body(this.#core.named(Kind.Body, text(name, "name")));
  }

  find(name: string): Body<Data> | undefined {
    const key = this.#core.findBody(text(name, "name"));
    return key === undefined ? undefined : this.#session.body(key);
  }

  /** All bodies, or those with a tag, oldest first. */
  bodies(tag?: string): Body<Data>[] {
    const keys = tag === undefined ? this.#core.list(Kind.Body) : this.#core.tagged(text(tag, "tag"));
    return Array.from(keys, this.#session.body);
  }

  addSpring(def: SpringDef): Spring<Data> {
    return this.#session.spring(this.#add(Kind.Spring, def));
  }

  spring(name: string): Spring<Data> {
    return this.#session.spring(this.#core.named(Kind.Spring, text(name, "name")));
  }

  springs(): Spring<Data>[] {
    return Array.from(this.#core.list(Kind.Spring), (key) => this.#session.spring(key));
  }

  addJoint(def: JointDef): Joint<Data> {
    return this.#session.joint(this.#add(Kind.Joint, def));
  }

  joint(name: string): Joint<Data> {
    return this.#session.joint(this.#core.named(Kind.Joint, text(name, "name")));
  }

  joints(): Joint<Data>[] {
    return Array.from(this.#core.list(Kind.Joint), (key) => this.#session.joint(key));
  }

  get pointer(): Readonly<Vec2 & { down: boolean }> {
    return this.#pointer;
  }

  /** Moves the pointer that springs, controls and dragging follow. A stage calls this for you. */
  setPointer(at: Point, down = this.#pointer.down): void {
    const [x, y] = point(at, "pointer");
    this.#core.setPointer(x, y, Boolean(down));
    this.#pointer = Object.freeze({ x, y, down: Boolean(down) });
    this.#session.wake();
  }

  /** Holds or releases a key, named as in `KeyboardEvent.code`. A stage calls this for you. */
  setKey(key: string, down: boolean): void {
    this.#core.setKey(keyCode(key), Boolean(down));
    if (down) this.#keys.add(key);
    else this.#keys.delete(key);
    this.#session.wake();
  }

  isKeyDown(key: string): boolean {
    return this.#keys.has(keyCode(key));
  }

  /** The bodies whose shapes hold a point. */
  queryPoint(at: Point, filter: Filter = {}): Body<Data>[] {
    return overlap(this.#session, { at }, filter);
  }

  /** The rods, ropes, pulleys and hinges that a swipe crosses, in the order that it does. */
  queryJoints(from: Point, to: Point): Joint<Data>[] {
    const keys = this.#core.queryJoints(...point(from, "from"), ...point(to, "to"));
    return Array.from(keys, (key) => this.#session.joint(key));
  }

  /** The bodies whose shapes reach into a box. */
  queryBox(min: Point, max: Point, filter: Filter = {}): Body<Data>[] {
    return overlap(this.#session, { min, max }, filter);
  }

  /** The bodies that a shape would overlap, placed there. */
  queryShape(
    shape: Shape,
    pose: { position?: Point; angle?: Angle } = {},
    filter: Filter = {},
  ): Body<Data>[] {
    checkKeys(pose, ["position", "angle"]);
    return overlap(this.#session, { shape, ...pose }, filter);
  }

  /** The first body on the line from one point to another. */
  castRay(from: Point, to: Point, filter: Filter = {}): CastHit<Data> | undefined {
    return cast(this.#session, { from, to }, filter);
  }

  /** The first body that a shape would meet, sliding from one point to another. */
  castShape(
    shape: Shape,
    from: Point,
    to: Point,
    filter: Filter & { angle?: Angle } = {},
  ): CastHit<Data> | undefined {
    return cast(this.#session, { shape, from, to }, filter);
  }

  /** Pushes each body by the side that it shows to a blast. Returns those that it pushed. */
  explode(blast: Explosion): { body: Body<Data>; impulse: Vec2 }[] {
    return explode(this.#session, blast);
  }

  /** Where bodies rest on each other now. */
  contacts(): Contact<Data>[] {
    return contacts(this.#session);
  }

  /** The path and the hits that a body will really have. The world is left untouched. */
  predict(body: Body, options: PredictOptions = {}): Prediction<Data> {
    return predict(this.#session, body, options);
  }

  /** Searches for a launch that ends in a sensor, and returns undefined if no try does. */
  aim(body: Body, options: AimOptions): Launch | undefined {
    return aim(this.#session, body, options);
  }

  /** Everything needed to continue with the same bits, here or natively. */
  snapshot(): Uint8Array {
    const bytes = this.#coreWithData().snapshot();
    this.#keepsakes.set(bytes, new Keepsake(this.#session));
    this.#session.observer?.saved(bytes);
    return bytes;
  }

  /** The state now, for this world only, at a cost that follows what moves. `into` is an old checkpoint to reuse. */
  checkpoint(into: Checkpoint = new Checkpoint()): Checkpoint {
    if (!(into instanceof Checkpoint)) throw invalid("into", "must be a checkpoint");
    return into.take(this.#session);
  }

  /** Goes back to a snapshot or a checkpoint. Stages, listeners and the handles of that moment live on. */
  restore(saved: Uint8Array | Checkpoint): void {
    if (saved instanceof Checkpoint) {
      saved.restore(this.#session);
      this.#blend = 1;
      this.#readInput();
    } else {
      this.#replace(() => restore(saved), true);
      const keepsake = this.#keepsakes.get(saved);
      for (const body of this.#session.bodies.values()) keepsake ? body.readLabels() : body.adoptData();
      if (keepsake) keepsake.restore();
      else this.data = withUnsaved(this.#heldData(), this.data);
    }
    this.#session.observer?.restored(saved);
  }

  /** A separate world in the same state, with no listeners. */
  clone(): World<Data> {
    return World.restore(this.#coreWithData().snapshot());
  }

  /** Sixteen hexadecimal digits, the same wherever the physics is in the same state; with `data`, all JSON in data too. */
 stateHash(options: { data?: boolean } = {}): string { checkKeys(options, ["data"]);
 return (options.data ? this.#coreWithData() : this.#core).stateHash(Boolean(options.data)).toString(16).padStart(16, "0");
  }

  /** The world as it stands, as a scene file. */
  toScene(): Scene {
    return decode(this.#coreWithData().toScene());
  }

  /** Refills and returns the same object each time. Its arrays are replaced only to make them longer. */
  poses(blend = 1): Poses {
    const poses = this.#poses;
    poses.count = this.#core.slotCount;
    if (poses.count > poses.x.length) Object.assign(poses, poseArrays(Math.ceil(poses.count * 1.5)));
    this.#core.bulkPoses(number(blend, "blend"), poses.x, poses.y, poses.angle);
    return poses;
  }

  /** Frees the world now, without waiting for the garbage collector. Its stages stop. */
  dispose(): void {
    this.#session.dispose();
    this.dropHandlers();
  }

  /** @internal */
  get session(): Session {
    return this.#session;
  }

  /** @internal */
  protected eventTypes(): readonly string[] {
    return WORLD_EVENTS;
  }

  /** @internal */
  protected subscribed(type: keyof WorldEvents, change: number): void {
    this.#session.countListener(type, change);
  }

  get #core(): Core {
    return this.#session.core;
  }

  #coreWithData(): Core {
    for (const body of this.#session.withData) body.saveData();
 const changes = dataToSave(this.data, this.#heldData());
 if (changes) this.#core.patchSettings(encode(changes));
 return this.#core; }

 #heldData(): unknown { return decode(this.#core.data()) ?? undefined; }

  #add(kind: Kind, def: unknown): number {
    const bytes = this.#session.encode(def);
    if (kind !== Kind.Body) this.#session.pruneLinks();
    const key = this.#core.add(kind, bytes);
    this.#session.touch();
    return key;
  }

  #replace(make: () => Core, keepsHandles: boolean): void {
    this.#session.checkNotDisposed();
    this.#session.replace(make(), keepsHandles);
    this.#blend = 1;
    this.#readInput();
  }

  #readInput(): void {
    const [[x, y], down, keys] = decode<[number[], boolean, string[]]>(this.#core.input());
    this.#pointer = Object.freeze({ x, y, down });
    this.#keys = new Set(keys);
  }

  #run(count: number, goOn: () => boolean): number {
    const session = this.#session;
    session.checkNotDisposed();
    if (this.#isStepping) throw new HazumiError("a world can't be stepped from one of its own handlers");
    const errors: unknown[] = [];
    let taken = 0;
    this.#isStepping = true;
    try {
      for (; taken < count && errors.length === 0 && !session.isDisposed && goOn(); taken++) {
        this.#stepOnce(errors);
      }
    } finally {
      this.#isStepping = false;
    }
    rethrow(errors);
    return taken;
  }

  /** A handler that throws doesn't cut the step short, so the world and the other handlers stay in step. */
  #stepOnce(errors: unknown[]): void {
    const session = this.#session;
    this.#callHook("beforeStep", errors);
    if (session.isDisposed) return;
    session.listen();
    const wasAtRest = session.observer !== undefined && this.#core.isAtRest;
    const hasReport = this.#core.step();
    if (!wasAtRest) session.touch();
    if (hasReport) deliverReport(session, errors);
    session.observer?.stepped();
    this.#callHook("afterStep", errors);
  }

  #callHook(type: "beforeStep" | "afterStep", errors: unknown[]): void {
    if (this.handlers(type).length === 0) return;
    this.emit(type, { step: this.steps, time: this.time, dt: 1 / this.#core.stepRate }, errors);
  }
}

function poseArrays(length: number): Omit<Poses, "count"> {
  return { x: new Float32Array(length), y: new Float32Array(length), angle: new Float32Array(length) };
}

function encodeScene(scene: unknown): Uint8Array {
  if (typeof scene === "string") throw new HazumiError("a scene must be an object. Parse the text first");
  return encode(scene);
}

function load(scene: Scene): Core {
  return engine().load(encodeScene(withoutData(scene)));
}

function restore(bytes: Uint8Array): Core {
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1)
    throw invalid("bytes", "must be a Uint8Array");
  return engine().restore(bytes);
}
