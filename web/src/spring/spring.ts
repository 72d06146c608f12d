import {
  description,
  FOR_EVER,
  precision,
  type SpringOptions,
  type Tuning,
  transition,
  tuning,
} from "./tuning.ts";
import {
  type Angle,
  fromPair,
  type Input,
  type Output,
  type Pair,
  type Point,
  TAU,
  toPair,
} from "./value.ts";

/** Each animated spring's frame driver, to wake when the spring is disturbed. */
export const drivers = new WeakMap<object, { wake(): void; stop(): void }>();

/**
 * A number, point or angle that springs towards its target. It comes to rest, exactly on the target, once it
 * has too little energy to be further away than its precision, whatever the frame rate.
 */
export class Spring<T extends number | Point = number> {
  #options: SpringOptions = {};
  #tuning = tuning();
  #precision = precision({});
  #value: Pair;
  #target: Pair;
  #velocity: Pair = [0, 0];
  #isPoint: boolean;
  #isAngle = false;
  #isAtRest = true;

  /** @internal Vue leaves an object with a tag of its own unwrapped. A proxy could not reach its private fields. */
  get [Symbol.toStringTag](): string {
    return "Spring";
  }

  /** A spring at rest at `value`. */
  constructor(value: T, options: SpringOptions = {}) {
    this.#isPoint = typeof value === "object";
    this.#value = this.#target = this.#read("value", value);
    this.set(options);
  }

  /** A spring for an angle, which goes to each target the short way round and never jumps by a turn. */
  static angle(angle: Angle, options?: SpringOptions): Spring {
    const spring = new Spring(toPair("value", angle, false, true)[0], options);
    spring.#isAngle = true;
    return spring;
  }

  /** Where it is now. */
  get value(): Output<T> {
    return fromPair<T>(this.#value, this.#isPoint);
  }

  /** Where it is going. Setting it keeps the value and the velocity. */
  get target(): Output<T> {
    return fromPair<T>(this.#target, this.#isPoint);
  }

  set target(target: Input<T>) {
    let [x, y] = this.#read("target", target);
    const [oldX, oldY] = this.#target;
    if (this.#isAngle) {
      const nearestTo = (angle: number) => x - TAU * Math.round((x - angle) / TAU);
      // In a wide swing, the same target asked for again must not move by a turn.
      x = Math.abs(nearestTo(oldX) - oldX) < 1e-9 ? oldX : nearestTo(this.#value[0]);
    }
    this.#target = [x, y];
    if (x !== oldX || y !== oldY) this.#disturb(false);
  }

  /** Its change per second. Set it to throw the value, as when a drag is released. */
  get velocity(): Output<T> {
    return fromPair<T>(this.#velocity, this.#isPoint);
  }

  set velocity(velocity: Input<T>) {
    this.#velocity = this.#read("velocity", velocity);
    if (this.#velocity.some(Boolean)) this.#disturb(false);
  }

  get tuning(): Tuning {
    return this.#tuning;
  }

  /** Whether it has stopped on its target. */
  get isAtRest(): boolean {
    return this.#isAtRest;
  }

  /** The seconds from now until it rests; `Infinity` if it has no damping. */
  get settlingTime(): number {
    if (!this.#movingAt(0)) return 0;
    let moving = 0;
    let resting = 1 / this.#tuning.frequency;
    for (; this.#movingAt(resting); resting *= 2) if (resting > FOR_EVER) return Infinity;
    for (let round = 0; round < 50; round++) {
      const middle = (moving + resting) / 2;
      if (this.#movingAt(middle)) moving = middle;
      else resting = middle;
    }
    return resting;
  }

  /** Changes how it moves from now on. Keys that are left out keep their values. */
  set(options: SpringOptions): this {
    const kind = description(options);
    let kept = this.#options;
    if (kind && kind !== description(kept)) {
      kept = { ...(kind[0] === "frequency" && this.#tuning), precision: kept.precision };
    }
    const merged = { ...kept, ...options };
    [this.#tuning, this.#precision, this.#options] = [tuning(merged), precision(merged), merged];
    return this;
  }

  /** Stops at `value`, which becomes the target too. There is no rest signal. */
  jump(value: Input<T>): void {
    this.#value = this.#target = this.#read("value", value);
    this.#velocity = [0, 0];
    this.#disturb(true);
  }

  /** The value and velocity `seconds` from now, leaving the spring as it is. */
  at(seconds: number): { value: Output<T>; velocity: Output<T> } {
    const [value, velocity] = this.#movingAt(seconds) ?? [this.#target, [0, 0]];
    return { value: fromPair<T>(value, this.#isPoint), velocity: fromPair<T>(velocity, this.#isPoint) };
  }

  /** Moves on by `seconds`. Returns true once for each motion, from the call in which it comes to rest. */
  advance(seconds: number): boolean {
    const wasMoving = !this.#isAtRest;
    const state = this.#movingAt(seconds);
    [this.#value, this.#velocity] = state ?? [this.#target, [0, 0]];
    this.#isAtRest = !state;
    return wasMoving && !state;
  }

  #read(field: string, value: unknown): Pair {
    return toPair(field, value, this.#isPoint, this.#isAngle);
  }

  #disturb(isAtRest: boolean): void {
    this.#isAtRest = isAtRest;
    drivers.get(this)?.wake();
  }

  /** The value and velocity after `seconds`, unless it rests by then. */
  #movingAt(seconds: number): [Pair, Pair] | undefined {
    const [xx, xv, vx, vv] = transition(this.#tuning, seconds);
    const value: Pair = [0, 0];
    const velocity: Pair = [0, 0];
    let reach = 0;
    for (let axis = 0; axis < 2; axis++) {
      const offset = this.#value[axis] - this.#target[axis];
      const next = offset * xx + this.#velocity[axis] * xv;
      value[axis] = this.#value[axis] + (next - offset);
      velocity[axis] = offset * vx + this.#velocity[axis] * vv;
      reach += next ** 2 + (velocity[axis] / (TAU * this.#tuning.frequency)) ** 2;
    }
    return reach > this.#precision ** 2 ? [value, velocity] : undefined;
  }
}
