import { check, fromPair, type Output, type Pair, type Point, toPair } from "./value.ts";

/** How far back samples count, in seconds. A finger that has been still for this long throws nothing. */
const WINDOW = 0.1;

/** Finds the velocity at which a drag was let go. Times are in seconds, and default to now. */
export class VelocityTracker<T extends number | Point = Point> {
  #samples: { time: number; at: Pair }[] = [];
  #isPoint: boolean;

  /** @internal Vue leaves an object with a tag of its own unwrapped. A proxy could not reach its private fields. */
  get [Symbol.toStringTag](): string {
    return "VelocityTracker";
  }

  /** Starts with the position at the press. */
  constructor(start: T, time?: number) {
    this.#isPoint = typeof start === "object";
    this.add(start as never, time);
  }

  /** Records a position. */
  add(position: T extends Point ? Point : number, time = performance.now() / 1000): void {
    const sample = { time: check("time", time), at: toPair("position", position, this.#isPoint) };
    this.#samples = [...this.#recent(time), sample];
  }

  /** The slope of the best line through the recent samples, which evens out jitter in their timing. */
  velocity(time = performance.now() / 1000): Output<T> {
    const samples = this.#recent(time);
    // Pointers send nothing while still, so a silence longer than a slow frame is a sample too.
    const newest = samples.at(-1);
    if (newest && time - newest.time > WINDOW / 2) samples.push({ time, at: newest.at });
    const mean = samples.reduce((sum, sample) => sum + sample.time, 0) / samples.length;
    let [x, y, spread] = [0, 0, 0];
    for (const sample of samples) {
      const age = sample.time - mean;
      x += age * (sample.at[0] - samples[0].at[0]);
      y += age * (sample.at[1] - samples[0].at[1]);
      spread += age * age;
    }
    // Samples within about a millisecond of each other say nothing about speed.
    return fromPair<T>(spread > 1e-6 ? [x / spread, y / spread] : [0, 0], this.#isPoint);
  }

  #recent(time: number) {
    return this.#samples.filter((sample) => time - sample.time <= WINDOW);
  }
}
