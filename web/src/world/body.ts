import { HazumiError, invalid } from "../error.ts";
import { type Angle, type Bounds, type Point, type Pose, type Vec2, vec2At } from "../geometry.ts";
import { Emitter } from "../listeners.ts";
import type { BodyDef, BodyType } from "../scene.ts";
import { indexOf } from "../wasm/key.ts";
import { Action, Conversion, type Core, Field, Kind } from "../wasm/runtime.ts";
import { decode, encode } from "../wasm/wire.ts";
import { number, point, text } from "./arguments.ts";
import { type AnyData, dataToSave, withoutData, withUnsaved } from "./data.ts";
import { BODY_EVENTS, type BodyEvents } from "./events.ts";
import { sendMotion } from "./motion.ts";
import type { Session } from "./session.ts";
import {
  type BodyContact,
  type Cell,
  readContacts,
  readSurface,
  type ShapeName,
  type Surface,
} from "./touches.ts";
import type { World } from "./world.ts";

const TYPES: readonly BodyType[] = ["dynamic", "fixed", "kinematic"];
const NO_TAGS: readonly string[] = Object.freeze([]);

type Labels = [name?: string | null, tags?: string[], data?: unknown, shapes?: (string | null)[]];

/**
 * A body in a world, which gives the same object for it every time.
 *
 * Once it is removed, its name, tags and data can still be read; whatever needs the engine throws.
 */
export class Body<Data = AnyData> extends Emitter<BodyEvents<Data>> {
  /** @internal */
  readonly key: number;
  readonly #session: Session;
  #exists = true;
  #name: string | undefined;
  #number: number | undefined;
  #tags = NO_TAGS;
  #shapeNames: Labels[3];
  #data: Data | undefined;

  /** @internal */
  constructor(session: Session, key: number) {
    super();
    this.#session = session;
    this.key = key;
    this.adoptData();
  }

  /** Anything of your own. Its plain parts are rewound, and those that are JSON are saved in snapshots and scenes. */
  get data(): Data {
    return this.#data as Data;
  }
  set data(data: Data) {
    this.#data = data;
    if (data !== undefined && this.#exists) this.#session.withData.add(this);
  }

  get world(): World<Data> {
    return this.#session.world;
  }

  /** Its place in `world.poses()`. A later body may reuse the index of a removed one. */
  get index(): number {
    return indexOf(this.key);
  }

  /** False once it has been removed. */
  get exists(): boolean {
    return this.#exists;
  }

  get name(): string | undefined {
    return this.#name;
  }

  get tags(): readonly string[] {
    return this.#tags;
  }

  hasTag(tag: string): boolean {
    return this.#tags.includes(tag);
  }

  get x(): number {
    return this.#read(Field.X);
  }
  set x(x: number) {
    this.position = [number(x, "x"), this.y];
  }

  get y(): number {
    return this.#read(Field.Y);
  }
  set y(y: number) {
    this.position = [this.x, number(y, "y")];
  }

  /** A copy. Setting it teleports the body. */
  get position(): Readonly<Vec2> {
    return Object.freeze({ x: this.x, y: this.y });
  }
  set position(position: Point) {
    this.#act(Action.SetPosition, ...point(position, "position"));
    this.#session.observer?.teleported(this.key);
  }

  /** In radians, clockwise on screen. */
  get angle(): number {
    return this.#read(Field.Angle);
  }
  set angle(angle: Angle) {
    this.#act(Action.SetAngle, this.#radians(angle, "angle"));
  }

  get vx(): number {
    return this.#read(Field.Vx);
  }
  set vx(vx: number) {
    this.velocity = [number(vx, "vx"), this.vy];
  }

  get vy(): number {
    return this.#read(Field.Vy);
  }
  set vy(vy: number) {
    this.velocity = [this.vx, number(vy, "vy")];
  }

  /** A copy, in px/s. */
  get velocity(): Readonly<Vec2> {
    return Object.freeze({ x: this.vx, y: this.vy });
  }
  set velocity(velocity: Point) {
    this.#act(Action.SetVelocity, ...point(velocity, "velocity"));
  }

  get speed(): number {
    return this.#read(Field.Speed);
  }

  /** In radians a second. */
  get spin(): number {
    return this.#read(Field.Spin);
  }
  set spin(spin: Angle) {
    this.#act(Action.SetSpin, this.#radians(spin, "spin"));
  }

  /** Undefined unless the body is one circle, with no `scale`. */
  get radius(): number | undefined {
    return this.#read(Field.Radius) || undefined;
  }
  set radius(radius: number) {
    this.#act(Action.SetRadius, number(radius, "radius"));
    this.#session.edited(this.key);
  }

  get type(): BodyType {
    return TYPES[this.#read(Field.Type)];
  }
  set type(type: BodyType) {
    this.set({ type });
  }

  get mass(): number {
    return this.#read(Field.Mass);
  }

  get inertia(): number {
    return this.#read(Field.Inertia);
  }

  get centreOfMass(): Vec2 {
    return { x: this.#read(Field.CentreX), y: this.#read(Field.CentreY) };
  }

  get bounds(): Bounds {
    const corners = this.#core.bounds(this.key);
    return { min: vec2At(corners), max: vec2At(corners, 2) };
  }

  get isAsleep(): boolean {
    return this.#read(Field.IsAsleep) === 1;
  }

  get isSensor(): boolean {
    return this.#read(Field.IsSensor) === 1;
  }

  /** Switched off, it keeps its handle and its state, but is not moved, met, found or drawn. */
  get enabled(): boolean {
    return this.#read(Field.IsEnabled) === 1;
  }
  set enabled(enabled: boolean) {
    this.set({ enabled });
  }

  /** What a character stands on. */
  get ground(): Surface<Data> | undefined {
    return this.#surface(false);
  }

  /** The wall, or the slope too steep to stand on, that a character touches. */
  get wall(): Surface<Data> | undefined {
    return this.#surface(true);
  }

  /** All that it touches, asleep or not. */
  contacts(): BodyContact<Data>[] {
    return readContacts(this, this.#core.contactsOf(this.key));
  }

  /** The bodies that are in a sensor now, or in one of its shapes. */
  inside(shape?: ShapeName): Body<Data>[] {
    const index = typeof shape === "string" ? (this.#shapeNames?.indexOf(shape) ?? -1) : shape;
    if (index !== undefined && !(Number.isInteger(index) && index >= 0))
      throw invalid("shape", `must be the name or the index of one of the body's shapes, not ${shape}`);
    return Array.from(this.#core.inside(this.key, index), this.#session.body);
  }

  /** Where to draw it: `blend` runs from 0, before the last step, to 1, after it. */
  pose(blend = this.world.blend): Pose {
    const [x, y, angle] = this.#core.pose(this.key, number(blend, "blend"));
    return { x, y, angle };
  }

  /** The body as a scene file would give it now. Keys at their defaults are left out. */
  def(): BodyDef<Data> {
    const def = withoutData(this.#session.decode<BodyDef<Data>>(this.#core.describe(Kind.Body, this.key)));
    if (this.data === undefined) delete def.data;
    else def.data = this.data;
    return def;
  }

  /** Changes any keys at once, looks included. If one is bad, none changes. */
  set(changes: BodyDef<Data>): this {
    if (sendMotion(this.#core, this.key, changes)) {
      if (changes.position !== undefined) this.#session.observer?.teleported(this.key);
      this.#session.touch();
      return this;
    }
    const bytes = this.#session.encode(withoutData(changes));
    this.#core.patch(Kind.Body, this.key, bytes);
    if (["name", "tags", "shape", "shapes"].some((key) => key in changes)) this.readLabels();
    if (changes.data !== undefined) this.data = (changes.data ?? undefined) as Data;
    if (changes.position !== undefined) this.#session.observer?.teleported(this.key);
    this.#session.edited(this.key, changes);
    return this;
  }

  /** Pushes throughout the next step: at the centre of mass, or at a point of the world. */
  applyForce(force: Point, at?: Point): void {
    this.#act(at ? Action.ForceAt : Action.Force, ...point(force, "force"), at);
  }

  /** Kicks it now: at the centre of mass, or at a point of the world. */
  applyImpulse(impulse: Point, at?: Point): void {
    this.#act(at ? Action.ImpulseAt : Action.Impulse, ...point(impulse, "impulse"), at);
  }

  applyTorque(torque: number): void {
    this.#act(Action.Torque, number(torque, "torque"));
  }

  applyAngularImpulse(impulse: number): void {
    this.#act(Action.AngularImpulse, number(impulse, "impulse"));
  }

  /** Moves a kinematic body there over the next step, hitting what is in its way. */
  moveTo(position: Point, angle: Angle = this.angle): void {
    this.#act(Action.MoveTo, ...point(position, "position"), [this.#radians(angle, "angle"), 0]);
  }

  /** Puts it there at once, with all that joints and springs connect to it. Their velocities turn with them. */
  teleport(position: Point, angle: Angle = this.angle): void {
    const moved = this.#core.teleport(
      this.key,
      ...point(position, "position"),
      this.#radians(angle, "angle"),
    );
    this.#session.touch();
    for (const key of moved) this.#session.observer?.teleported(key);
  }

  wake(): void {
    this.#act(Action.Wake, 0);
  }

  /** Stops it where it is, with all that is joined to it, until something wakes it. */
  sleep(): void {
    this.set({ asleep: true });
  }

  /** Keeps it from meeting one other body: for so many seconds, or else for good. 0 lets them meet again. */
  ignore(other: Body, seconds?: number): void {
    const time =
      seconds === undefined || seconds === Number.POSITIVE_INFINITY ? undefined : number(seconds, "seconds");
    this.#core.ignore(this.key, this.#session.keyOf(other, "other"), time);
    this.#session.touch();
  }

  /** Makes a character walk until the next call: from -1 to 1, or in any direction when seen from above. */
  walk(direction: number | Point): void {
    this.#act(Action.Walk, ...point(typeof direction === "number" ? [direction, 0] : direction, "direction"));
  }

  /** Makes a character jump, as soon as it can. */
  jump(): void {
    this.#act(Action.Jump, 0);
  }

  /** Cuts a character's jump short, as when the button is let go. */
  cutJump(): void {
    this.#act(Action.CutJump, 0);
  }

  /** Drops a character through the one-way floor that it stands on. */
  drop(): void {
    this.#act(Action.Drop, 0);
  }

  /** The kind of a tile map's cell, if it has that cell. */
  tile(column: number, row: number): string | undefined {
    return this.#core.tile(this.key, number(column, "column"), number(row, "row"));
  }

  /** Changes one cell of a tile map, and wakes what touched it. */
  setTile(column: number, row: number, kind: string): void {
    this.#core.setTile(this.key, number(column, "column"), number(row, "row"), text(kind, "kind"));
    this.#session.touch();
  }

  /** The cell of a tile map that holds a point of the world. */
  cellAt(at: Point): Cell | undefined {
    const cell = this.#core.cellAt(this.key, ...point(at, "at"));
    return cell && { column: cell[0], row: cell[1] };
  }

  /** A point of the body's frame, in the world. */
  toWorld(point: Point): Vec2 {
    return this.#convert(Conversion.ToWorld, point, "point");
  }

  /** A point of the world, in the body's frame. */
  toLocal(point: Point): Vec2 {
    return this.#convert(Conversion.ToLocal, point, "point");
  }

  velocityToWorld(velocity: Point): Vec2 {
    return this.#convert(Conversion.VelocityToWorld, velocity, "velocity");
  }

  velocityToLocal(velocity: Point): Vec2 {
    return this.#convert(Conversion.VelocityToLocal, velocity, "velocity");
  }

  /** How fast the part of the body at this point of the world is moving. */
  velocityAt(point: Point): Vec2 {
    return this.#convert(Conversion.VelocityAt, point, "point");
  }

  /** Removes it, with its springs and joints. Removing it again does nothing. */
  remove(): void {
    if (!this.#exists) return;
    this.#core.remove(Kind.Body, this.key);
    this.#session.forget(this.key);
  }

  /** Its name, or else `#` and its number: what stands for it in a scene file, and so in `JSON.stringify`. */
  toJSON(): string {
    return this.#name ?? `#${this.#number ?? ""}`;
  }

  /** @internal */
  get session(): Session {
    return this.#session;
  }

  /** @internal A removed body keeps its handlers, in case a restore brings it back, but they don't count. */
  setExists(exists: boolean): void {
    this.#exists = exists;
    if (exists) this.adoptData();
    else this.#session.withData.delete(this);
    for (const type of BODY_EVENTS) {
      const count = this.handlers(type).length;
      if (count) this.#session.countListener(type, exists ? count : -count);
    }
  }

  /** @internal Takes its labels and data from the engine, but keeps the parts of its data that are not JSON. */
  adoptData(): void {
    this.data = withUnsaved(this.readLabels(), this.#data) as Data;
  }

  /** @internal Gives the engine a copy of the data, which the user may have edited in place. */
  saveData(): void {
    const changes = dataToSave(this.#data, this.readLabels());
    if (changes) this.#core.patch(Kind.Body, this.key, encode(changes));
  }

  /** @internal Returns the data that the engine holds. */
  readLabels(): unknown {
    const bytes = this.#core.labels(this.key);
    const [name, tags, data, shapes]: Labels = bytes ? decode(bytes) : [];
    this.#name = name ?? undefined;
    this.#number = this.#core.number(this.key);
    this.#tags = tags ? Object.freeze(tags) : NO_TAGS;
    this.#shapeNames = shapes;
    return data ?? undefined;
  }

  /** @internal */
  shapeName(index: number): ShapeName {
    return this.#shapeNames?.[index] ?? index;
  }

  /** @internal */
  protected eventTypes(): readonly string[] {
    return BODY_EVENTS;
  }

  /** @internal */
  protected subscribed(type: keyof BodyEvents, change: number): void {
    if (change > 0) this.#checkExists();
    if (this.#exists) this.#session.countListener(type, change);
  }

  #checkExists(): void {
    if (this.#exists || this.#session.isDisposed) return;
    throw new HazumiError(`the body "${this.toJSON()}" was removed`);
  }

  get #core(): Core {
    this.#checkExists();
    return this.#session.core;
  }

  #read(field: Field): number {
    return this.#core.read(this.key, field);
  }

  #act(action: Action, x: number, y = 0, at?: Point): void {
    const [atX, atY] = at ? point(at, "at") : [0, 0];
    this.#core.act(this.key, action, x, y, atX, atY);
    this.#session.touch();
  }

  #convert(conversion: Conversion, vector: Point, field: string): Vec2 {
    return vec2At(this.#core.convert(this.key, conversion, ...point(vector, field)));
  }

  #radians(angle: Angle, field: string): number {
    return typeof angle === "number" ? angle : this.#core.radians(encode(angle, field), field);
  }

  #surface(isWall: boolean): Surface<Data> | undefined {
    const numbers = this.#core.surface(this.key, isWall);
    return numbers && readSurface(this.#session, numbers);
  }
}
