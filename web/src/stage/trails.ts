/** The recent positions of bodies, one for each step: x, y, x, y. NaN marks a jump. */

/** A stretch of a list that is only ever added to, so that snapshots can share it without copying. */
interface Trail {
  readonly numbers: number[];
  readonly start: number;
  readonly end: number;
}

const NONE: Trail = { numbers: [], start: 0, end: 0 };

export class Trails {
  #byKey = new Map<number, Trail>();
  readonly #bySnapshot = new WeakMap<object, Map<number, Trail>>();

  get(key: number): number[] {
    const { numbers, start, end } = this.#byKey.get(key) ?? NONE;
    return numbers.slice(start, end);
  }

  /** Adds a point, and keeps the last `count`. */
  extend(key: number, x: number, y: number, count = Infinity): void {
    let { numbers, start, end } = this.#byKey.get(key) ?? NONE;
    // A new list is begun when most of this one is past, or it goes on into a future that was rewound.
    if (2 * start >= end || end < numbers.length) [numbers, start] = [numbers.slice(start, end), 0];
    end = numbers.push(x, y);
    this.#byKey.set(key, { numbers, start: Math.max(start, end - 2 * count), end });
  }

  /** Leaves a gap before the next point. */
  cut(key: number): void {
    const trail = this.#byKey.get(key);
    if (trail && !Number.isNaN(trail.numbers[trail.end - 1])) this.extend(key, Number.NaN, Number.NaN);
  }

  keepOnly(isWanted: (key: number) => boolean): void {
    for (const key of this.#byKey.keys()) if (!isWanted(key)) this.#byKey.delete(key);
  }

  clear(): void {
    this.#byKey.clear();
  }

  save(snapshot: object): void {
    if (this.#byKey.size > 0) this.#bySnapshot.set(snapshot, new Map(this.#byKey));
  }

  /** Returns whether the snapshot has any trails. */
  restore(snapshot: object): boolean {
    this.#byKey = new Map(this.#bySnapshot.get(snapshot));
    return this.#byKey.size > 0;
  }
}
