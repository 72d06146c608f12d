/** Rewinds plain data in place, so that references to it, and between its parts, stay good. */

import { isPlain } from "./data.ts";

type Members = Record<string, unknown>;

/** A shallow copy of each plain object, list, map, set and typed array that some data can reach. */
export class Memento {
  readonly #copies = new Map<object, object>();

  /** Notes all that can be reached from a value. Anything that a class has made is only referred to. */
  add(root: unknown): void {
    const waiting = [root];
    while (waiting.length > 0) {
      const value = waiting.pop();
      const copy = typeof value === "object" && value && !this.#copies.has(value) && copyOf(value);
      if (!copy) continue;
      this.#copies.set(value, copy);
      if (ArrayBuffer.isView(copy)) continue;
      for (const member of copy instanceof Map || copy instanceof Set ? copy.values() : Object.values(copy))
        if (typeof member === "object") waiting.push(member);
    }
  }

  restore(): void {
    for (const [value, copy] of this.#copies) putBack(value, copy);
  }
}

function copyOf(value: object): object | undefined {
  if (isPlain(value)) return { ...value };
  if (value instanceof Map) return new Map(value);
  if (value instanceof Set) return new Set(value);
  return Array.isArray(value) || ArrayBuffer.isView(value) ? (value as unknown[]).slice?.() : undefined;
}

/** It writes only what differs, so a frozen object is left alone, and one that Vue watches tells only of changes. */
function putBack(value: object, copy: object): void {
  if (value instanceof Map || value instanceof Set) {
    value.clear();
    for (const [key, member] of (copy as Set<unknown>).entries())
      value instanceof Map ? value.set(key, member) : value.add(member);
  } else if (ArrayBuffer.isView(value)) {
    (value as Uint8Array).set(copy as Uint8Array);
  } else {
    const [now, then] = [value as Members, copy as Members];
    const [keys, known] = [Object.keys(now), Object.keys(then)];
    // The order of keys shows in a hash, so it is put back too.
    if (keys.length !== known.length || keys.some((key, index) => key !== known[index]))
      for (const key of keys) Reflect.deleteProperty(now, key);
    if (Array.isArray(value)) Reflect.set(value, "length", then.length);
    for (const key of known) if (!(Object.hasOwn(now, key) && Object.is(now[key], then[key]))) Reflect.set(now, key, then[key]);
  }
}
