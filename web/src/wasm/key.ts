/** A key holds a slot's index in its low bits, and half the slot's generation, which is odd, above. See `key.rs`. */

const SLOTS = 2 ** 22;

export function indexOf(key: number): number {
  return key % SLOTS;
}

export function generationOf(key: number): number {
  return 2 * Math.floor(key / SLOTS) + 1;
}

export function keyAt(index: number, generation: number): number {
  return Math.floor(generation / 2) * SLOTS + index;
}
