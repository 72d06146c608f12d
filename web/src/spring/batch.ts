import { precision, type SpringOptions, type Tuning, transition, tuning } from "./tuning.ts";
import { TAU } from "./value.ts";

type Floats = Float64Array | Float32Array;

/** Any number of springs with one tuning, in the caller's own arrays. A point is two springs. */
export class Batch {
  #tuning: Tuning;
  #precision: number;

  /** @internal Vue leaves an object with a tag of its own unwrapped. A proxy could not reach its private fields. */
  get [Symbol.toStringTag](): string {
    return "Batch";
  }

  constructor(options: SpringOptions = {}) {
    this.#tuning = tuning(options);
    this.#precision = precision(options);
  }

  /**
   * Moves each spring on as `Spring.advance` would, and returns how many are still moving.
   * The arrays must be equally long. A spring that holds NaN stops on its target.
   */
  advance(seconds: number, values: Floats, velocities: Floats, targets: Floats): number {
    const count = values.length;
    if (velocities.length !== count || targets.length !== count) {
      throw new RangeError("velocities and targets must be as long as values");
    }
    const [xx, xv, vx, vv] = transition(this.#tuning, seconds);
    const perRadian = 1 / (TAU * this.#tuning.frequency);
    const near = this.#precision ** 2;
    // A 32-bit value stalls short of its target when a frame's move is under its last bit, so it rests sooner.
    const coarseness = values.BYTES_PER_ELEMENT < 8 ? 1e-10 : 0;
    let moving = 0;
    for (let index = 0; index < count; index++) {
      const target = targets[index];
      const offset = values[index] - target;
      const next = offset * xx + velocities[index] * xv;
      const velocity = offset * vx + velocities[index] * vv;
      const swing = velocity * perRadian;
      if (next * next + swing * swing > near + coarseness * target * target) {
        values[index] = target + next;
        velocities[index] = velocity;
        moving++;
      } else {
        values[index] = target;
        velocities[index] = 0;
      }
    }
    return moving;
  }
}
